package dev.mecs.sample.platformer.bot;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.cli.LocalBots;
import dev.mecs.sample.platformer.level.LevelParser;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Damage;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Events;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Score;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaythroughTest {
    private static final int MAX_TICKS = 12_000;
    private static final double TICK_SECONDS = 1.0 / Platformer.TICKS_PER_SECOND;

    private record Run(boolean finished, int kills, int pickups, List<Long> checksums) {}

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2", "1, 3", "2, 4", "3, 5", "4, 6"})
    void botsFinishTheCaveAndMeetEnemiesAndPickupsOnTheWay(int players, long seed) {
        Run run = play(Levels.cave(), players, builder -> builder.seed(seed));
        assertThat(run.finished()).isTrue();
        assertThat(run.kills()).isAtLeast(3);
        assertThat(run.pickups()).isAtLeast(5);
    }

    @Test
    void everyTickHasTheSameChecksumHoweverTheGameIsRun() {
        List<Long> plain = checksums(builder -> builder);
        assertThat(checksums(builder -> builder.executeAllSystems(true))).isEqualTo(plain);
        assertThat(checksums(builder -> builder.threads(2))).isEqualTo(plain);
        assertThat(checksums(builder -> builder.verify(true))).isEqualTo(plain);
        assertThat(checksums(builder -> builder.seed(99))).isNotEqualTo(plain);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X...e...S\n#########",
                "..........\n..........\n..........\n..........\nS........X\n###....###",
                "....X\n...##\n.....\n.....\n##...\n.....\n....S\n#####",
                "..................\nS................X\n##.-----------=.##",
                ".......\n......X\n...|.##\n...|.##\n...|.##\n...|.##\n...|.##\nS..|.##\n##.=.##",
                "S.....\n#####.\nX.....\n######"
            })
    void aBotFindsItsWayThroughOtherLevels(String level) throws Exception {
        assertThat(play(LevelParser.parse("test", level), 1, builder -> builder).finished())
                .isTrue();
    }

    @Test
    void aBotThatIsKilledCarriesOn() {
        TileMap cave = Levels.cave();
        try (Simulation sim = builder(cave).build();
                Runner runner = Runner.of(sim);
                LocalBots localBots = new LocalBots(runner, Bots.builder(cave), 1, 1)) {
            while (!finished(sim) && sim.tickNumber() < MAX_TICKS) {
                if (sim.tickNumber() == 400) {
                    sim.submit(new Damage(sim.entities().with(Hero.class).get(0), Heroes.MAX_HEALTH, Direction.NONE));
                }
                runner.update(TICK_SECONDS);
            }
            assertThat(finished(sim)).isTrue();
            Entity player = sim.entities().with(Score.class).get(0);
            assertThat(sim.entities().get(player, Score.class).deaths()).isAtLeast(1);
        }
    }

    private static List<Long> checksums(UnaryOperator<Simulation.Builder> options) {
        return play(Levels.cave(), 4, options).checksums();
    }

    private static Run play(TileMap map, int players, UnaryOperator<Simulation.Builder> options) {
        try (Simulation sim = options.apply(builder(map)).build();
                Runner runner = Runner.of(sim);
                LocalBots localBots = new LocalBots(runner, Bots.builder(map), 1, players)) {
            List<Long> checksums = new ArrayList<>();
            int kills = 0;
            int pickups = 0;
            while (!finished(sim) && sim.tickNumber() < MAX_TICKS) {
                runner.update(TICK_SECONDS);
                checksums.add(sim.checksum());
                kills += sim.report().sent(Events.EnemyDied.class).size();
                pickups += sim.report().sent(Events.Collected.class).size();
            }
            return new Run(finished(sim), kills, pickups, checksums);
        }
    }

    private static Simulation.Builder builder(TileMap map) {
        return Simulation.builder(PlatformerRegistry.get()).resource(TileMap.class, map);
    }

    private static boolean finished(Simulation sim) {
        return sim.entities().singleton(Progress.class).finished();
    }
}
