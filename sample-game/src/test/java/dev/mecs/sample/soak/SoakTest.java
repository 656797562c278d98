package dev.mecs.sample.soak;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Components;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Foe;
import dev.mecs.sample.arena.sim.Wave;
import dev.mecs.sample.cli.SessionException;
import dev.mecs.sample.cli.SimulatedPath;
import dev.mecs.sample.platformer.PlatformerGame;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.Levels;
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
        soak(server(), cave(5, link, random));

        assertThat(out.toString()).containsMatch("ticks: \\d+ of \\d+ due, late: \\d+");
        assertThat(out.toString())
                .containsMatch("heap after GC at start, middle and end: [\\d.]+, [\\d.]+, [\\d.]+ MiB");
        assertThat(out.toString()).contains("views: all 5 agree with the server");
        assertThat(out.toString().contains("KB/s")).isEqualTo(link == Load.Link.QUIC);
    }

    @Test
    void withoutViewsItSaysThatNoneWasChecked() throws Exception {
        soak(server(), cave(4, Load.Link.NONE, true));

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
                assertThrows(SessionException.class, () -> soak(server, cave(1, Load.Link.QUIC, true)));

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
        Load load = cave(1, Load.Link.QUIC, true);

        assertThat(assertThrows(SessionException.class, () -> soak(server, load)))
                .hasMessageThat()
                .contains("Out.");
    }

    /** The horde is there from the start, and walks into sight while the heroes shoot at it. */
    @ParameterizedTest
    @CsvSource({"QUIC, 0.05", "LOCAL, 0"})
    void theArenaAgreesTooUnderLossAndOnABudget(Load.Link link, double loss) throws Exception {
        ArenaGame arena = new ArenaGame();
        Server.Builder server = arena.server(1).bytesPerSecond(30_000).listener(new ServerListener() {
            @Override
            public void ticked(Room room, long nanos) {
                if (room.simulation().tickNumber() == 1) room.runner().beforeTick(() -> startFight(room.simulation()));
            }
        });

        soak(server, new Load(arena, 2, link, new SimulatedPath(Duration.ofMillis(40), Duration.ZERO, loss), false, 1));

        assertThat(out.toString()).contains("views: all 2 agree with the server");
        // Either shows that the horde came. How much of it a budget leaves in sight depends on the machine's speed.
        assertThat(out.toString())
                .containsMatch("the fullest of those had [1-9]\\d\\d entities|a budget cut sight short");
    }

    private static void startFight(Simulation sim) {
        if (sim.entities().singleton(Match.class).phase() != Phase.LOBBY
                || sim.entities().with(Hero.class).isEmpty()) return;
        sim.edit().setSingleton(new Match(Phase.PLAYING, Wave.values().length, 0, 0));
        sim.edit().spawn(Foe.WARDEN, new Components.Position(10, 10));
        for (int i = 0; i < 900; i++) {
            sim.edit().spawn(Foe.BAT, new Components.Position(28 + i % 30 * 3, 4 + i / 30 * 3));
        }
    }

    private static Load cave(int clients, Load.Link link, boolean random) {
        return new Load(new PlatformerGame(CAVE), clients, link, SimulatedPath.NONE, random, 1);
    }

    private static Server.Builder server() {
        return Server.builder(PlatformerSetup.builder(CAVE));
    }

    private void soak(Server.Builder server, Load load) throws Exception {
        Soak.run(server, load, Duration.ZERO, Duration.ZERO, new PrintWriter(out));
    }
}
