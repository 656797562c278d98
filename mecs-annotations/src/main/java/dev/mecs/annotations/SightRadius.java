package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code float} field that says how far an entity sees for the player who owns it.
 *
 * <p>In a game with this mark, a player's view has an entity with {@link Coordinates} only if the player owns it, it is
 * {@link AlwaysInSight}, or it is within the radius of something that the player owns. It leaves at 1.1 times the
 * radius, and children go with their root. The mark changes no checksum and no save.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface SightRadius {}
