package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Matches;
import dev.mecs.runtime.spi.Values;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Iterates and looks up the entities of one query, for one game method or for the host. It gives rows, and generated
 * code makes a new result object for each.
 */
public final class BoundQuery implements Matches {
    private final QueryPlan<?> plan;
    private final CellSource[] sources;
    private final AccessScope scope;
    private final Store store;
    // Where entities can move, iterations walk a list of handles, shared until something has moved.
    private LongList handles = new LongList();
    private long handlesVersion = -1;
    private long handlesCall = -1;

    private BoundQuery(QueryPlan<?> plan, List<Term> terms, AccessScope scope) {
        this.plan = plan;
        this.scope = scope;
        store = scope.store();
        sources = new CellSource[plan.factory().terms().size()];
        for (Term term : terms) {
            sources[term.position()] = TermCells.of(scope, term);
        }
    }

    public static <Q> EntityQuery<Q> of(QueryPlan<Q> plan, List<Term> terms, AccessScope scope) {
        return plan.factory().bind(new BoundQuery(plan, terms, scope));
    }

    @Override
    public CellSource source(int position) {
        return sources[position];
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public int count() {
        scope.enter();
        int count = 0;
        for (int i = 0; i < plan.tables().size(); i++) {
            count += plan.tables().get(i).size();
        }
        scope.exit();
        return count;
    }

    @Override
    public int locate(Entity entity) {
        long handle = TypeRegistry.bitsOf(entity);
        return scope.isRunning() ? locate(handle) : locateGuarded(handle);
    }

    private int locateGuarded(long handle) {
        scope.enter();
        try {
            return locate(handle);
        } finally {
            scope.exit();
        }
    }

    private int locate(long handle) {
        int location = store.entities().locate(handle);
        return location >= 0 && plan.matches(store.pageOf(location).table()) ? location : -1;
    }

    @Override
    public Entity entity(long stamp, long entity, int location) {
        if (!scope.isHost() && !scope.isRunning(stamp)) {
            throw Values.kept(scope.method());
        }
        return Entity.fromBits(
                scope.entitiesMove() ? entity : store.entityAt(store.pageOf(location), Page.rowOf(location)));
    }

    @Override
    public Iteration iterate() {
        scope.enter();
        try {
            return scope.entitiesMove() ? new ByHandle(listHandles()) : new ByRow();
        } finally {
            scope.exit();
        }
    }

    private LongList listHandles() {
        if (handlesVersion != store.structureVersion()) {
            if (handlesCall == scope.call()) {
                // An iteration may still be walking the old list.
                handles = new LongList();
            }
            handles.clear();
            for (int i = 0; i < plan.tables().size(); i++) {
                Table table = plan.tables().get(i);
                for (int row = 0; row < table.size(); row++) {
                    handles.add(store.entityAt(table, row));
                }
            }
            handlesVersion = store.structureVersion();
        }
        handlesCall = scope.call();
        return handles;
    }

    private NoSuchElementException exhausted() {
        return new NoSuchElementException(
                "No more entities match " + plan.factory().type().getSimpleName() + ". Ask hasNext() first.");
    }

    /** Walks the pages, in a scope whose rows stay where they are. Its results never need their handles. */
    private final class ByRow implements Iteration {
        private final long stamp = scope.stamp();
        private int table;
        private int nextPage;
        // The locations that are left in the present page.
        private int next;
        private int end;

        @Override
        public boolean hasNext() {
            if (!scope.isCurrent(stamp)) {
                throw Values.kept(scope.method());
            }
            return next < end || turnPage();
        }

        private boolean turnPage() {
            for (List<Table> tables = plan.tables(); table < tables.size(); table++, nextPage = 0) {
                if (nextPage < tables.get(table).pageCount()) {
                    Page page = tables.get(table).page(nextPage++);
                    next = page.location(0);
                    end = next + page.size();
                    return true;
                }
            }
            return false;
        }

        @Override
        public int next() {
            if (!hasNext()) {
                throw exhausted();
            }
            return next++;
        }

        @Override
        public long entity() {
            return 0;
        }
    }

    /** Visits the entities that matched when it began and still do. */
    private final class ByHandle implements Iteration {
        private final long stamp = scope.stamp();
        private final LongList listed;
        private int next;

        ByHandle(LongList listed) {
            this.listed = listed;
        }

        @Override
        public boolean hasNext() {
            return seek() >= 0;
        }

        @Override
        public int next() {
            int location = seek();
            if (location < 0) {
                throw exhausted();
            }
            next++;
            return location;
        }

        @Override
        public long entity() {
            return listed.get(next - 1);
        }

        private int seek() {
            scope.enter(stamp);
            try {
                for (; next < listed.size(); next++) {
                    int location = locate(listed.get(next));
                    if (location >= 0) {
                        return location;
                    }
                }
                return -1;
            } finally {
                scope.exit();
            }
        }
    }
}
