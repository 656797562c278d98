package dev.mecs.processor.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a game method runs, as its annotation says. */
public sealed interface Role {
    /** The component whose removal it observes, if it is an {@code @OnRemoved}. */
    default Optional<RecordModel> observedRemoval() {
        return this instanceof Observes observer && observer.difference() == Difference.REMOVED
                ? Optional.of(observer.component())
                : Optional.empty();
    }

    /** {@code @Startup}. */
    record AtStartup() implements Role {}

    /** {@code @Interpreter}. Its message is its first parameter. */
    record Interprets() implements Role {}

    /** {@code @OnAdded}, {@code @OnChanged} or {@code @OnRemoved}. */
    record Observes(Difference difference, RecordModel component) implements Role {}

    /**
     * {@code @EcsSystem} or {@code @Step}.
     *
     * @param step the step's number, or null for a system of one method
     */
    record EachTick(int every, int offset, @Nullable Integer step) implements Role {}

    /** {@code @ViewSystem}. */
    record EachFrame(int order) implements Role {}

    /** The event that an observer is called for. The constants have the same names as the runtime's. */
    enum Difference {
        ADDED,
        CHANGED,
        REMOVED
    }
}
