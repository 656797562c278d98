package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a system, a step, an interpreter or a view system only while a singleton's one enum field has one of the given
 * constants, as in {@code @When(value = Match.class, is = "PLAYING")}. On an {@link EcsSystem} class it holds for every
 * step. If there are several, all must hold.
 *
 * <p>A system goes by the value from before this tick's systems, as with {@link Previous}, so the annotation orders
 * nothing. An interpreter goes by the value that the message finds, before any of its interpreters runs. A message that
 * no interpreter takes is dropped and counted.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(When.All.class)
public @interface When {
    /** The singleton, which has exactly one enum field. */
    Class<?> value();

    /** The names of the constants in which the method runs. */
    String[] is();

    /** Holds repeated annotations. The compiler writes it. */
    @Documented
    @Retention(RetentionPolicy.CLASS)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @interface All {
        /** The conditions, which must all hold. */
        When[] value();
    }
}
