package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;

/** The messages that the simulation sends to its clients, for sounds, effects and screens. */
public final class Events {
    private Events() {}

    /** Goes only to the player who tried to join a full game. */
    @Message
    public record GameFull(int player) {}

    @Message
    @Predicted
    public record ShotFired(Entity weapon) {}

    @Message
    @Predicted
    public record BulletStruck(float x, float y) {}

    @Message
    public record Hurt(@Recipient Entity victim, int pointsLeft) {}

    @Message
    public record EnemyDied(float x, float y) {}

    @Message
    public record HeroDied(int player, float x, float y) {}

    @Message
    public record Collected(int player, PickupKind kind, float x, float y) {}

    @Message
    public record LevelFinished() {}
}
