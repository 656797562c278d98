package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.AlwaysInSight;
import dev.mecs.annotations.Angle;
import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.SightRadius;

/**
 * All of the arena's state. The toggled components are set for a time, and MECS removes them when that is over.
 *
 * <p>Enemies and bullets come in thousands, so what only the rules need of them stays on the server. A hero's bullets
 * are its player's, which gets what it needs to predict their flight.
 */
public final class Components {
    /** One pixel of the art, in tiles. */
    static final float PIXEL = 1 / 16f;

    /** A longer move in one tick is drawn as a jump. */
    public static final float TELEPORT = 2;

    private Components() {}

    public enum Phase {
        LOBBY,
        PLAYING,
        WON,
        LOST
    }

    public enum Sprite {
        HERO,
        PILLAR,
        GRUB,
        BAT,
        BRUTE,
        SPITTER,
        WARDEN,
        EYE,
        BLASTER,
        SCATTER,
        FLAMER,
        FROST,
        STORM,
        HEART,
        BOMB,
        BOLT,
        PELLET,
        FLAME,
        SHARD,
        SPARK,
        SPIT,
        HEX;

        public boolean isEnemyShot() {
            return this == SPIT || this == HEX;
        }
    }

    /**
     * Waves count from 1. {@code since} is the tick of the last change, and {@code best} has the most kills at the end.
     */
    @Component(singleton = true)
    public record Match(Phase phase, int wave, long since, int best) {}

    /** How many enemies there are, in a player's sight or not. */
    @Component(singleton = true)
    public record Horde(int enemies) {}

    /** Where enemies were lately. Each row of cells has a bit for each cell. */
    @Component(singleton = true)
    @SuppressWarnings("ArrayRecordComponent") // MECS stores the array inline.
    public record Radar(@Capacity(Senses.RADAR_ROWS) long[] rows) {}

    /** Half a second of it is kept, so that a lance hits where its player saw the enemies. */
    @Component(history = Arena.TICKS_PER_SECOND / 2)
    @Coordinates
    @Predicted
    public record Position(
            @Precision(PIXEL) float x, @Precision(PIXEL) float y) {}

    /** How far a hero's player is sent enemies, bullets and pickups. */
    @Component(scope = Scope.SERVER)
    public record Eyes(@SightRadius float radius) {}

    /** In tiles a second, like every speed. */
    @Component(scope = Scope.OWNER)
    public record Velocity(float x, float y) {}

    /** Which way a bullet points. */
    @Component
    public record Heading(@Angle @Precision(0.1f) float radians) {}

    /** What bullets can hit. */
    @Component
    public record Body(@Precision(PIXEL) float radius) {}

    @Component
    public record Look(Sprite sprite) {}

    @Component
    public record Health(int points, int max) {}

    /** Pillars never change, so it costs nothing to keep them in sight. */
    @Component
    @AlwaysInSight
    public record Pillar() {}

    /** The ranking and the map show every hero. */
    @Component
    @AlwaysInSight
    public record Hero(int kills) {}

    /** Where a hero's player wants to go. Its length is at most 1. */
    @Component
    public record Stride(
            @Precision(1 / 16f) float x, @Precision(1 / 16f) float y) {}

    /** It stops at {@code distance} from its prey, and wants so much {@code room} from the others. */
    @Component(scope = Scope.SERVER)
    public record Enemy(float speed, float distance, float room, int bite) {}

    /** The HUD shows its health and the way to it. Its children are in sight with it. */
    @Component
    @AlwaysInSight
    public record Boss() {}

    /** Circles its parent. */
    @Component(scope = Scope.SERVER)
    public record Orbit(float radius, float radians) {}

    @Component
    public record Aim(@Angle @Precision(0.02f) float radians, boolean firing) {}

    /** Fires a fan of shots, which is {@code spread} radians wide. */
    @Component
    public record Gun(Shot shot, int pellets, float spread, float speed, int reload) {}

    /** It is spent after so many hits, or at its range. A hit burns and slows for so many ticks. */
    @Component(scope = Scope.OWNER)
    public record Bullet(int damage, int hits, float range, int burn, int slow) {}

    /** Who fired a bullet, and where. Enemies are player 0. */
    @Component(scope = Scope.OWNER)
    public record Fired(int player, float x, float y) {}

    /** A hero who touches it is healed, sets off a blast of that radius, and takes its {@link Gun} if it has one. */
    @Component
    public record Pickup(int heal, float blast) {}

    /** A wave, whose children are its spawners. */
    @Component
    public record Title(@Capacity(23) String text) {}

    /** After its delay, it brings {@code rate} enemies for each hero in each tick, until none are left. */
    @Component(scope = Scope.SERVER)
    public record Spawner(Foe foe, int left, int rate, int delay) {}

    @Component(toggled = true)
    public record Burning(int player) {}

    @Component(toggled = true)
    public record Slowed() {}

    @Component(toggled = true)
    public record Dashing(float x, float y) {}

    /** A hero who cannot dash yet. */
    @Component(toggled = true)
    public record Winded() {}

    /** A hero whose lance is not ready yet. */
    @Component(toggled = true)
    public record Charging() {}

    /** A gun between two volleys, or a spawner before its first. */
    @Component(toggled = true, scope = Scope.OWNER)
    public record Waiting() {}

    /** A hero who cannot be hurt. */
    @Component(toggled = true)
    public record Shielded() {}

    /** A hero who has fallen, and gets up again if the others hold out. */
    @Component(toggled = true)
    public record Down() {}

    /** A pickup that has not lain too long. */
    @Component(toggled = true, scope = Scope.SERVER)
    public record Fresh() {}
}
