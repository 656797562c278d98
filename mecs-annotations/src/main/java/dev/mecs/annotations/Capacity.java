package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how much space an array or a string field reserves inside its component or message. Its length is stored too,
 * which takes one more byte, or two above a capacity of 255. A longer value or a null is refused.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Capacity {
    /** The most elements of an array, or the most bytes of a string in UTF-8. At least 1. */
    int value();
}
