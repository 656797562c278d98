package dev.mecs.sample.bench.suite.arena;

import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.stream.IntStream;

/** The arena's {@link Rules} for every engine. The result is one digest of all enemies and bullets. */
public final class ArenaWorkload extends Workload {
    /** The fastest that {@link CellSizeBenchmark} finds. */
    private static final float BEST_CELL = 0.8f;

    /** The model has cells of its own, so that a search which leaves one out would be noticed. */
    private static final float MODEL_CELL = 1.3f;

    private final float cell;

    public ArenaWorkload(int enemies) {
        this(enemies, BEST_CELL);
    }

    ArenaWorkload(int enemies, float cell) {
        super(enemies);
        this.cell = cell;
    }

    @Override
    public Running start(Engine engine) {
        return switch (engine) {
            case MECS -> new InMecs(entities);
            case ARTEMIS -> new InArtemis(entities, cell);
            case DOMINION -> new InDominion(entities, cell);
            case FLEKS -> new InFleks(entities, cell);
            case ARRAYS -> new InArrays(entities, cell);
        };
    }

    @Override
    protected IntStream samples() {
        return IntStream.of(0);
    }

    @Override
    protected double expected(int all, long ticks) {
        InArrays model = new InArrays(entities, MODEL_CELL);
        for (long tick = 0; tick < ticks; tick++) model.tick();
        return model.value(all);
    }
}
