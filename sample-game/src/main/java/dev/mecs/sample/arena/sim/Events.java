package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.arena.sim.Components.Sprite;

/** What the simulation tells its clients, for their effects. */
public final class Events {
    private Events() {}

    @Message
    public record Slain(float x, float y, float radius) {}

    @Message
    public record Beam(int player, float x, float y, float aim) {}

    @Message
    public record Collected(@Recipient Entity hero, Sprite sprite, float blast) {}
}
