package dev.mecs.sample.platformer.sim;

/**
 * Collides boxes with tiles, platforms and each other. A move must be shorter than a tile, or it could pass through
 * one.
 */
public final class Collision {
    /** Boxes that overlap by less than this only touch. It absorbs rounding, so that a body can slide along a wall. */
    public static final float SKIN = 0.001f;

    private Collision() {}

    /** The x at which a box ends up when it moves by {@code dx} or until it meets rock. */
    public static float slideX(TileMap map, float x, float y, Size size, float dx) {
        return hitsRock(map, x + dx, y, size) ? pushOut(x + dx, size.halfWidth(), dx) : x + dx;
    }

    /** The y at which a box ends up when it moves by {@code dy} or until it meets rock. */
    public static float slideY(TileMap map, float x, float y, Size size, float dy) {
        return hitsRock(map, x, y + dy, size) ? pushOut(y + dy, size.halfHeight(), dy) : y + dy;
    }

    /** Whether two boxes overlap, given how far apart their centres are. */
    public static boolean overlap(float dx, float dy, Size one, Size other) {
        return Math.abs(dx) < one.halfWidth() + other.halfWidth()
                && Math.abs(dy) < one.halfHeight() + other.halfHeight();
    }

    /**
     * Whether feet that move by {@code dy} come down on a platform, which has just moved by {@code platformDy} and now
     * has its top {@code gap} below them. A platform does not block from below.
     */
    public static boolean lands(float gap, float dy, float platformDy) {
        boolean wasAbove = gap >= Math.min(0, platformDy) - SKIN;
        return wasAbove && dy >= gap;
    }

    private static boolean hitsRock(TileMap map, float x, float y, Size size) {
        float halfWidth = size.halfWidth() - SKIN;
        float halfHeight = size.halfHeight() - SKIN;
        for (int row = TileMap.cell(y - halfHeight); row <= TileMap.cell(y + halfHeight); row++) {
            if (!map.isClear(x - halfWidth, x + halfWidth, (float) row)) return true;
        }
        return false;
    }

    /** Backs a box out of the tile that its leading edge has entered. */
    private static float pushOut(float centre, float half, float move) {
        return move > 0 ? TileMap.cell(centre + half) - half : TileMap.cell(centre - half) + 1 + half;
    }
}
