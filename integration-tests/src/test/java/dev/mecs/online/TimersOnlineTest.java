package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients that join while timers run see in each tick what the server had left in it. */
class TimersOnlineTest {
    private static final String SOURCE = """
            package glow;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            public final class Game {
                @Component record Lamp(int period) {}
                @Component record Lit() {}

                @Startup
                static void begin(EntityLibrary library) {
                    for (int i = 0; i < 40; i++) library.spawn(new Lamp(2 + i));
                }

                @EcsSystem
                static void light(Entity entity, LampReader lamp, Tick tick, Rng rng, Commands commands) {
                    if (tick.number() % lamp.period() != 0) return;
                    if (rng.nextInt(5) == 0) commands.set(entity, new Lit());
                    else commands.setFor(entity, new Lit(), 1 + rng.nextInt(30));
                }
            }
            """;

    @TempDir
    Path folder;

    private static List<OptionalInt> timers(ReadOnlyMirror mirror) {
        return mirror.with().stream()
                .map(entity -> mirror.ticksLeft(entity, mirror.schema().type("Lit")))
                .toList();
    }

    @Test
    void aViewOfDeltasAndALockstepPeerAgreeWithTheServer() throws Exception {
        GameRegistry game = Build.registry(Build.load(Build.compile(SOURCE)), "glow.Game");
        for (String mode : List.of("deltas", "lockstep", "rollback")) {
            boolean lockstep = !mode.equals("deltas");
            try (SimulatedNetwork network = new SimulatedNetwork(1)) {
                Server.Builder server = Server.builder(Simulation.builder(game));
                Room room = network.start(lockstep ? server.lockstep(folder) : server)
                        .open("main");
                Map<Long, List<OptionalInt>> byTick = new HashMap<>();
                network.frames(20);
                Client.Builder builder =
                        lockstep ? network.client().lockstep(Simulation.builder(game), folder) : network.client();
                if (mode.equals("rollback")) builder.rollback(8);
                View view = network.own(builder.join(View.builder(ViewMirror.plainView(game))))
                        .view();
                int compared = 0;
                while (room.simulation().tickNumber() < 150) {
                    network.frames(1);
                    byTick.put(room.simulation().tickNumber(), timers(Mirror.of(room.simulation())));
                    view.update(1 / 60.0);
                    if (byTick.containsKey(view.tickNumber())) {
                        assertThat(timers(ViewMirror.of(view))).isEqualTo(byTick.get(view.tickNumber()));
                        compared += (int) timers(ViewMirror.of(view)).stream()
                                .filter(OptionalInt::isPresent)
                                .count();
                    }
                }
                assertThat(compared).isGreaterThan(1_000);
                assertThat(view.disconnected()).isEmpty();
            }
        }
    }
}
