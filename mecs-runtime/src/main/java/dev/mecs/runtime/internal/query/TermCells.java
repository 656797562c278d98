package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import java.util.Objects;

/**
 * Reads and writes one component in place, for the accessors of one parameter or one method of a query.
 *
 * <p>An accessor's location is trusted only under the scope's present stamp, which changes when the call ends and with
 * every edit. After that its entity is looked up again, so it follows moves and can never reach a row that is gone.
 */
public final class TermCells implements CellSource {
    private static final int ABSENT = -1;

    private final AccessScope scope;
    private final Store store;
    private final Term term;
    private final int columnSet;
    private final boolean writes;
    private final boolean singleton;
    private final boolean fromParent;

    public TermCells(AccessScope scope, Term term) {
        this.scope = scope;
        this.term = term;
        store = scope.store();
        columnSet = term.columnSet().id();
        writes = term.access().writes();
        singleton = term.access().component().singleton();
        fromParent = term.access().fromParent();
    }

    @Override
    public int locate(long stamp, long entity, int location) {
        if (!scope.isCurrent(stamp)) {
            return locateAgain(stamp, entity);
        }
        if (singleton) {
            return Store.SINGLETONS;
        }
        return ifPresent(fromParent && location >= 0 ? locateParent(location) : location);
    }

    private int locateParent(int location) {
        return store.entities().locate(store.parentOf(store.entityAt(store.pageOf(location), Page.rowOf(location))));
    }

    private int ifPresent(int location) {
        return location >= 0 && store.pageOf(location).tableColumns(columnSet) != null ? location : ABSENT;
    }

    private int locateAgain(long stamp, long entity) {
        scope.enter(stamp);
        try {
            return find(entity);
        } finally {
            scope.exit();
        }
    }

    private int find(long entity) {
        return singleton
                ? Store.SINGLETONS
                : ifPresent(store.entities().locate(fromParent ? store.parentOf(entity) : entity));
    }

    @Override
    public long get(long stamp, long entity, int location, Column column, int element) {
        return scope.isCurrent(stamp) ? read(location, column, element) : getAgain(stamp, entity, column, element);
    }

    private long getAgain(long stamp, long entity, Column column, int element) {
        scope.enter(stamp);
        try {
            return read(require(entity), column, element);
        } finally {
            scope.exit();
        }
    }

    private long read(int location, Column column, int element) {
        Page page = store.pageOf(location);
        return page.get(Objects.requireNonNull(page.tableColumns(columnSet)), Page.rowOf(location), column, element);
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        int at = writes && scope.isCurrent(stamp) ? location : locateToWrite(stamp, entity);
        Page page = store.pageOf(at);
        page.put(Objects.requireNonNull(page.tableColumns(columnSet)), Page.rowOf(at), column, element, bits);
    }

    /** Only game methods have writers, so no lock is needed once the row is found. */
    private int locateToWrite(long stamp, long entity) {
        if (!writes) {
            String name = term.access().component().name();
            throw new IllegalStateException(
                    scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
        }
        scope.enter(stamp);
        return require(entity);
    }

    private int require(long entity) {
        int location = find(entity);
        if (location < 0) {
            String name = term.access().component().name();
            String what = fromParent ? " no longer has a parent with " + name : " no longer has " + name;
            throw new IllegalStateException(Entity.fromBits(entity)
                    + (store.entities().locate(entity) < 0 ? " has been destroyed" : what) + ", but "
                    + scope.method() + " used its " + name
                    + " accessor. Read what you need before destroying or removing it.");
        }
        return location;
    }
}
