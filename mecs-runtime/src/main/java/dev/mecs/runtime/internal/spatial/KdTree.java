package dev.mecs.runtime.internal.spatial;

/**
 * Finds the nearest point where the radius says nothing about how far away that is. Each node holds a run of places and
 * their bounding box, and its two children split the run in half along the box's longest side. The root is node 1, and
 * the children of node n are 2n and 2n + 1.
 */
final class KdTree extends PackedPoints {
    private static final int LEAF_SIZE = 16;
    private static final int AXES = 3;

    // By node and axis.
    private float[] lows = {};
    private float[] highs = {};

    KdTree(Points points) {
        super(points, 1);
    }

    @Override
    int arrange() {
        int count = 0;
        for (int id = 0; id < points.limit; id++) {
            if (points.isFinite(id)) ids[count++] = id;
        }
        int nodes = 4 * Integer.highestOneBit(points.limit / LEAF_SIZE + 1);
        if (lows.length < nodes * AXES) {
            highs = new float[nodes * AXES];
            lows = new float[nodes * AXES];
        }
        split(1, 0, count);
        return count;
    }

    private float[] coordinates(int axis) {
        return axis == 0 ? points.xs : axis == 1 ? points.ys : points.zs;
    }

    private void split(int node, int from, int to) {
        int longest = 0;
        for (int axis = 0; axis < (points.hasDepth ? AXES : 2); axis++) {
            measure(node * AXES + axis, coordinates(axis), from, to);
            if (side(node, axis) > side(node, longest)) longest = axis;
        }
        if (to - from > LEAF_SIZE) {
            int middle = (from + to) >>> 1;
            select(coordinates(longest), from, middle, to);
            split(2 * node, from, middle);
            split(2 * node + 1, middle, to);
        }
    }

    private void measure(int entry, float[] coordinates, int from, int to) {
        float low = Float.POSITIVE_INFINITY;
        float high = Float.NEGATIVE_INFINITY;
        for (int place = from; place < to; place++) {
            float value = coordinates[ids[place]];
            if (value < low) low = value;
            if (value > high) high = value;
        }
        lows[entry] = low;
        highs[entry] = high;
    }

    private double side(int node, int axis) {
        return (double) highs[node * AXES + axis] - lows[node * AXES + axis];
    }

    /**
     * Quickselect: reorders a run so that no point before the middle has a higher coordinate than any from there on.
     */
    private void select(float[] coordinates, int from, int middle, int to) {
        int low = from;
        int high = to - 1;
        // Pivots are scattered, since points often come in a regular pattern.
        for (long scatter = to; low < high; ) {
            scatter = scatter * 6364136223846793005L + 1442695040888963407L;
            float pivot = coordinates[ids[low + (int) (((scatter >>> 32) * (high - low + 1)) >>> 32)]];
            int left = low;
            int right = high;
            while (left <= right) {
                while (coordinates[ids[left]] < pivot) left++;
                while (coordinates[ids[right]] > pivot) right--;
                if (left <= right) {
                    int id = ids[left];
                    ids[left++] = ids[right];
                    ids[right--] = id;
                }
            }
            if (right < middle) low = left;
            if (middle < left) high = right;
        }
    }

    @Override
    boolean stillFits(int place, int id) {
        return xs[place] == points.xs[id] && ys[place] == points.ys[id] && z(place) == points.zs[id];
    }

    void nearest(SpatialSearch search) {
        offerLoose(search);
        visit(search, 1, 0, size);
    }

    private void visit(SpatialSearch search, int node, int from, int to) {
        if (to - from <= LEAF_SIZE) {
            offer(search, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        double toFirst = distanceSquared(search, 2 * node);
        double toSecond = distanceSquared(search, 2 * node + 1);
        // A box that is just as far as the best point may hold one that wins the tie.
        if (toFirst <= toSecond && toFirst <= search.bound) visit(search, 2 * node, from, middle);
        if (toSecond <= search.bound) visit(search, 2 * node + 1, middle, to);
        if (toFirst > toSecond && toFirst <= search.bound) visit(search, 2 * node, from, middle);
    }

    private double distanceSquared(SpatialSearch search, int node) {
        int entry = node * AXES;
        return search.distanceSquared(
                clamp(search.x, entry), clamp(search.y, entry + 1), points.hasDepth ? clamp(search.z, entry + 2) : 0);
    }

    private float clamp(double value, int entry) {
        return value < lows[entry] ? lows[entry] : value > highs[entry] ? highs[entry] : (float) value;
    }
}
