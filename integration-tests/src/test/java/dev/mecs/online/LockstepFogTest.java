package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.online.fog.Fog;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lockstep gives every peer the whole state, so a game must accept that before it uses {@link VisibleTo}. */
class LockstepFogTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    @Test
    void aGameThatStartsWithAHiddenEntityIsRefusedUntilItAccepts() throws IOException {
        Server.Builder builder = Server.builder(Fog.builder(VisibleTo.of(2))).lockstep(folder);

        assertThat(assertThrows(RefusedException.class, () -> network.start(builder)))
                .hasMessageThat()
                .containsMatch("hidden by VisibleTo.*revealHiddenState");
        assertThat(network.start(builder.revealHiddenState()).open("main").name())
                .isEqualTo("main");
    }

    @Test
    void aGameWhoseInterpreterAloneHidesSomethingIsRefusedAtItsStart() throws Exception {
        ClassLoader game = Build.load(Build.compile("""
                package demo;
                import dev.mecs.annotations.*;
                import dev.mecs.runtime.*;
                @EcsGame public class Stealth {
                    @Message(input = true) record Hide() {}
                    static Object cloak() { return VisibleTo.of(2); }
                    @Interpreter static void hide(Hide hide, EntityLibrary library) { library.spawn(cloak()); }
                }
                """));
        Server.Builder builder = Server.builder(Simulation.builder(Build.registry(game, "demo.Stealth")))
                .lockstep(folder);

        assertThat(assertThrows(RefusedException.class, () -> network.start(builder)))
                .hasMessageThat()
                .contains("hidden by VisibleTo");
    }

    @Test
    void anEntityThatTheHostHidesLaterReachesNoPeer() throws IOException {
        Simulation.Builder game = Fog.builder(new Fog.Plain());
        Room room = network.start(Server.builder(game).lockstep(folder).listener(events))
                .open("main");
        Client peer = network.own(network.client().lockstep(game, folder).join(Fog.view()));
        network.toClients.reset();

        room.simulation().edit().spawn(new Fog.Treasure(0x61616161), VisibleTo.of(2));
        network.frames(5);
        peer.view().update(0.1);

        assertThat(network.toClients.toString(StandardCharsets.ISO_8859_1)).doesNotContain("aaaa");
        assertThat(peer.view().disconnected()).hasValue("The room failed.");
        assertThat(events.warnings.get(0)).contains("revealHiddenState()");
    }
}
