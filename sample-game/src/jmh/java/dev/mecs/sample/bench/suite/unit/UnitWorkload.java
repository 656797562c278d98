package dev.mecs.sample.bench.suite.unit;

import dev.mecs.sample.bench.suite.work.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Work on entities that have the seven components of {@link Units}. */
public abstract class UnitWorkload extends Workload {
    /** The tick of each entity's birth, by serial number. None is later than 0. */
    protected final int[] births;

    /** Spreads the births evenly over so many ticks, in random order, so that entities of one age are scattered. */
    protected UnitWorkload(int entities, int ticks) {
        super(entities);
        List<Integer> shuffled = new ArrayList<>();
        for (int i = 0; i < entities; i++) {
            shuffled.add(-(i % ticks));
        }
        Collections.shuffle(shuffled, new Random(1));
        births = shuffled.stream().mapToInt(Integer::intValue).toArray();
    }
}
