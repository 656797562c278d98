package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import java.util.Arrays;

/**
 * The points by their {@link Cells}, for searches up to some reach. Space is also cut into rows that are as high as
 * that reach, and each point is listed in its own row and in the two beside it. So a search reads one run of points in
 * each layer, and already has them in order.
 *
 * <p>It has no bounds: each row is wound round a ring of buckets, from a start of its own. Far cells that share those
 * buckets fail the test of distance.
 */
final class Grid extends PackedPoints {
    /** A sphere touches at most this many layers. */
    static final int MAX_LAYERS = 4;

    private static final int ROWS_PER_POINT = 3;

    // How far round the ring the next row and the next layer start: 0.618 and 0.562 of a turn. The rows that list the
    // points of one sphere are then at least 0.023 of a turn apart, and a search reads at most 9 buckets of each. So on
    // a ring of MIN_BUCKETS it never meets a point twice.
    private static final long ROW_STEP = 0x9E3779B97F4A7C15L;
    private static final long LAYER_STEP = 0x8FC1ECD5FDA0DEB5L;
    private static final int MIN_BUCKETS = 1 << 10;
    private static final int MAX_BUCKETS = 1 << 30;

    // Rows that lie end to end are at least this many buckets long, and at most an eighth of the ring, for that reason.
    private static final int MIN_ROW_LENGTH = 16;
    private static final int MIN_ROWS = 8;

    /** Rows are a little higher than the reach, since far from the origin a position in rows is rounded. */
    private static final double ROW_MARGIN = 1 + 0x1p-5;

    private final Cells cells;
    private final double rowsPerUnit;

    // By bucket, where its points begin. One more entry ends the last.
    private int[] starts = {};
    private int bucketCount;

    // A whole turn is 2^64, and a bucket is the top bits of a place on the ring.
    private int shift;
    private long rowStep;
    private long columnStep;

    // By id, as they were when it was built.
    private long[] ringPlaces = {};
    private int[] ranks = {};

    Grid(Points points, Cells cells, double reach) {
        super(points, ROWS_PER_POINT);
        this.cells = cells;
        rowsPerUnit = 1 / (reach * ROW_MARGIN);
    }

    @Override
    int arrange() {
        chooseRing();
        if (starts.length <= bucketCount) {
            starts = new int[bucketCount + 1];
        }
        if (ranks.length < points.limit) {
            ringPlaces = new long[points.xs.length];
            ranks = new int[ringPlaces.length];
        }
        System.arraycopy(points.ranks, 0, ranks, 0, points.limit);
        int count = countPoints();
        placePoints();
        return count;
    }

    /** Where the points lie close together in a plane, the rows go end to end, and no two cells share a bucket. */
    private void chooseRing() {
        Points.Box box = points.box();
        double rowLength = Math.max(MIN_ROW_LENGTH, cells.column(box.right) - cells.column(box.left) + 1);
        double cellCount = rowLength * Math.max(MIN_ROWS, row(box.top) - row(box.bottom) + ROWS_PER_POINT);
        boolean endToEnd = !points.hasDepth && cellCount <= Math.min(MAX_BUCKETS / 2, 16.0 * points.limit);
        long wanted = endToEnd ? 2 * (long) cellCount : 8L * points.limit;
        bucketCount = (int) Math.min(MAX_BUCKETS, Math.max(MIN_BUCKETS, Long.highestOneBit(wanted)));
        shift = Long.SIZE - Integer.numberOfTrailingZeros(bucketCount);
        rowStep = endToEnd ? (long) rowLength << shift : ROW_STEP;
        // A little over one bucket, so that points at a spacing of some power of two do not fall into the same few.
        columnStep = (1L << shift) + (endToEnd ? 0 : ROW_STEP >>> (Long.SIZE - shift + 3));
    }

    /** Sets each bucket's start to where it will end, and returns the last of those. */
    private int countPoints() {
        Arrays.fill(starts, 0, bucketCount, 0);
        for (int id = 0; id < points.limit; id++) {
            if (!points.isFinite(id)) continue;
            long place = ringPlaceOf(id);
            ringPlaces[id] = place;
            starts[bucket(place - rowStep)]++;
            starts[bucket(place)]++;
            starts[bucket(place + rowStep)]++;
        }
        int end = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            end += starts[bucket];
            starts[bucket] = end;
        }
        starts[bucketCount] = end;
        return end;
    }

    private void placePoints() {
        PairList byRank = points.byRank.sort();
        for (int i = byRank.size() - 1; i >= 0; i--) {
            int id = byRank.id(i);
            if (!points.isFinite(id)) continue;
            long place = ringPlaces[id];
            ids[--starts[bucket(place - rowStep)]] = id;
            ids[--starts[bucket(place)]] = id;
            ids[--starts[bucket(place + rowStep)]] = id;
        }
    }

    private long row(double y) {
        return Cells.cellAt(y * rowsPerUnit);
    }

    private long ringPlaceOf(int id) {
        long layerStart = points.hasDepth ? cells.layer(points.zs[id]) * LAYER_STEP : 0;
        return layerStart + row(points.ys[id]) * rowStep + cells.column(points.xs[id]) * columnStep;
    }

    private int bucket(long ringPlace) {
        return (int) (ringPlace >>> shift);
    }

    @Override
    boolean stillFits(int place, int id) {
        return ranks[id] == points.ranks[id] && ringPlaces[id] == ringPlaceOf(id);
    }

    /** Lists in the search the runs of points that it must test, and returns how many points those hold. */
    int findRuns(SpatialSearch search) {
        long rowStart = row(search.y) * rowStep;
        long first = rowStart + cells.column(search.x - search.reach) * columnStep;
        long last = rowStart + cells.column(search.x + search.reach) * columnStep;
        search.runsEnd = 0;
        if (!points.hasDepth) {
            return addRuns(search, bucket(first), bucket(last));
        }
        int count = 0;
        long lastLayer = cells.layer(search.z + search.reach);
        for (long layer = cells.layer(search.z - search.reach); layer <= lastLayer; layer++) {
            count += addRuns(search, bucket(first + layer * LAYER_STEP), bucket(last + layer * LAYER_STEP));
        }
        return count;
    }

    /** Buckets that go round the end of the ring are two runs. */
    private int addRuns(SpatialSearch search, int first, int last) {
        return first <= last
                ? addRun(search, starts[first], starts[last + 1])
                : addRun(search, starts[first], size) + addRun(search, 0, starts[last + 1]);
    }

    private static int addRun(SpatialSearch search, int from, int to) {
        search.runs[search.runsEnd] = from;
        search.runs[search.runsEnd + 1] = to;
        search.runsEnd += 2;
        return to - from;
    }

    /** Fills an empty list with the points in the sphere, and returns whether they are in order. */
    boolean within(SpatialSearch search, IdList found) {
        int[] out = found.reserve(findRuns(search));
        int count = 0;
        int run = 0;
        do {
            int from = search.runs[run];
            int to = search.runs[run + 1];
            int estimated = estimate(search, from, to, out, count);
            count = estimated >= 0 ? estimated : collect(search, from, to, out, count);
            run += 2;
        } while (run < search.runsEnd);
        found.resize(count);
        if (loose.size() > 0) {
            addLoose(search, found);
        }
        return found.size() == count;
    }

    private void addLoose(SpatialSearch search, IdList found) {
        for (int i = 0; i < loose.size(); i++) {
            search.collect(points, loose.get(i), found);
        }
    }

    /**
     * Does the work of {@link #collect} in floats, which is much quicker. Returns -1 if a point is so near the surface
     * that rounding may have put it on the wrong side.
     *
     * <p>Whether a point is in the sphere cannot be predicted, so each is stored, and only counted if it is. Squares
     * are in the order of their bits, with NaN above all others, so that takes no branch.
     */
    private int estimate(SpatialSearch search, int from, int to, int[] out, int before) {
        float x = search.x;
        float y = search.y;
        float z = search.z;
        int inside = search.surelyInside;
        int outside = search.surelyOutside;
        float[] xs = this.xs;
        float[] ys = this.ys;
        int[] ids = this.ids;
        boolean hasDepth = points.hasDepth;
        int most = before;
        int least = before;
        // The mask hides the step from the JIT, which would otherwise unroll a loop that is too short to repay that.
        for (int place = from; place < to; place = (place + 1) & Integer.MAX_VALUE) {
            out[most] = ids[place];
            float dx = xs[place] - x;
            float dy = ys[place] - y;
            float square = dx * dx + dy * dy;
            if (hasDepth) square += (zs[place] - z) * (zs[place] - z);
            int bits = Float.floatToRawIntBits(square) & Integer.MAX_VALUE;
            most += (bits - outside) >>> (Integer.SIZE - 1);
            least += (bits - inside) >>> (Integer.SIZE - 1);
        }
        return most == least ? most : -1;
    }

    /** Adds the points of a run that are in the sphere to the first {@code before}, and returns how many that makes. */
    private int collect(SpatialSearch search, int from, int to, int[] out, int before) {
        int count = before;
        for (int place = from; place < to; place++) {
            if (search.distanceSquared(xs[place], ys[place], z(place)) <= search.bound) out[count++] = ids[place];
        }
        return count;
    }

    /** Finds the nearest point, after {@link #findRuns}. */
    void nearest(SpatialSearch search) {
        for (int run = 0; run < search.runsEnd; run += 2) {
            offer(search, search.runs[run], search.runs[run + 1]);
        }
        offerLoose(search);
    }
}
