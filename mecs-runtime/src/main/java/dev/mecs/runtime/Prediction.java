package dev.mecs.runtime;

import java.util.Optional;

/**
 * How a client's prediction is doing. The figures are those of the view's last frame, and any thread may read them. Its
 * {@code toString} gives them on one line.
 */
public interface Prediction {
    /**
     * A difference between what was predicted and what follows from the server's state.
     *
     * @param tick the server's tick that showed it
     * @param entity the handle that the view had for it, or {@link Entity#NONE} for a singleton
     * @param field a field such as {@code Position.x}; a component's name alone if it came or went; or {@code alive} if
     *     the entity did
     * @param writer the system that writes the component, or empty if none does
     * @param predicted the value that the view had
     * @param corrected the value that it has now
     */
    record Correction(long tick, Entity entity, String field, String writer, String predicted, String corrected) {
        @Override
        public String toString() {
            return field + (entity.isNone() ? "" : " of " + entity) + " was " + predicted + ", but is " + corrected
                    + " after tick " + tick + (writer.isEmpty() ? "" : " (written by " + writer + ")");
        }
    }

    /** How far the predicted entities are ahead of {@link View#tickNumber}. It is 0 during a {@link #fallback}. */
    int ticksAhead();

    /**
     * How many of the server's updates have changed what was predicted. Other players' entities do not count, since any
     * input of theirs changes them.
     */
    long corrections();

    /**
     * Of the differences in the last such update, the one that is written earliest in a tick, and so is the likely
     * cause.
     */
    Optional<Correction> lastCorrection();

    /** How many inputs reached the server after the tick that they were for. Each was applied in the next. */
    long lateInputs();

    /** Why the view shows only confirmed state just now, or empty while it predicts. */
    Optional<String> fallback();

    /** What a predicted method last threw. The view falls back for a second, and then predicts again. */
    Optional<RuntimeException> lastFailure();
}
