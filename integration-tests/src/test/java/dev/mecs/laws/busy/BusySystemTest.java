package dev.mecs.laws.busy;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.laws.busy.KilnGame.Gauge;
import dev.mecs.laws.busy.KilnGame.Glazed;
import dev.mecs.laws.busy.KilnGame.Heat;
import dev.mecs.laws.busy.KilnGame.Stamped;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A system that changes every row keeps its plan from tick to tick. It must still miss nothing, and come to rest. */
class BusySystemTest {
    private static final int TICKS = 400;
    private static final int HOTTEST = 24;

    private Map<Entity, Integer> bricks = new LinkedHashMap<>();
    private Map<Entity, Integer> kept;

    @ParameterizedTest
    @CsvSource({"1, 1, 4", "2, 1, 30", "3, 1, 60", "4, 1, 700", "5, 3, 30", "6, 3, 700"})
    void agreesWithAPlainModel(int seed, int threads, int mostInASpawn) {
        Random random = new Random(seed);
        SimulationBuilder builder = (SimulationBuilder) Simulation.builder(KilnGameRegistry.get());
        try (HostedSimulation sim =
                (HostedSimulation) builder.threads(threads).splitAllWork().build()) {
            long changed = 0;
            for (int tick = 0; tick < TICKS; tick++) {
                boolean edits = random.nextInt(5) == 0;
                if (edits) edit(sim, random, mostInASpawn);
                sim.tick();

                if (!edits && (changed == 0 || changed == bricks.size())) {
                    assertThat((long) sim.report().visited("KilnGame.cool")).isEqualTo(changed);
                }
                changed = bricks.values().stream().filter(heat -> heat > 0).count();
                bricks.replaceAll((brick, heat) -> Math.max(0, heat - 1));
                bricks.forEach((brick, heat) -> check(sim, brick, heat));
            }
        }
    }

    private static void check(Simulation sim, Entity brick, int heat) {
        assertThat(sim.entities().get(brick, Heat.class).degrees()).isEqualTo(heat);
        if (sim.entities().has(brick, Gauge.class)) {
            assertThat(sim.entities().get(brick, Gauge.class).shown()).isEqualTo(heat);
        }
    }

    private void edit(HostedSimulation sim, Random random, int mostInASpawn) {
        switch (random.nextInt(7)) {
            case 0, 1 -> spawn(sim, random, 1 + random.nextInt(mostInASpawn));
            case 2 -> {
                List<Entity> all = new ArrayList<>(bricks.keySet());
                for (Entity brick : all.subList(random.nextInt(all.size() + 1), all.size())) {
                    sim.edit().destroy(brick);
                    bricks.remove(brick);
                }
            }
            case 3 -> {
                sim.keepCheckpoint();
                kept = new LinkedHashMap<>(bricks);
            }
            case 4 -> {
                if (kept == null) return;
                sim.goBack();
                bricks = new LinkedHashMap<>(kept);
            }
            default -> {
                int heat = 1 + random.nextInt(HOTTEST);
                bricks.replaceAll((brick, old) -> heat);
                bricks.keySet().forEach(brick -> sim.edit().set(brick, new Heat(heat)));
            }
        }
    }

    private void spawn(Simulation sim, Random random, int count) {
        int heat = 1 + random.nextInt(HOTTEST);
        List<Object> components = new ArrayList<>(List.of(new Heat(heat)));
        for (Object optional : List.of(new Gauge(0), new Glazed(), new Stamped())) {
            if (random.nextBoolean()) components.add(optional);
        }
        sim.edit().spawnMany(count, components.toArray()).forEach(brick -> bricks.put(brick, heat));
    }
}
