package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of points in two or three dimensions. Each has an id, which is a small number that the caller picks, and a
 * unique <i>rank</i>, which breaks ties.
 *
 * <p>A search tests every point, or uses the {@link Grid} for its radius, or the {@link KdTree}. That choice follows
 * what has been asked before, and never shows: results and their order depend only on the sphere, and on the ranks and
 * coordinates of the points in it.
 *
 * <p>One thread changes points and then calls {@link #commit}. After that any threads may search, until the next
 * change.
 */
public final class SpatialIndex {
    /** So few points are quicker to test than to look up. */
    private static final int FEW = 24;

    /** The tree is about as quick as testing this many. */
    private static final int TREE_SEARCH_COST = 96;

    private static final int GRID_COST_PER_POINT = 20;
    private static final int TREE_COST_PER_POINT = 100;

    /** The grid for the radii that share their {@link Cells}, up to a reach. */
    private record Level(Cells cells, double reach, OnDemand<Grid> grid) {}

    private final Points points;
    private final OnDemand<KdTree> tree;
    private final @Nullable Level[] levels = new Level[Cells.LEVELS];
    private final List<OnDemand<?>> structures = new ArrayList<>();
    private final IdList changed = new IdList();
    private boolean manyChanged;

    public SpatialIndex(int dimensions) {
        points = new Points(dimensions == 3);
        tree = new OnDemand<>(points, TREE_COST_PER_POINT, () -> new KdTree(points));
        structures.add(tree);
    }

    /** Whether that many changes are quicker to take in by starting afresh. */
    static boolean areMany(long changes, Points points) {
        return changes > points.limit / 4;
    }

    /** Adds a point, or changes it. In two dimensions z is 0. A point that is not finite is never found. */
    public void set(int id, int rank, float x, float y, float z) {
        if (points.set(id, rank, x, y, z)) noteChange(id);
    }

    /** Whether there is such a point, and its distances from a place along the axes add up to at most {@code limit}. */
    public boolean isNear(int id, float x, float y, float z, float limit) {
        return id < points.limit
                && Math.abs(points.xs[id] - x)
                                + Math.abs(points.ys[id] - y)
                                + (points.hasDepth ? Math.abs(points.zs[id] - z) : 0)
                        <= limit;
    }

    public void remove(int id) {
        points.remove(id);
        noteChange(id);
    }

    private void noteChange(int id) {
        if (!manyChanged) {
            changed.add(id);
            manyChanged = areMany(changed.size(), points);
        }
    }

    public void commit() {
        for (int i = 0; changed.size() > 0 && i < structures.size(); i++) {
            if (manyChanged) structures.get(i).discard();
            else structures.get(i).changed(changed);
        }
        changed.clear();
        manyChanged = false;
    }

    /** Replaces a list's contents with the points in a sphere or on it, in the order that {@link Cells} defines. */
    public void within(SpatialSearch search, IdList found) {
        if (!collect(search, found) && found.size() > 1) {
            levelOf(search).cells.sort(points, search, found);
        }
    }

    /** Like {@link #within}, but quicker, and in an order that depends on what has been asked before. */
    public void withinInAnyOrder(SpatialSearch search, IdList found) {
        collect(search, found);
    }

    /** Returns whether the points came in order. */
    private boolean collect(SpatialSearch search, IdList found) {
        found.clear();
        if (!search.isFinite()) {
            return true;
        }
        Level level = levelOf(search);
        Grid grid = points.limit <= FEW ? null : level.grid.forSearch(points.limit);
        if (grid != null) {
            return grid.within(search, found);
        }
        for (int id = 0; id < points.limit; id++) {
            search.collect(points, id, found);
        }
        return false;
    }

    /** The point in a sphere that is nearest its centre, or {@link SpatialSearch#NONE}. The lower rank wins a tie. */
    public int nearest(SpatialSearch search) {
        if (search.isFinite() && (points.limit <= FEW || !lookUpNearest(search))) {
            search.offerAll(points);
        }
        return search.nearest;
    }

    private boolean lookUpNearest(SpatialSearch search) {
        Grid grid = levelOf(search).grid.forSearch(points.limit);
        int tests = grid == null ? points.limit : grid.findRuns(search);
        // Until there is a grid, it is not known whether that would do.
        KdTree built = grid != null && tests > TREE_SEARCH_COST ? tree.forSearch(tests) : null;
        if (built != null) {
            built.nearest(search);
        } else if (grid != null) {
            grid.nearest(search);
        }
        return grid != null;
    }

    private Level levelOf(SpatialSearch search) {
        Level level = levels[search.level];
        return level != null && search.reach <= level.reach ? level : addLevel(search.level, search.reach);
    }

    /**
     * Most games search with a few constants, so a level's first grid fits its first radius, and the second fits all.
     */
    private Level addLevel(int number, double wanted) {
        synchronized (points) {
            Level before = levels[number];
            if (before != null && wanted <= before.reach) {
                return before;
            }
            Cells cells = Cells.ofLevel(number);
            double reach = before == null ? Math.max(wanted, cells.longestReach() / 2) : cells.longestReach();
            Level level = new Level(
                    cells, reach, new OnDemand<>(points, GRID_COST_PER_POINT, () -> new Grid(points, cells, reach)));
            if (before != null) structures.remove(before.grid);
            structures.add(level.grid);
            levels[number] = level;
            return level;
        }
    }
}
