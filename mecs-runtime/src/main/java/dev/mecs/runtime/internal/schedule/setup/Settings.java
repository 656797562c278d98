package dev.mecs.runtime.internal.schedule.setup;

import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The options of a builder that decide how a schedule runs.
 *
 * @param pool null where there is only one thread
 * @param enabled the positions of the game's methods that run
 * @param splitAllWork whether to use threads however small the work is
 */
public record Settings(
        int threads,
        @Nullable Executor pool,
        boolean splitAllWork,
        boolean executeAll,
        boolean verify,
        Map<Class<?>, Object> resources,
        Set<Integer> enabled) {
    /** Every method of a game. */
    public static Set<Integer> allMethods(GameDescriptor game) {
        Set<Integer> all = new TreeSet<>();
        for (int position = 0; position < game.methods().size(); position++) {
            all.add(position);
        }
        return all;
    }

    /** A view runs on the caller's thread, and skips nothing. */
    public static Settings ofView(GameDescriptor contents, Map<Class<?>, Object> resources) {
        return new Settings(1, null, false, true, false, resources, allMethods(contents));
    }
}
