package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Values;
import java.util.Objects;

/**
 * Reads and writes one component in place, for the accessors of one parameter or one method of a query.
 *
 * <p>An accessor's location is trusted only under the scope's present stamp. This class serves scopes whose rows stay
 * where they are, so any other stamp means that the call has ended. {@link MovingTermCells} serves the rest. They are
 * two classes so that the JIT sees no second path here, and can share the work of neighbouring accesses.
 */
public sealed class TermCells implements CellSource permits MovingTermCells {
    private static final int ABSENT = -1;

    final AccessScope scope;
    final Store store;
    final Term term;
    final boolean singleton;
    final boolean fromParent;
    private final int columnSet;
    private final boolean writes;

    TermCells(AccessScope scope, Term term) {
        this.scope = scope;
        this.term = term;
        store = scope.store();
        columnSet = term.columnSet().id();
        writes = term.access().writes();
        singleton = term.access().component().singleton();
        fromParent = term.access().fromParent();
    }

    public static TermCells of(AccessScope scope, Term term) {
        return scope.entitiesMove() ? new MovingTermCells(scope, term) : new TermCells(scope, term);
    }

    @Override
    public int locate(long stamp, long entity, int location) {
        checkCurrent(stamp);
        if (singleton) {
            return Store.SINGLETONS;
        }
        return ifPresent(fromParent && location >= 0 ? locateParent(location) : location);
    }

    @Override
    public long get(long stamp, long entity, int location, Column column, int element) {
        checkCurrent(stamp);
        return read(location, column, element);
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        checkWrites();
        checkCurrent(stamp);
        write(location, column, element, bits);
    }

    private void checkCurrent(long stamp) {
        if (!scope.isCurrent(stamp)) {
            throw Values.kept(scope.method());
        }
    }

    final void checkWrites() {
        if (!writes) {
            String name = term.access().component().name();
            throw new IllegalStateException(
                    scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
        }
    }

    private int locateParent(int location) {
        return store.entities().locate(store.parentOf(store.entityAt(store.pageOf(location), Page.rowOf(location))));
    }

    final int ifPresent(int location) {
        return location >= 0 && store.pageOf(location).tableColumns(columnSet) != null ? location : ABSENT;
    }

    final long read(int location, Column column, int element) {
        Page page = store.pageOf(location);
        return page.get(Objects.requireNonNull(page.tableColumns(columnSet)), rowIn(page, location), column, element);
    }

    final void write(int location, Column column, int element, long bits) {
        Page page = store.pageOf(location);
        page.put(Objects.requireNonNull(page.tableColumns(columnSet)), rowIn(page, location), column, element, bits);
    }

    /** A location comes from generated code, which may be stale, so it must not lead outside the page. */
    private static int rowIn(Page page, int location) {
        return Objects.checkIndex(Page.rowOf(location), page.capacity());
    }
}
