package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;

/**
 * The division of space that goes with a radius. Layers are about as thick as the radius, to the nearest power of two,
 * and columns are half as wide.
 *
 * <p>It defines the order of a search's results: by layer and column, and then by rank. Games' checksums depend on that
 * order, so these sizes must never change.
 *
 * @param perUnit how many layers there are in a unit of length
 */
record Cells(double perUnit) {
    private static final int LOWEST_EXPONENT = -20;
    private static final int HIGHEST_EXPONENT = Float.MAX_EXPONENT + 4;

    static final int LEVELS = HIGHEST_EXPONENT - LOWEST_EXPONENT + 1;

    /** All that lies farther out shares the last cell. Up to here a double resolves a small part of a cell. */
    private static final double LAST_CELL = 0x1p44;

    /** A sum with this has no bits for a fraction, so it is rounded, and much more quickly than by a cast. */
    private static final double ROUNDER = 0x1.8p52;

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

    /** The reach of the longest radius that has this division. */
    double longestReach() {
        return SQUARE_ROOT_OF_TWO * (1 + 0x1p-30) / perUnit;
    }

    long column(double x) {
        return cellAt(2 * x * perUnit);
    }

    long layer(double z) {
        return cellAt(z * perUnit);
    }

    /** The number of the cell at a position that is given in cells. That is the nearest whole number. */
    static long cellAt(double position) {
        double bounded = Math.abs(position) <= LAST_CELL ? position : Math.copySign(LAST_CELL, position);
        return Double.doubleToRawLongBits(bounded + ROUNDER) - Double.doubleToRawLongBits(ROUNDER);
    }

    /** Puts the points that a search has found in order. */
    void sort(Points points, SpatialSearch search, IdList found) {
        PairList sorter = search.sorter;
        sorter.clear();
        long layer = layer(search.z);
        long column = column(search.x);
        for (int i = 0; i < found.size(); i++) {
            int id = found.get(i);
            // Each is only a few cells from the centre.
            long cell = ((layer(points.zs[id]) - layer) << 8) + (column(points.xs[id]) - column);
            sorter.add(cell, points.ranks[id], id);
        }
        sorter.sort();
        found.clear();
        for (int i = 0; i < sorter.size(); i++) {
            found.add(sorter.id(i));
        }
    }
}
