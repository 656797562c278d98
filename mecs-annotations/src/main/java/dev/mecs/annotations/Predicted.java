package dev.mecs.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has a client work something out ahead of the server, so that its player's input shows at once.
 *
 * <ul>
 *   <li>On a component: each step and each interpreter of an input that takes its writer runs ahead, unless it is
 *       {@link ServerOnly}. Whatever those write, or read of their own entity, its parent or a singleton, is predicted
 *       too.
 *   <li>On a system, a step or an interpreter: it runs ahead although it takes no such writer. That is for one which
 *       acts through {@code Commands} or {@code EntityLibrary}, or interprets a loopback.
 *   <li>On a message that the game sends: the view gets it as soon as it is predicted, and not again from the server.
 * </ul>
 *
 * <p>A client predicts the entities that its player owns, their descendants, and what their predicted methods spawn.
 * The mark changes no checksum and no save.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Predicted {
    /** Whether every client also predicts each entity that has this component, as suits a moving platform. */
    boolean everyone() default false;
}
