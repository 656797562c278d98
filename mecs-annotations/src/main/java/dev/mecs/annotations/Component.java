package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record as data that an entity can have. For {@code Position}, the processor generates {@code PositionReader}
 * and {@code PositionWriter} in the same package.
 *
 * <p>Fields are primitives, enums, {@code Entity}, other records, and {@link Capacity} arrays of those or strings: at
 * most 512 bytes in all. A component has no instance methods and no explicit canonical constructor. One with no fields
 * is a tag.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Component {
    /** Whether there is exactly one value per simulation, outside any entity. It starts zeroed. */
    boolean singleton() default false;

    /**
     * Whether entities gain and lose it often, as they do a status effect or a flag. Adding or removing it then moves
     * no row and makes no table. It is set, removed, filtered, observed and saved like any other component.
     */
    boolean toggled() default false;

    /**
     * For how many ticks before the last the simulation remembers each entity's value, for {@link AsSeen} reads. It is
     * at most 256. Those ticks are part of the state, so they are saved and checksummed.
     */
    int history() default 0;

    /** Where its values exist: in the simulation, in views, or in both. */
    Scope scope() default Scope.SHARED;

    /** A UUID that stays the same when the record is renamed. By default the id comes from the canonical name. */
    String id() default "";
}
