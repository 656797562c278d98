package dev.mecs.behaviour.memory;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each test also shows that a game starts in a plain JVM and prints nothing of its own. */
class ProcessMemoryTest {
    private static String probe(String question, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), MemoryProbe.class.getName(), question));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM announces these on its error stream.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertWithMessage(output).that(process.waitFor()).isEqualTo(0);
        // From JDK 24 the JVM itself warns of any use of sun.misc.Unsafe.
        return output.replaceAll("(?m)^WARNING: .*\\R", "");
    }

    @Test
    void closeFreesEverything() throws Exception {
        assertThat(probe("close")).isEqualTo("0");
    }

    @Test
    void losingTheLastReferenceFreesEverything() throws Exception {
        assertThat(probe("forget")).isEqualTo("0");
    }

    @Test
    void aHeldAccessorKeepsItsSimulationsMemory() throws Exception {
        assertThat(probe("hold")).isEqualTo("3.0");
    }

    /** Without the JIT, so that the result does not depend on when it removes the few objects of each page. */
    @Test
    void aSteadyTickAllocatesNothingPerEntity() throws Exception {
        assertThat(Long.parseLong(probe("allocate", "-Xint"))).isLessThan(MemoryProbe.ENTITIES);
    }
}
