package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the earlier names of a component, a message, a field or an enum constant, so that snapshots and recordings
 * which use them keep loading.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Formerly {
    /** For a type, its earlier canonical names, as in {@code "demo.Bounce.Speed"}. Otherwise the simple names. */
    String[] value();
}
