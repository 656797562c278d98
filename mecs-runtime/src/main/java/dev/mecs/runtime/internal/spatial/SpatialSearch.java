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

    final PairList sorter = new PairList();

    // The runs of a grid's points that the sphere may touch, as pairs of a start and an end.
    final int[] runs = new int[4 * Grid.MAX_ROWS];
    int runsEnd;

    double x;
    double y;
    double z;
    float radius;

    // The square of the radius. A search for the nearest point lowers it as it goes.
    double bound;
    int nearest;

    /** Sets the sphere, whose radius is 0 or more. In two dimensions z is 0. */
    public void around(float centreX, float centreY, float centreZ, float newRadius) {
        x = centreX;
        y = centreY;
        z = centreZ;
        radius = newRadius;
        bound = (double) newRadius * newRadius;
        nearest = NONE;
    }

    boolean isFinite() {
        return Double.isFinite(x + y + z);
    }

    /** Whether a place is in the sphere or on it. */
    public boolean contains(float px, float py, float pz) {
        double distance = distanceSquared(px, py, pz);
        return distance <= bound && Double.isFinite(distance);
    }

    double distanceSquared(float px, float py, float pz) {
        double dx = px - x;
        double dy = py - y;
        double dz = pz - z;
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
}
