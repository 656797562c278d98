package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameter that a once-per-tick system rebuilds from its other parameters alone, such as a flow field.
 *
 * <p>Each run gets a new object, made by its no-argument constructor. The system has no {@code every}, {@code Tick},
 * {@code Rng} or {@code Commands}.
 *
 * <p>An interpreter or an observer that reads the resource gets one built from the state just before the first such
 * call of its phase. The system may then write no component.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Builds {}
