package dev.mecs.sample.arena;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.sample.arena.bot.Bot;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Wave;
import dev.mecs.sample.arena.sim.Weapon;
import dev.mecs.sample.cli.LocalBots;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Bots play a stretch of the last wave, which has every kind of rule in it. */
class PlaythroughTest {
    private static final int TICKS = 700;

    @Test
    void skippingAndThreadsChangeNoChecksum() {
        List<Long> expected = play(ArenaGame.builder());

        assertThat(play(ArenaGame.builder().executeAllSystems(true))).isEqualTo(expected);
        assertThat(play(ArenaGame.builder().threads(4))).isEqualTo(expected);
        assertThat(Set.copyOf(expected)).hasSize(TICKS);
    }

    /** A field that loses its precision, or a component that views get needlessly, shows here. */
    @Test
    @SuppressWarnings("try") // The bots play by themselves.
    void aPlayerIsSentFewBytesForEachEntityInSight() {
        try (Simulation sim = ArenaGame.builder().seed(5).build();
                Runner runner = Runner.of(sim);
                View view = Bot.builder().join(sim);
                LocalBots bots = new LocalBots(runner, Bot.builder(), 2, Arena.MAX_PLAYERS)) {
            runner.update(1.0 / Arena.TICKS_PER_SECOND);
            sim.edit().setSingleton(new Match(Phase.PLAYING, 1, 0, 0));
            long seen = 0;
            for (int tick = 0; tick < 260; tick++) {
                runner.update(1.0 / Arena.TICKS_PER_SECOND);
                view.update(1.0 / Arena.TICKS_PER_SECOND);
                seen += view.entities().with(Position.class).size();
            }

            assertThat(seen).isGreaterThan(100_000);
            assertThat((double) ((LocalView) view).deltaBytes() / seen).isAtMost(1.0);
        }
    }

    @SuppressWarnings("try") // The bots play by themselves.
    private static List<Long> play(Simulation.Builder builder) {
        try (Simulation sim = builder.seed(5).build();
                Runner runner = Runner.of(sim);
                LocalBots bots = new LocalBots(runner, Bot.builder(), 1, 2)) {
            runner.update(1.0 / Arena.TICKS_PER_SECOND);
            List<Entity> heroes = sim.entities().with(Hero.class);
            sim.edit().set(heroes.get(0), Weapon.FLAMER.get(Gun.class));
            sim.edit().set(heroes.get(1), Weapon.FROST.get(Gun.class));
            sim.edit().setSingleton(new Match(Phase.PLAYING, Wave.values().length - 1, 0, 0));
            List<Long> checksums = new ArrayList<>();
            for (int tick = 0; tick < TICKS; tick++) {
                runner.update(1.0 / Arena.TICKS_PER_SECOND);
                checksums.add(sim.checksum());
            }
            assertThat(sim.entities().with(Boss.class)).hasSize(1);
            assertThat(sim.entities().with(Enemy.class).size()).isGreaterThan(600);
            return checksums;
        }
    }
}
