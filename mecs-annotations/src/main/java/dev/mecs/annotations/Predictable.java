package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@code Rng} whose numbers clients may know, so that a {@link Predicted} method can draw them. It has a seed
 * of its own, which {@code Simulation.Builder.predictableSeed} sets. A player who has it can foresee every draw, so use
 * it for a weapon's spread and not for loot.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Predictable {}
