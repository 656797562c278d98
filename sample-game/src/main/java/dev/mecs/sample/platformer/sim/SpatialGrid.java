package dev.mecs.sample.platformer.sim;

import dev.mecs.runtime.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds a box that overlaps another without looking at them all. Its cells wrap around, so it fits any level. */
public final class SpatialGrid {
    private static final int CELL_TILES = 2;
    private static final int SIDE = 32;
    private static final int END = -1;

    /** Each cell is a chain of entries. A box has an entry in every cell that it reaches. */
    private final int[] firstInCell = new int[SIDE * SIDE];

    private final List<Entry> entries = new ArrayList<>();

    private record Entry(Entity entity, float left, float right, float top, float bottom, int next) {}

    public SpatialGrid() {
        Arrays.fill(firstInCell, END);
    }

    void add(Entity entity, float x, float y, Size size) {
        float left = x - size.halfWidth();
        float right = x + size.halfWidth();
        float top = y - size.halfHeight();
        float bottom = y + size.halfHeight();
        for (int row = cell(top); row <= cell(bottom); row++) {
            for (int column = cell(left); column <= cell(right); column++) {
                entries.add(new Entry(entity, left, right, top, bottom, firstInCell[index(column, row)]));
                firstInCell[index(column, row)] = entries.size() - 1;
            }
        }
    }

    /** An entity whose box overlaps this one, or {@link Entity#NONE}. It only reads, so threads may share the grid. */
    Entity findOverlapping(float x, float y, Size size) {
        float left = x - size.halfWidth();
        float right = x + size.halfWidth();
        float top = y - size.halfHeight();
        float bottom = y + size.halfHeight();
        for (int row = cell(top); row <= cell(bottom); row++) {
            for (int column = cell(left); column <= cell(right); column++) {
                for (int i = firstInCell[index(column, row)]; i != END; i = entries.get(i).next) {
                    Entry entry = entries.get(i);
                    if (entry.left < right && left < entry.right && entry.top < bottom && top < entry.bottom) {
                        return entry.entity;
                    }
                }
            }
        }
        return Entity.NONE;
    }

    private static int cell(float coordinate) {
        return TileMap.cell(coordinate / CELL_TILES);
    }

    private static int index(int column, int row) {
        return Math.floorMod(row, SIDE) * SIDE + Math.floorMod(column, SIDE);
    }
}
