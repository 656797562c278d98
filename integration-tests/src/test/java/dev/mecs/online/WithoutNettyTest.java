package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Jvm;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A game that stays in one process needs none of the network's libraries. */
class WithoutNettyTest {
    static final class Offline {
        public static void main(String[] args) {
            try (Simulation sim = Bazaar.builder().build();
                    View view = Bazaar.window(new Bazaar.Diary()).join(sim)) {
                sim.tick();
                view.update(0);
                System.out.println("tick " + view.tickNumber());
                Server.builder(Bazaar.builder()).port(0).start().close();
            } catch (IOException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    void itRunsAndGoingOnlineSaysWhatToAdd() throws Exception {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("netty-") && !entry.contains("micrometer-"))
                .collect(Collectors.joining(File.pathSeparator));

        assertThat(Jvm.current().withClassPath(classPath).run(Offline.class))
                .containsMatch("^tick 1\\s+Going online needs Netty's QUIC. Add io.netty:netty-codec-native-quic");
    }
}
