package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Queries.Target;

/** Decides what players know: the entities that a window can show, and only a summary of the enemies beyond it. */
public final class Senses {
    /** The most that a window shows, in tiles. */
    public static final int SEEN_WIDTH = 42;

    public static final int SEEN_HEIGHT = 24;

    /** The side of one cell of the radar, in tiles. A row of them fits a {@code long}. */
    public static final int RADAR_CELL = 3;

    static final int RADAR_ROWS = Arena.HEIGHT / RADAR_CELL;

    /** A camera trails its hero, and a sprite shows before its centre does. */
    private static final float MARGIN = 2;

    private static final int TICKS_PER_SWEEP = 30;

    private Senses() {}

    /** A camera stops at the walls, so a hero near one is off the window's centre, and has to see farther. */
    @EcsSystem
    static void look(EyesWriter eyes, Position at) {
        eyes.radius(MARGIN
                + Arena.length(reach(at.x(), SEEN_WIDTH, Arena.WIDTH), reach(at.y(), SEEN_HEIGHT, Arena.HEIGHT)));
    }

    /** The distance to the window's farther edge, along one axis. */
    private static float reach(float at, int seen, int size) {
        return Math.max(seen / 2f, seen - Math.min(at, size - at));
    }

    @EcsSystem
    static void count(HordeWriter horde, EntityQuery<Target> enemies) {
        horde.enemies(enemies.count());
    }

    @EcsSystem(every = TICKS_PER_SWEEP)
    static void sweep(RadarWriter radar, EntityQuery<Target> enemies) {
        radar.rowsLength(RADAR_ROWS);
        for (int row = 0; row < RADAR_ROWS; row++) radar.rows(row, 0);
        for (Target enemy : enemies) {
            int row = cell(enemy.position().y(), Arena.HEIGHT);
            radar.rows(row, radar.rows(row) | 1L << cell(enemy.position().x(), Arena.WIDTH));
        }
    }

    private static int cell(float at, int size) {
        return Math.max(0, Math.min(size - 1, (int) at)) / RADAR_CELL;
    }
}
