package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameter that a once-per-tick system rebuilds from its other parameters alone, such as a spatial grid.
 *
 * <p>Each run gets a new object, made by its no-argument constructor. The system has no {@code every},
 * {@link Previous}, {@code Tick}, {@code Rng} or {@code Commands}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Builds {}
