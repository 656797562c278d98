package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.arena.sim.Components.Sprite;

/**
 * What the simulation tells its clients, for their effects. A death needs no message: a view is told why it lost an
 * entity.
 */
public final class Events {
    private Events() {}

    /** All players hear it, since a beam reaches into windows that its hero is not in. */
    @Message
    public record Beam(int player, float x, float y, float aim) {}

    /** Only those who see the pickup hear it, so that a distant bomb shakes no window. */
    @Message
    public record Collected(@Recipient Entity hero, Sprite sprite, float blast) {}
}
