package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a view system's read give the value that the server last sent, instead of the {@link Predicted} one. Which
 * entities match still goes by the prediction, and a component that the server has not sent yet has its predicted
 * value.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.METHOD})
public @interface Confirmed {}
