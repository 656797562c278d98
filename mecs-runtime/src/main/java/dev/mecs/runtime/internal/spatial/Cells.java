package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;

/**
 * The division of space that goes with a radius. Rows are about as high as the radius, to the nearest power of two, and
 * a cell is half as wide as it is high.
 *
 * <p>It defines the order of a search's results: by layer, row and column, and then by rank. Games' checksums depend on
 * that order, so the sizes of the cells must never change.
 *
 * @param perUnit how many rows or layers there are in a unit of length
 */
record Cells(double perUnit) {
    private static final int LOWEST_EXPONENT = -20;
    private static final int HIGHEST_EXPONENT = Float.MAX_EXPONENT + 4;

    static final int LEVELS = HIGHEST_EXPONENT - LOWEST_EXPONENT + 1;

    /** All that lies farther out shares the last cell. Up to here a double resolves a small part of a cell. */
    private static final long LAST_CELL = 1L << 48;

    /** Longer than the distance between any two finite points. */
    private static final double LONGEST_REACH = 4.0 * Float.MAX_VALUE;

    private static final double SQUARE_ROOT_OF_TWO = 1.4142135623730951;

    /** The number of the division for a radius, from 0. */
    static int levelOf(float radius) {
        int exponent = Math.getExponent(radius * SQUARE_ROOT_OF_TWO);
        return Math.min(Math.max(exponent, LOWEST_EXPONENT), HIGHEST_EXPONENT) - LOWEST_EXPONENT;
    }

    static Cells ofLevel(int level) {
        return new Cells(Math.scalb(1.0, -(level + LOWEST_EXPONENT)));
    }

    /** A little more than the radius, since rounding may bring a point that is just outside onto the sphere. */
    static double reachOf(float radius) {
        return radius < LONGEST_REACH ? radius * (1 + 0x1p-40) : LONGEST_REACH;
    }

    long column(double x) {
        return row(2 * x);
    }

    /** The row of a y, or the layer of a z. */
    long row(double y) {
        long cell = (long) Math.floor(y * perUnit);
        return cell > LAST_CELL ? LAST_CELL : Math.max(cell, -LAST_CELL);
    }

    /** Puts the points that a search has found in order. */
    void sort(Points points, SpatialSearch search, IdList found) {
        PairList sorter = search.sorter;
        sorter.clear();
        long layer = row(search.z);
        long row = row(search.y);
        long column = column(search.x);
        for (int i = 0; i < found.size(); i++) {
            int id = found.get(i);
            // Each is only a few cells from the centre.
            long cell = ((row(points.zs[id]) - layer) << 16)
                    + ((row(points.ys[id]) - row) << 8)
                    + (column(points.xs[id]) - column);
            sorter.add(cell, points.ranks[id], id);
        }
        sorter.sort();
        found.clear();
        for (int i = 0; i < sorter.size(); i++) {
            found.add(sorter.id(i));
        }
    }
}
