package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a parameter as a buffer or memo, made by its no-argument constructor.
 *
 * <p>A system has one for each thread, which is reused, so its results must not depend on what an earlier call left
 * there: MECS compares some early runs with a run on a new object, and throws if they differ. An interpreter or
 * observer gets a new one in each tick, and a system that {@link Builds} in each run.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Scratch {}
