package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that handles the {@link Message} in its first parameter, given as the record or its reader.
 *
 * <p>It runs alone, before any system, so it may write any component and may take {@code EntityLibrary} and
 * {@code Sender}. Its component parameters belong to the message's {@link Recipient}, which filters such as
 * {@link With} test too.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Interpreter {
    /** A UUID that stays the same when the method is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
