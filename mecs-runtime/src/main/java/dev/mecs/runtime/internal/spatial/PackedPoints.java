package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.Arrays;

/**
 * A copy of the points in an order that puts neighbours side by side. It is built in one go. A point that changes
 * afterwards is struck out of the copy and becomes <i>loose</i>, and each search tests the loose points one by one.
 */
abstract sealed class PackedPoints permits Grid, KdTree {
    private static final int NOWHERE = -1;
    private static final int LOOSE = -2;

    final Points points;
    final IdList loose = new IdList();

    // By place.
    float[] xs = {};
    float[] ys = {};
    float[] zs = {};
    int[] ids = {};
    int size;

    /** In how many places each point is listed. */
    private final int copies;

    // By id and copy. It is filled at the first change, which never comes to a copy that is built again in each tick.
    private int[] places = {};
    private boolean placesKnown;

    PackedPoints(Points points, int copies) {
        this.points = points;
        this.copies = copies;
    }

    /** Copies the finite points, and leaves none loose. */
    final void build() {
        if (ids.length < copies * points.limit) {
            xs = new float[Math.multiplyExact(copies, points.xs.length)];
            ys = new float[xs.length];
            zs = new float[points.hasDepth ? xs.length : 0];
            ids = new int[xs.length];
        }
        loose.clear();
        placesKnown = false;
        size = arrange();
        for (int place = 0; place < size; place++) {
            copy(place, ids[place]);
        }
    }

    /** Puts the ids of the finite points in their places, and returns how many there are. */
    abstract int arrange();

    /** Whether the point at a place still belongs there, now that it has changed. */
    abstract boolean stillFits(int place, int id);

    private void copy(int place, int id) {
        xs[place] = points.xs[id];
        ys[place] = points.ys[id];
        if (points.hasDepth) zs[place] = points.zs[id];
    }

    final float z(int place) {
        return points.hasDepth ? zs[place] : 0;
    }

    /** Hears that a point has been added, moved or removed. */
    final void changed(int id) {
        findPlaces();
        int first = copies * id;
        int place = places[first];
        if (place >= 0 && points.isFinite(id) && stillFits(place, id)) {
            for (int i = first; i < first + copies; i++) copy(places[i], id);
        } else if (place != LOOSE) {
            for (int i = first; place >= 0 && i < first + copies; i++) xs[places[i]] = Float.NaN;
            places[first] = points.isFinite(id) ? LOOSE : NOWHERE;
            if (points.isFinite(id)) loose.add(id);
        }
    }

    private void findPlaces() {
        if (places.length < copies * points.limit) {
            int before = places.length;
            places = Arrays.copyOf(places, copies * points.xs.length);
            Arrays.fill(places, before, places.length, NOWHERE);
        }
        if (!placesKnown) {
            Arrays.fill(places, NOWHERE);
            for (int place = 0; place < size; place++) {
                int free = copies * ids[place];
                while (places[free] != NOWHERE) free++;
                places[free] = place;
            }
            placesKnown = true;
        }
    }

    /** Offers a run of places to a search for the nearest point. */
    final void offer(SpatialSearch search, int from, int to) {
        for (int place = from; place < to; place++) {
            search.offer(points, ids[place], search.distanceSquared(xs[place], ys[place], z(place)));
        }
    }

    final void offerLoose(SpatialSearch search) {
        for (int i = 0; i < loose.size(); i++) {
            search.offer(points, loose.get(i));
        }
    }
}
