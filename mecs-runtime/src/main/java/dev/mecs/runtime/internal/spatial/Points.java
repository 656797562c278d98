package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.SortedIds;
import java.util.Arrays;

/**
 * The present coordinates of an index's points, by id. An unused id, and a point that is not finite, has NaN for its x.
 * Every comparison of its distance is then false, so no loop needs to test for it.
 */
final class Points {
    /** Bounds in the plane. */
    static final class Box {
        float left;
        float right;
        float bottom;
        float top;
    }

    private final Box box = new Box();

    final boolean hasDepth;
    final SortedIds byRank = new SortedIds();
    float[] xs = {};
    float[] ys = {};
    float[] zs = {};
    int[] ranks = {};
    private boolean[] used = {};

    /** One more than the highest id so far. */
    int limit;

    Points(boolean hasDepth) {
        this.hasDepth = hasDepth;
    }

    /** Returns whether that changed anything. */
    boolean set(int id, int rank, float x, float y, float z) {
        if (id >= limit) {
            extendTo(id + 1);
        }
        boolean renamed = !used[id] || ranks[id] != rank;
        if (renamed) {
            used[id] = true;
            ranks[id] = rank;
            byRank.set(id, 0, rank);
        } else if (xs[id] == x && ys[id] == y && zs[id] == z) {
            return false;
        }
        xs[id] = Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z) ? x : Float.NaN;
        ys[id] = y;
        zs[id] = z;
        return true;
    }

    private void extendTo(int newLimit) {
        if (newLimit > xs.length) {
            int capacity = newLimit + newLimit / 2;
            ys = Arrays.copyOf(ys, capacity);
            zs = Arrays.copyOf(zs, capacity);
            ranks = Arrays.copyOf(ranks, capacity);
            used = Arrays.copyOf(used, capacity);
            xs = Arrays.copyOf(xs, capacity);
        }
        Arrays.fill(xs, limit, newLimit, Float.NaN);
        limit = newLimit;
    }

    void remove(int id) {
        used[id] = false;
        xs[id] = Float.NaN;
        byRank.remove(id);
    }

    boolean isFinite(int id) {
        return !Float.isNaN(xs[id]);
    }

    /** The bounds of the finite points, which hold until the next call. */
    Box box() {
        float left = Float.MAX_VALUE;
        float right = -Float.MAX_VALUE;
        float bottom = Float.MAX_VALUE;
        float top = -Float.MAX_VALUE;
        for (int id = 0; id < limit; id++) {
            if (!isFinite(id)) continue;
            if (xs[id] < left) left = xs[id];
            if (xs[id] > right) right = xs[id];
            if (ys[id] < bottom) bottom = ys[id];
            if (ys[id] > top) top = ys[id];
        }
        box.left = left;
        box.right = right;
        box.bottom = bottom;
        box.top = top;
        return box;
    }
}
