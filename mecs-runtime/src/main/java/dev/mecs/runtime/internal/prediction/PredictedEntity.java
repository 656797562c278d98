package dev.mecs.runtime.internal.prediction;

import org.jspecify.annotations.Nullable;

/**
 * What a view is to show of one predicted entity, or with the id 0 of the singletons. It outlasts the resets of the
 * predicted world. In its copies, each {@code Entity} is an id.
 */
final class PredictedEntity {
    final long id;

    /** The values after the last predicted tick, and after the one before. */
    final EntityCopy present;

    final EntityCopy earlier;

    /** The server's values, while {@link #covers} holds. */
    final EntityCopy confirmed;

    /** While a delta is being applied: the server's values before it. */
    final EntityCopy base;

    /** By when the server should agree with its being alive or not. */
    final GuessDeadline deadline = new GuessDeadline();

    /**
     * By interpolator and column: what is added to the blended value to ease a correction in. Null while all is zero.
     */
    double @Nullable [][] errors;

    /** The seconds since the last correction. */
    double errorAge;

    boolean alive;

    /** The predicted tick in which it stopped being alive. */
    long endedAt;

    /** The server's entity, or 0 until the view has had that. */
    long handle;

    /** The view's own entity that stands in until then, or 0. */
    long provisional;

    /** Whether the view's store has the predicted values in place of the server's entity. */
    boolean covers;

    /** Whether the predicted world has it in its lineage. */
    boolean listed;

    /**
     * Whether the view keeps it as it is, alive or ended, though no run says so. That lasts until a run agrees, the
     * server does, or the deadline passes.
     */
    boolean held;

    boolean outOfSight;

    /** Whether another player owns it or an ancestor, so that it is predicted only through an {@code everyone} mark. */
    boolean ofAnotherPlayer;

    PredictedEntity(PredictionPlan plan, long id) {
        this.id = id;

        present = new EntityCopy(plan);
        earlier = new EntityCopy(plan);
        confirmed = new EntityCopy(plan);
        base = new EntityCopy(plan);
    }

    /** Whether only the prediction has made or ended it. */
    boolean isGuess() {
        return !alive || provisional != 0;
    }

    /** The handle that the view has for it. */
    long shown() {
        return provisional != 0 ? provisional : handle;
    }
}
