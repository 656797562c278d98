package dev.mecs.sample.platformer.soak;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.cli.SessionException;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakTest {
    private static final TileMap CAVE = Levels.cave();

    private final StringWriter out = new StringWriter();

    @ParameterizedTest
    @CsvSource({"QUIC, false", "LOCAL, true"})
    void everyViewAgreesWithTheServer(Load.Link link, boolean random) throws Exception {
        soak(server(), new Load(5, link, random, CAVE, 1));

        assertThat(out.toString()).containsMatch("ticks: \\d+ of \\d+ due, late: \\d+");
        assertThat(out.toString())
                .containsMatch("heap after GC at start, middle and end: [\\d.]+, [\\d.]+, [\\d.]+ MiB");
        assertThat(out.toString()).contains("views: all 5 agree with the server");
        assertThat(out.toString().contains("KB/s")).isEqualTo(link == Load.Link.QUIC);
    }

    @Test
    void withoutViewsItSaysThatNoneWasChecked() throws Exception {
        soak(server(), new Load(4, Load.Link.NONE, true, CAVE, 1));

        assertThat(out.toString()).contains("views: none, so none was checked");
    }

    /** An edit just after a tick is in the room's picture of it, but reaches the views only with the next. */
    @Test
    void aViewThatDiffersOnlyDuringTheRunFailsIt() {
        Server.Builder server = server().listener(new ServerListener() {
            @Override
            public void ticked(Room room, long nanos) {
                Simulation sim = room.simulation();
                sim.edit().setSingleton(new Progress(false, sim.tickNumber(), 0));
            }
        });

        SessionException failure =
                assertThrows(SessionException.class, () -> soak(server, new Load(1, Load.Link.QUIC, true, CAVE, 1)));

        assertThat(failure).hasMessageThat().containsMatch("player 1 in soak-0 differs in tick \\d+: .*Progress");
    }

    @Test
    void aPlayerThatIsLostFailsIt() {
        Server.Builder server = server().listener(new ServerListener() {
            @Override
            public void ticked(Room room, long nanos) {
                room.players().keySet().forEach(player -> room.kick(player, "Out."));
            }
        });
        Load load = new Load(1, Load.Link.QUIC, true, CAVE, 1);

        assertThat(assertThrows(SessionException.class, () -> soak(server, load)))
                .hasMessageThat()
                .contains("Out.");
    }

    @Test
    void aPictureTellsWhatIsHiddenMissingOrLeftOver() {
        try (Simulation sim = PlatformerSetup.builder(CAVE).build();
                View view = View.builder(ViewMirror.plainView(sim.game())).join(sim)) {
            sim.advance(2);
            view.update(0);
            WorldState reference = WorldState.of(Mirror.of(sim), 2);
            WorldState seen = WorldState.of(ViewMirror.of(view), 2);
            Entity extra = sim.edit().spawn(new Position(0, 0));

            assertThat(reference.differenceOf(seen, 1)).isEmpty();
            assertThat(reference.differenceOf(seen, 2).orElseThrow())
                    .containsMatch("Controls of .* and should be absent");
            assertThat(reference.differenceOf(reference, 1).orElseThrow())
                    .containsMatch("Loot of .* and should be absent");
            WorldState later = WorldState.of(Mirror.of(sim), 2);
            assertThat(later.differenceOf(seen, 1)).hasValue("it lacks " + extra);
            assertThat(reference.differenceOf(later, 1)).hasValue("it has " + extra + ", which is not alive");
        }
    }

    private static Server.Builder server() {
        return Server.builder(PlatformerSetup.builder(CAVE));
    }

    private void soak(Server.Builder server, Load load) throws Exception {
        Soak.run(server, load, Duration.ZERO, Duration.ZERO, new PrintWriter(out));
    }
}
