package dev.mecs.runtime.internal.schedule;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * How one simulation runs.
 *
 * @param enabled the positions of the game's methods that run
 * @param splitAllWork whether to use threads however small the work is
 */
public record Settings(
        long seed,
        int threads,
        Executor pool,
        boolean splitAllWork,
        boolean executeAll,
        boolean verify,
        Map<Class<?>, Object> resources,
        Set<Integer> enabled) {}
