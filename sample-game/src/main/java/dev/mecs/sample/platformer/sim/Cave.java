package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Rng;

/** Spawns the entities that the level's tiles mark, when a simulation or a new round starts. */
final class Cave {
    private static final Size PLATFORM_SIZE = new Size(1.5f, 0.25f);
    private static final float PLATFORM_SPEED = 3;

    private Cave() {}

    @Startup
    static void populate(EntityLibrary library, @Resource TileMap map, Rng rng) {
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                Position centre = new Position(column + 0.5f, row + 0.5f);
                switch (map.tile(column, row)) {
                    case START -> library.setSingleton(new Checkpoint(centre.x(), centre.y()));
                    case ENEMY -> Enemies.spawn(library, centre, rng.nextBoolean() ? Direction.LEFT : Direction.RIGHT);
                    case COIN -> Pickups.spawn(library, centre, PickupKind.COIN);
                    case HEART -> Pickups.spawn(library, centre, PickupKind.HEART);
                    case LAMP -> Pickups.spawn(library, centre, PickupKind.LAMP);
                    case PLATFORM -> spawnPlatform(library, map, column, row);
                    default -> {}
                }
            }
        }
    }

    private static void spawnPlatform(EntityLibrary library, TileMap map, int column, int row) {
        int left = trackLength(map, column, row, -1, 0);
        int right = trackLength(map, column, row, 1, 0);
        int up = trackLength(map, column, row, 0, -1);
        int down = trackLength(map, column, row, 0, 1);
        float x = column + 0.5f;
        float y = row + PLATFORM_SIZE.halfHeight(); // Its top is level with that of rock in the same row.
        library.spawn(
                new Platform(x - left, x + right, y - up, y + down),
                new Position(x, y),
                new Velocity(left + right > 0 ? PLATFORM_SPEED : 0, up + down > 0 ? -PLATFORM_SPEED : 0),
                PLATFORM_SIZE);
    }

    private static int trackLength(TileMap map, int column, int row, int dx, int dy) {
        Tile track = dx == 0 ? Tile.VERTICAL_TRACK : Tile.HORIZONTAL_TRACK;
        int length = 0;
        while (map.tile(column + dx * (length + 1), row + dy * (length + 1)) == track) length++;
        return length;
    }
}
