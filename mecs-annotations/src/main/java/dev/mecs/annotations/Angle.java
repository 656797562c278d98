package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code float} or {@code double} field as an angle in radians, which an {@link Interpolated} read turns the
 * short way round. The blended value may lie up to half a turn outside the range that the game keeps it in. On a nested
 * record it applies to every such field inside. The mark changes no checksum and no save.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Angle {}
