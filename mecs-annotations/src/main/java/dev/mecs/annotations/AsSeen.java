package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a query's read give what the sender's screen showed when it sent the input that is being interpreted. The
 * component needs a {@link Component#history}, and only the interpreter of an input may take the query.
 *
 * <p>The query's entities are those that match now, and that had the component then, unless the read is {@link Maybe}.
 * Searches and {@link OrderBy} go by the value that was seen. A moment older than the history gives its oldest tick.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface AsSeen {
    /** The {@link Interpolated#snap} with which views read the component. With 0 it is never blended. */
    float snap() default Float.POSITIVE_INFINITY;
}
