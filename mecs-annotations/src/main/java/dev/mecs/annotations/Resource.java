package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a parameter as read-only heap data: either fixed, and given to {@code Simulation.Builder.resource}, or derived
 * by a system that {@link Builds} it. A system that reads a derived resource runs after its builder.
 *
 * <p>A simulation's write to it, or to anything that it holds, is the compile error MECS008.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Resource {}
