package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Rounds a {@code float} or {@code double} field for views, so that it takes fewer bits to send. The simulation keeps
 * the exact value. Values that are huge or not finite are sent as they are.
 *
 * <p>On an array or a nested record it applies to every such field inside that has no mark of its own. The mark changes
 * no checksum and no save, but a client must have the same steps as its server.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Precision {
    /** The step, which is positive and finite. Views get the nearest multiple of it. */
    float value();
}
