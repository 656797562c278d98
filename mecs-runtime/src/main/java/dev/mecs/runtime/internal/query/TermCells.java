package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;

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
    final ColumnSet columnSet;
    private final boolean writes;

    TermCells(AccessScope scope, Term term) {
        this.scope = scope;
        this.term = term;
        store = scope.store();
        columnSet = term.columnSet();
        writes = term.access().writes();
        singleton = term.access().component().singleton();
        fromParent = term.access().fromParent();
    }

    public static TermCells of(AccessScope scope, Term term) {
        return scope.entitiesMove() ? new MovingTermCells(scope, term) : new TermCells(scope, term);
    }

    @Override
    public int locate(long stamp, long entity, int location) {
        scope.checkCurrent(stamp);
        if (singleton) {
            return Store.SINGLETONS;
        }
        return ifPresent(fromParent && location >= 0 ? locateParent(location) : location);
    }

    @Override
    public long get(long stamp, long entity, int location, Column column, int element) {
        scope.checkCurrent(stamp);
        return columnSet.get(location, column, element);
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        checkWrites();
        scope.checkCurrent(stamp);
        write(location, column, element, bits);
    }

    @Override
    public int getWord(long stamp, long entity, int location, int offset) {
        scope.checkCurrent(stamp);
        return columnSet.getWord(location, offset);
    }

    @Override
    public void putWord(long stamp, long entity, int location, int offset, int bits) {
        checkWrites();
        scope.checkCurrent(stamp);
        writeWord(location, offset, bits);
    }

    final void checkWrites() {
        if (!writes) {
            throw castToWriter();
        }
    }

    private IllegalStateException castToWriter() {
        String name = term.access().component().name();
        return new IllegalStateException(
                scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
    }

    private int locateParent(int location) {
        ColumnSet childOf = store.childOf();
        return childOf.isAt(location)
                ? store.entities().locate(childOf.get(location, childOf.columns()[0], 0))
                : ABSENT;
    }

    final int ifPresent(int location) {
        return location >= 0 && columnSet.isAt(location) ? location : ABSENT;
    }

    final void write(int location, Column column, int element, long bits) {
        if (columnSet.put(location, column, element, bits)) markChanged(location);
    }

    final void writeWord(int location, int offset, int bits) {
        if (columnSet.putWord(location, offset, bits)) markChanged(location);
    }

    private void markChanged(int location) {
        store.pageOf(location).markChanged(columnSet.id(), Page.rowOf(location));
    }
}
