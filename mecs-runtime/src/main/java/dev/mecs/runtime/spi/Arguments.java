package dev.mecs.runtime.spi;

import dev.mecs.runtime.Entity;
import org.jspecify.annotations.Nullable;

/** The arguments of a game method, or the results of a query's methods, by position. */
public interface Arguments {
    /** The argument, which is the same object every time. A component comes as its accessor. */
    <T> T get(int position, Class<T> type);

    /** Like {@link #get}, but null if the entity, or its parent, lacks the component. */
    <T> @Nullable T find(int position, Class<T> type);

    Entity entity();
}
