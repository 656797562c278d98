package dev.mecs.runtime;

/** A view's clock, as a parameter of its methods. */
public interface Frame {
    /** The time since the frame before, as it was given to {@link View#update}. */
    float seconds();

    /** The time of all frames so far, for animations. */
    double totalSeconds();

    /** The tick that the view shows. */
    long tickNumber();

    /**
     * How many ticks past {@link #tickNumber} the player's predicted entities are, as in {@link Prediction#ticksAhead}.
     * Input that is sent now applies in the tick after that. It is 0 in a view that does not predict.
     */
    int ticksAhead();

    /**
     * How far this frame is from the tick before (0) to {@link #tickNumber} (1). {@code @Interpolated} reads blend by
     * this share, so it serves to blend what they cannot, such as a quaternion. Observers and interpreters that run
     * while the frame's updates are applied get the share of the frame before.
     */
    float blend();

    /**
     * Like {@link Entities#ticksLeft}, for a view system, which has no {@code EntityLibrary}.
     *
     * @throws IllegalArgumentException for a {@code SERVER} component, which no view gets
     */
    int ticksLeft(Entity entity, Class<?> component);
}
