package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record as something that happened or is asked for. Each {@link Interpreter} of the type handles it at the
 * start of a tick. For {@code Push}, the processor generates {@code PushReader} in the same package.
 *
 * <p>Fields are those of a {@link Component}. A compact constructor may validate them.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Message {
    /** Whether players may send it. The host and the simulation may send any message. */
    boolean input() default false;

    /** A UUID that stays the same when the record is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
