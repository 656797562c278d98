package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockstepPrefabsTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private GameRegistry gameWith(int rounds) throws Exception {
        Path prefabs = Files.createDirectories(folder.resolve("prefabs/demo"));
        Files.writeString(
                prefabs.resolve("Foes.json"),
                "{ \"ORC\": { \"@children\": [{ \"Weapon\": { \"rounds\": " + rounds + " } }] } }");
        return Build.registry(
                Build.load(Build.javac()
                        .withOptions("-Amecs.prefabs=" + prefabs.getParent())
                        .compile(Build.source("""
                                package demo;
                                import dev.mecs.annotations.*;
                                import dev.mecs.runtime.*;
                                @EcsGame public class Camp {
                                    @Component record Weapon(int rounds) {}
                                    @EcsSystem static void breed(Commands commands) { commands.spawn(Foes.ORC); }
                                }
                                """))),
                "demo.Camp");
    }

    private Client join(GameRegistry game) throws Exception {
        return network.own(network.client()
                .lockstep(Simulation.builder(game), folder)
                .join(View.builder(ViewMirror.plainView(game))));
    }

    @Test
    void aPeerWithTheSameFileStaysInStepAndOneWithOtherNumbersIsRefused() throws Exception {
        GameRegistry game = gameWith(1);
        Room room = network.start(Server.builder(Simulation.builder(game))
                        .lockstep(folder)
                        .listener(events))
                .open("main");
        Client peer = join(game);
        room.simulation().edit().spawnMany(100, game.prefabs().get("demo.Foes.ORC"));
        for (int frame = 0; frame < 30; frame++) {
            network.frames(1);
            peer.view().update(1.0 / 60);
        }

        assertThat(peer.view().entities().size()).isGreaterThan(220);
        assertThat(peer.view().disconnected()).isEmpty();
        assertThat(events.warnings).isEmpty();
        GameRegistry tuned = gameWith(2);
        assertThat(assertThrows(RefusedException.class, () -> join(tuned)))
                .hasMessageThat()
                .contains("the fingerprint of the prefabs demo.Foes");
    }
}
