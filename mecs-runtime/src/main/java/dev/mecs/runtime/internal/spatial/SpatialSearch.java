package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;

/**
 * A sphere to search, with the working memory of that search. Each thread has its own, and reuses it.
 *
 * <p>Distances are computed in {@code double}, in which the square of no difference of floats overflows or vanishes.
 */
public final class SpatialSearch {
    /** The id that stands for no point. */
    public static final int NONE = -1;

    /** More than the roundings in two squares of distances can add up to, in steps from one float to the next. */
    private static final int ROUNDING = 16;

    private static final int ID_MASK = 31;

    final PairList sorter = new PairList();

    // The runs of a grid's points that the sphere may touch, as pairs of a start and an end.
    final int[] runs = new int[4 * Grid.MAX_LAYERS];
    int runsEnd;

    float x;
    float y;
    float z;

    // The rest of this group follows from the radius, which is seldom new.
    private float radius = Float.NaN;
    double reach;
    int level;

    // The bits of two floats. A square of a distance that was computed in floats is in the sphere if it is below the
    // first, and outside from the second on.
    int surelyInside;
    int surelyOutside;

    // The square of the radius. A search for the nearest point lowers it as it goes.
    double bound;
    int nearest;

    /** Sets the sphere, whose radius is 0 or more. In two dimensions z is 0. */
    public void around(float centreX, float centreY, float centreZ, float newRadius) {
        x = centreX;
        y = centreY;
        z = centreZ;
        if (newRadius != radius) setRadius(newRadius);
        bound = (double) newRadius * newRadius;
        nearest = NONE;
    }

    private void setRadius(float newRadius) {
        radius = newRadius;
        reach = Cells.reachOf(newRadius);
        level = Cells.levelOf(newRadius);
        int square = Float.floatToRawIntBits(newRadius * newRadius);
        surelyInside = Math.max(0, square - ROUNDING);
        surelyOutside = square + ROUNDING;
    }

    boolean isFinite() {
        return Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z);
    }

    /** Whether a place is in the sphere or on it. */
    public boolean contains(float px, float py, float pz) {
        double distance = distanceSquared(px, py, pz);
        return distance <= bound && Double.isFinite(distance);
    }

    public double distanceSquared(float px, float py, float pz) {
        double dx = (double) px - x;
        double dy = (double) py - y;
        double dz = (double) pz - z;
        return dx * dx + dy * dy + dz * dz;
    }

    /** Adds a point to the list if it is in the sphere. */
    void collect(Points points, int id, IdList found) {
        if (distanceSquared(points.xs[id], points.ys[id], points.zs[id]) <= bound) found.add(id);
    }

    /** Keeps a point if it is the nearest so far. */
    void offer(Points points, int id) {
        offer(points, id, distanceSquared(points.xs[id], points.ys[id], points.zs[id]));
    }

    void offer(Points points, int id, double distance) {
        if (distance <= bound && (distance < bound || nearest == NONE || points.ranks[id] < points.ranks[nearest])) {
            bound = distance;
            nearest = id;
        }
    }

    /** Tests every point, and keeps the nearest. */
    void offerAll(Points points) {
        int guess = points.limit <= ID_MASK ? clearlyNearest(points) : NONE;
        if (guess != NONE) {
            offer(points, guess);
        } else {
            for (int id = 0; id < points.limit; id++) offer(points, id);
        }
    }

    /**
     * The nearest of a few points, or {@link #NONE} if floats cannot tell. Which one is nearer cannot be predicted, so
     * this has no branch on it: the bits of a square order as the square does, and their lowest make way for the id.
     */
    private int clearlyNearest(Points points) {
        int best = Integer.MAX_VALUE;
        int second = Integer.MAX_VALUE;
        for (int id = 0; id < points.limit; id++) {
            float dx = points.xs[id] - x;
            float dy = points.ys[id] - y;
            float dz = points.zs[id] - z;
            int next = (Float.floatToRawIntBits(dx * dx + dy * dy + dz * dz) & Integer.MAX_VALUE & ~ID_MASK) | id;
            second = Math.min(second, Math.max(best, next));
            best = Math.min(best, next);
        }
        return second - best > ROUNDING + 2 * ID_MASK ? best & ID_MASK : NONE;
    }
}
