package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server in whose game a component is toggled, and clients in whose game it may not be. */
class ToggledOnlineTest {
    private static final String SOURCE = """
            package blink;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            public final class Game {
                @Component record Lamp(int period) {}
                @Component(toggled = %s) record Lit(long since) {}

                @Startup
                static void begin(EntityLibrary library) {
                    for (int i = 0; i < 40; i++) library.spawn(new Lamp(2 + i));
                }

                @EcsSystem
                static void blink(Entity entity, LampReader lamp, @Maybe LitReader lit, Tick tick, Commands commands) {
                    if (tick.number() > 90 || tick.number() %% lamp.period() != 0) return;
                    if (lit == null) commands.set(entity, new Lit(tick.number()));
                    else commands.remove(entity, Lit.class);
                }
            }
            """;
    private static final GameRegistry TOGGLED = compile(true);
    private static final GameRegistry PLAIN = compile(false);

    @TempDir
    Path folder;

    private static GameRegistry compile(boolean toggled) {
        try {
            return Build.registry(Build.load(Build.compile(SOURCE.formatted(toggled))), "blink.Game");
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(SOURCE, e);
        }
    }

    private static View.Builder view(GameRegistry game) {
        return View.builder(ViewMirror.plainView(game));
    }

    private static List<List<Value>> contents(ReadOnlyMirror mirror) {
        return mirror.with().stream().map(mirror::components).toList();
    }

    private Client.Builder peer(SimulatedNetwork network, GameRegistry game) {
        return network.client().lockstep(Simulation.builder(game), folder);
    }

    private static void assertFollows(SimulatedNetwork network, Room room, Client client) {
        while (room.simulation().tickNumber() < 150) {
            network.frames(1);
            client.view().update(1 / 60.0);
        }
        Mirror server = Mirror.of(room.simulation());
        assertThat(server.with(server.schema().type("Lit"))).isNotEmpty();
        assertThat(contents(ViewMirror.of(client.view()))).isEqualTo(contents(server));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aViewFollowsEitherWay(boolean toggled) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room =
                    network.start(Server.builder(Simulation.builder(TOGGLED))).open("main");
            assertFollows(network, room, network.own(network.client().join(view(toggled ? TOGGLED : PLAIN))));
        }
    }

    @Test
    void aLockstepPeerMustAgree() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room = network.start(
                            Server.builder(Simulation.builder(TOGGLED)).lockstep(folder))
                    .open("main");
            assertNames(
                    assertThrows(
                            RefusedException.class, () -> peer(network, PLAIN).join(view(PLAIN))),
                    "blink.Game.Lit is toggled SHARED component (long since) on the server, but SHARED component");

            network.frames(20);
            assertFollows(network, room, network.own(peer(network, TOGGLED).join(view(TOGGLED))));
        }
    }
}
