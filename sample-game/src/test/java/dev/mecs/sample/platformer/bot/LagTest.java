package dev.mecs.sample.platformer.bot;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Steer;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bot with input that counts some ticks late, as it does online. */
class LagTest {
    private static final int MAX_TICKS = 18_000;

    @ParameterizedTest
    @CsvSource({"3, 0, 1", "6, 1, 1", "0, 0, 2", "3, 0, 2"})
    void aBotFinishesTheCave(int lag, int jitter, int ticksPerUpdate) {
        TileMap cave = Levels.cave();
        Random random = new Random(1);
        NavigableMap<Long, Steer> inTransit = new TreeMap<>();
        try (Simulation sim = Simulation.builder(PlatformerRegistry.get())
                        .resource(TileMap.class, cave)
                        .seed(1)
                        .build();
                View bot = Bots.builder(cave).join(sim)) {
            Probe probe = Probe.of(sim);
            while (!sim.entities().singleton(Progress.class).finished() && sim.tickNumber() < MAX_TICKS) {
                // The frames for the ticks that it does not see run first, since a local view is told of every tick.
                for (int unseen = 0; unseen < ticksPerUpdate; unseen++) {
                    int before = sent(probe).size();
                    bot.update(0.017);
                    // Input arrives in order, however late.
                    long due = Math.max(
                            sim.tickNumber() + unseen + lag + random.nextInt(jitter + 1),
                            inTransit.isEmpty() ? 0 : inTransit.lastKey());
                    sent(probe).stream().skip(before).forEach(steer -> inTransit.put(due, steer));
                }
                for (int i = 0; i < ticksPerUpdate; i++) {
                    overrule(sim, inTransit.floorEntry(sim.tickNumber()));
                    sim.tick();
                }
            }
            assertThat(sim.entities().singleton(Progress.class).finished()).isTrue();
        }
    }

    private static List<Steer> sent(Probe probe) {
        return probe.pending(Integer.MAX_VALUE).stream()
                .filter(pending -> pending.kind() == Pending.Kind.INPUT && pending.player() == 1)
                .map(pending -> pending.values().get(0))
                .filter(value -> value.type().simpleName().equals("Steer"))
                .map(steer -> new Steer(
                        (Entity) steer.get("hero"),
                        Direction.valueOf((String) steer.get("run")),
                        (Boolean) steer.get("jump"),
                        (Boolean) steer.get("fire")))
                .toList();
    }

    /** The last Steer of a tick is the one that counts, so the host's hides what the bot has only just sent. */
    private static void overrule(Simulation sim, Map.@Nullable Entry<Long, Steer> arrived) {
        for (Entity hero : sim.entities().with(Hero.class)) {
            sim.submit(
                    arrived != null && arrived.getValue().hero().equals(hero)
                            ? arrived.getValue()
                            : new Steer(hero, Direction.NONE, false, false));
        }
    }
}
