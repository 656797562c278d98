package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsGame;
import dev.mecs.sample.arena.sim.Components.Position;
import java.util.List;

/**
 * A top-down shooter: up to eight heroes hold out against waves of enemies, and then a boss.
 *
 * <p>Each player joins through a view, and sends {@link Inputs} to its hero. {@link Movement} moves everything, and the
 * other systems look at where things ended up. They do not write what they affect, but queue a message whose
 * interpreter does. Enemies, weapons, shots, supplies and waves are prefab files, in {@code src/main/prefabs}.
 */
@EcsGame(
        ticksPerSecond = Arena.TICKS_PER_SECOND,
        modules = {
            Matches.class,
            Heroes.class,
            Spawners.class,
            Movement.class,
            Guns.class,
            Wounds.class,
            Pickups.class,
            Senses.class
        })
public final class Arena {
    public static final int TICKS_PER_SECOND = 60;
    public static final int MAX_PLAYERS = 8;
    public static final int WIDTH = 144;
    public static final int HEIGHT = 96;
    public static final float CENTRE_X = WIDTH / 2f;
    public static final float CENTRE_Y = HEIGHT / 2f;

    /** A match starts when all heroes are this near to the centre. */
    public static final float RING = 3.5f;

    /** In the order of their file. */
    public static final List<Wave> WAVES = List.of(Wave.values());

    static final float TURN = (float) (2 * Math.PI);

    private Arena() {}

    static float length(float x, float y) {
        return (float) Math.sqrt(x * x + y * y);
    }

    static float fromCentre(float x, float y) {
        return length(x - CENTRE_X, y - CENTRE_Y);
    }

    /** The point at that angle and distance from another. */
    static Position around(float x, float y, float radians, float distance) {
        return new Position(
                x + distance * (float) StrictMath.cos(radians), y + distance * (float) StrictMath.sin(radians));
    }
}
