package dev.mecs.laws.sparse;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.laws.sparse.StoveGame.Fuel;
import dev.mecs.laws.sparse.StoveGame.Gauge;
import dev.mecs.laws.sparse.StoveGame.Soot;
import dev.mecs.laws.sparse.StoveGame.Tiled;
import dev.mecs.laws.sparse.StoveGame.Timer;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The few rows that are awake in a table of many pages are gathered together, and none of them may be lost. */
class SparseRowsTest {
    /** Over 64 pages, so that the table's summary has a second word. */
    private static final int PLAIN = 36_000;

    private static final int TILED = 2_100;
    private static final int EDITED_TICKS = 16;
    private static final int LONGEST_WAIT = 6;

    private static final class Stove {
        Entity entity;
        int fuel;
        int soot;
        long due;
        int rings;

        void tick(long number) {
            fuel = Math.max(0, fuel - 1);
            soot = Math.max(0, soot - 1);
            if (due == number) rings++;
        }
    }

    private final List<Stove> stoves = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "3, 3", "4, 3"})
    void scatteredChangesAgreeWithAPlainModelAndComeToRest(int seed, int threads) {
        Random random = new Random(seed);
        try (Simulation sim = start(threads)) {
            for (int tick = 1; tick <= EDITED_TICKS + 2 * LONGEST_WAIT; tick++) {
                if (tick <= EDITED_TICKS) editSome(sim, random);
                sim.tick();

                for (Stove stove : stoves) {
                    stove.tick(tick);
                    assertThat(sim.entities().get(stove.entity, Gauge.class).shown())
                            .isEqualTo(stove.fuel * 100L + stove.soot);
                    assertThat(sim.entities().get(stove.entity, Timer.class).rings())
                            .isEqualTo(stove.rings);
                }
            }
            for (String system : List.of("burn", "show", "ring")) {
                assertThat(sim.report().visited("StoveGame." + system)).isEqualTo(0);
            }
        }
    }

    /** Edits ranges at several densities, so that empty, sparse and dense pages follow each other. */
    private void editSome(Simulation sim, Random random) {
        for (int range = 0; range < 4; range++) {
            int gap = 1 << random.nextInt(11);
            int from = random.nextInt(stoves.size());
            int to = from + gap * random.nextInt(200);
            for (int at = from; at < Math.min(to, stoves.size()); at += 1 + random.nextInt(gap)) {
                edit(sim, at, random);
            }
        }
    }

    private void edit(Simulation sim, int index, Random random) {
        Stove stove = stoves.get(index);
        int ticks = 1 + random.nextInt(LONGEST_WAIT);
        switch (random.nextInt(10)) {
            case 0 -> sim.edit().destroy(stoves.remove(index).entity);
            case 1 -> {
                stove.soot = ticks;
                sim.edit().set(stove.entity, new Soot(ticks));
            }
            case 2, 3, 4, 5 -> {
                stove.due = sim.tickNumber() + ticks;
                sim.edit().set(stove.entity, new Timer(stove.due, stove.rings));
            }
            default -> {
                stove.fuel = ticks;
                sim.edit().set(stove.entity, new Fuel(ticks));
            }
        }
    }

    private Simulation start(int threads) {
        Simulation sim = ((SimulationBuilder) Simulation.builder(StoveGameRegistry.get()))
                .threads(threads)
                .splitAllWork()
                .build();
        List<Entity> all = new ArrayList<>(sim.edit().spawnMany(PLAIN, new Fuel(0), new Gauge(0), new Timer(0, 0)));
        all.addAll(sim.edit().spawnMany(TILED, new Fuel(0), new Gauge(0), new Timer(0, 0), new Tiled()));
        for (Entity entity : all) {
            Stove stove = new Stove();
            stove.entity = entity;
            stoves.add(stove);
        }
        return sim;
    }
}
