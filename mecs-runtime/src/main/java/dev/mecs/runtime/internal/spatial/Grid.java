package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import java.util.Arrays;

/**
 * The points by their {@link Cells}, for searches with about one radius. It has no bounds: each row of cells is wound
 * round a ring of buckets, from a start of its own. So a search reads one run of points for each row, and already has
 * them in order. Far cells that share those buckets fail the test of distance.
 */
final class Grid extends PackedPoints {
    /** A sphere touches at most four rows in each of four layers. */
    static final int MAX_ROWS = 16;

    // How far round the ring the next row and the next layer start: 0.618 and 0.562 of a turn. Rows that one search
    // can touch are then at least 0.023 of a turn apart, and it reads at most 9 buckets of each. So on a ring of
    // MIN_BUCKETS it never reads a bucket twice.
    private static final long ROW_STEP = 0x9E3779B97F4A7C15L;
    private static final long LAYER_STEP = 0x8FC1ECD5FDA0DEB5L;
    private static final int MIN_BUCKETS = 1 << 10;
    private static final int MAX_BUCKETS = 1 << 30;

    private final Cells cells;

    // By bucket, where its points begin. One more entry ends the last.
    private int[] starts = {};
    private int bucketCount;
    private int shift;

    // A little over one bucket, so that points at a spacing of some power of two do not fall into the same few.
    private long columnStep;

    // By id, as they were when it was built.
    private int[] buckets = {};
    private int[] ranks = {};

    Grid(Points points, Cells cells) {
        super(points);
        this.cells = cells;
    }

    @Override
    int arrange() {
        resize();
        for (int id = 0; id < points.limit; id++) {
            buckets[id] = points.isFinite(id) ? bucketOf(id) : bucketCount;
            starts[buckets[id]]++;
        }
        int end = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            end += starts[bucket];
            starts[bucket] = end;
        }
        starts[bucketCount] = end;
        PairList byRank = points.byRank.sort();
        for (int i = byRank.size() - 1; i >= 0; i--) {
            int id = byRank.id(i);
            if (buckets[id] != bucketCount) ids[--starts[buckets[id]]] = id;
        }
        System.arraycopy(points.ranks, 0, ranks, 0, points.limit);
        return end;
    }

    private void resize() {
        bucketCount = (int) Math.min(MAX_BUCKETS, Math.max(MIN_BUCKETS, Long.highestOneBit(4L * points.limit)));
        shift = Long.SIZE - Integer.numberOfTrailingZeros(bucketCount);
        columnStep = (1L << shift) + (ROW_STEP >>> (Long.SIZE - shift + 3));
        if (starts.length <= bucketCount) {
            starts = new int[bucketCount + 1];
        }
        Arrays.fill(starts, 0);
        if (buckets.length < points.limit) {
            ranks = new int[points.xs.length];
            buckets = new int[ranks.length];
        }
    }

    private int bucketOf(int id) {
        long layer = points.hasDepth ? cells.row(points.zs[id]) : 0;
        return bucket(layer * LAYER_STEP + cells.row(points.ys[id]) * ROW_STEP, cells.column(points.xs[id]));
    }

    private int bucket(long rowStart, long column) {
        return (int) ((rowStart + column * columnStep) >>> shift);
    }

    @Override
    boolean stillFits(int place, int id) {
        return ranks[id] == points.ranks[id] && buckets[id] == bucketOf(id);
    }

    /** Lists in the search the runs of points that it must test, and returns how many points those hold. */
    int findRuns(SpatialSearch search) {
        double reach = Cells.reachOf(search.radius);
        long firstColumn = cells.column(search.x - reach);
        long lastColumn = cells.column(search.x + reach);
        long firstRow = cells.row(search.y - reach);
        int rows = (int) (cells.row(search.y + reach) - firstRow) + 1;
        long firstLayer = points.hasDepth ? cells.row(search.z - reach) : 0;
        int layers = points.hasDepth ? (int) (cells.row(search.z + reach) - firstLayer) + 1 : 1;
        int count = 0;
        search.runsEnd = 0;
        for (int layer = 0; layer < layers; layer++) {
            for (int row = 0; row < rows; row++) {
                long rowStart = (firstLayer + layer) * LAYER_STEP + (firstRow + row) * ROW_STEP;
                int first = bucket(rowStart, firstColumn);
                int last = bucket(rowStart, lastColumn);
                if (last < first) {
                    count += addRun(search, starts[first], size);
                    first = 0;
                }
                count += addRun(search, starts[first], starts[last + 1]);
            }
        }
        return count;
    }

    private static int addRun(SpatialSearch search, int from, int to) {
        search.runs[search.runsEnd] = from;
        search.runs[search.runsEnd + 1] = to;
        search.runsEnd += 2;
        return to - from;
    }

    /** Fills an empty list with the points in the sphere, in order. */
    void within(SpatialSearch search, IdList found) {
        int[] out = found.reserve(findRuns(search));
        int count = 0;
        for (int run = 0; run < search.runsEnd; run += 2) {
            int from = search.runs[run];
            int to = search.runs[run + 1];
            count = points.hasDepth ? collect(search, from, to, out, count) : collectFlat(search, from, to, out, count);
        }
        found.resize(count);
        for (int i = 0; i < loose.size(); i++) {
            search.collect(points, loose.get(i), found);
        }
        if (found.size() > count) {
            cells.sort(points, search, found);
        }
    }

    /** Whether a point is in the sphere cannot be predicted, so each is stored, and only counted if it is. */
    private int collect(SpatialSearch search, int from, int to, int[] out, int before) {
        int count = before;
        for (int place = from; place < to; place = after(place)) {
            out[count] = ids[place];
            count += search.distanceSquared(xs[place], ys[place], zs[place]) <= search.bound ? 1 : 0;
        }
        return count;
    }

    private int collectFlat(SpatialSearch search, int from, int to, int[] out, int before) {
        int count = before;
        for (int place = from; place < to; place = after(place)) {
            out[count] = ids[place];
            double dx = xs[place] - search.x;
            double dy = ys[place] - search.y;
            count += dx * dx + dy * dy <= search.bound ? 1 : 0;
        }
        return count;
    }

    /** The mask hides the step from the JIT, which would otherwise unroll loops that are too short to repay that. */
    private static int after(int place) {
        return (place + 1) & Integer.MAX_VALUE;
    }

    /** Finds the nearest point, after {@link #findRuns}. */
    void nearest(SpatialSearch search) {
        for (int run = 0; run < search.runsEnd; run += 2) {
            offer(search, search.runs[run], search.runs[run + 1]);
        }
        offerLoose(search);
    }
}
