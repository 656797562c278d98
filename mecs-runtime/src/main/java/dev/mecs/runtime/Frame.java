package dev.mecs.runtime;

/** A view's clock, as a parameter of its methods. */
public interface Frame {
    /** The time since the frame before, as it was given to {@link View#update}. */
    float seconds();

    /** The time of all frames so far, for animations. */
    double totalSeconds();

    /** The tick that the view shows. */
    long tickNumber();

    /** Like {@link Entities#ticksLeft}, for a view system, which has no {@code EntityLibrary}. */
    int ticksLeft(Entity entity, Class<?> component);
}
