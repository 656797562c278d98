package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.schedule.Schedule;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows predicted values in a view's store, in place of the confirmed ones. A delta applies only to confirmed values,
 * so the view has the prediction {@linkplain #hide hidden} before it applies any, and {@linkplain #show shown} before
 * it runs any of its own code. Observers hear only of net differences, so they notice neither.
 */
public interface Predictor {
    /** The parts of the view that a predictor works on. {@code ticksAhead} is told how far ahead it is shown. */
    record Target(
            World world,
            Schedule schedule,
            EntityMirror mirror,
            List<Interpolator> interpolators,
            IntConsumer ticksAhead,
            int player) {}

    /**
     * Called once, before all else. After a reload, {@code earlier} is the one that the view had, which has withdrawn.
     */
    void start(Target target, @Nullable Predictor earlier);

    /** Called before any of a delta is applied. */
    void beginDelta(DeltaHeader header);

    /** Called when a delta takes an entity out of the player's sight. */
    void lostSightOf(long entity);

    /** Called when all of a delta has been applied, with the prediction hidden. */
    void endDelta();

    /** Puts the confirmed values back, unless they are there. */
    void hide();

    /** Puts the predicted values in, unless they are there. */
    void show();

    /** Whether the view has had the message with that id as a prediction. The server's copy of it has come. */
    boolean wasHeard(long id);

    /** Runs the ticks that are due in this frame, and appends the messages that it delivers to the view. */
    void advance(double frameSeconds, FrameBuffer delivered);

    /** Overwrites the blended and the confirmed copies of the predicted entities, once the view has filled them. */
    void fillCopies();

    /** How far the frame is from the tick before the predicted one (0) to that (1). */
    double blend();

    /** Falls back to confirmed values, since the view is about to be reloaded. The next frame predicts again. */
    void withdraw();

    /** Frees its memory, when the view closes or has been reloaded. */
    void close();
}
