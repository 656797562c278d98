package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.runtime.Entity;

/**
 * What stopped a body's last move. Having one makes an entity a body, which falls and collides.
 *
 * @param platform what it rides, or {@link Entity#NONE}
 */
@Component
public record Contact(boolean ground, boolean ceiling, Entity platform) {
    static final Contact NONE = new Contact(false, false, Entity.NONE);
}
