package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;
import dev.mecs.runtime.Entity;

/** What the simulation sends to its clients, for sounds, effects and screens. */
public final class Events {
    private Events() {}

    /** Goes only to the player who found every seat taken. */
    @Message
    public record GameFull(int player) {}

    @Message
    public record ShotFired(Entity weapon) {}

    @Message
    public record Hurt(Entity victim, int pointsLeft) {}

    @Message
    public record EnemyDied(float x, float y) {}

    @Message
    public record HeroDied(int player) {}

    @Message
    public record Collected(int player, PickupKind kind) {}

    @Message
    public record LevelFinished() {}
}
