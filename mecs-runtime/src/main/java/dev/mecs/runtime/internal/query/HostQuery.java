package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;

/**
 * The host's query. An iteration may last for any number of ticks, so it walks a list of the handles that matched when
 * it began, and skips those that no longer do. A cursor is a place in that list, and each run is one row.
 */
final class HostQuery extends BoundQuery {
    private final MovingTermCells cells;
    private final LongList listed;

    // The last iteration, which serves the next too unless a row has moved.
    private HostQuery latest = this;
    private long latestVersion = -1;

    HostQuery(QueryPlan<?> plan, MovingTermCells cells, LongList listed) {
        super(plan, cells);
        this.cells = cells;
        this.listed = listed;
    }

    @Override
    public CellSource source() {
        return cells;
    }

    @Override
    public int locate(long entity) {
        scope.enter();
        try {
            return matching.locate(entity);
        } finally {
            scope.exit();
        }
    }

    @Override
    public long entity(long stamp, long entity, int location) {
        return entity;
    }

    @Override
    public Matches iterate() {
        scope.enter();
        try {
            if (latestVersion != store.structureVersion()) {
                latest = new HostQuery(plan, cells, EntityList.matching(store, matching.filter()));
                latestVersion = store.structureVersion();
            }
            return latest;
        } finally {
            scope.exit();
        }
    }

    @Override
    public long seek(long begun, long cursor) {
        scope.enter();
        try {
            long next = cursor;
            while (next < listed.size() && matching.locate(listed.get((int) next)) < 0) {
                next++;
            }
            return next < listed.size() ? next : END;
        } finally {
            scope.exit();
        }
    }

    /** The host's accessors find their rows by handle, so the location is never used. */
    @Override
    public long run(long begun, long cursor) {
        return runOf(0, 1);
    }

    @Override
    public long handle(long begun, long cursor) {
        return listed.get((int) cursor);
    }
}
