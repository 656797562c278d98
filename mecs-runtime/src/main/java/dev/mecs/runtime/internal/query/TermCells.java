package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Parameter;
import java.util.List;

/**
 * Reads and writes components in place, for the accessors of one method's parameters or of one query's results. The
 * subclasses decide whether an accessor's location can be trusted. They are two so that the JIT sees no second path
 * where rows stay where they are, and can share the work of neighbouring accesses.
 */
public abstract sealed class TermCells extends CellSource permits FixedTermCells, MovingTermCells {
    static final int ABSENT = -1;

    final AccessScope scope;
    final Store store;

    // These go by the terms' positions, and have gaps where there is no component.
    final ColumnSet[] columnSets;
    final Parameter.Access[] accesses;

    TermCells(AccessScope scope, List<Term> terms) {
        this.scope = scope;
        store = scope.store();
        int positions = terms.isEmpty() ? 0 : terms.get(terms.size() - 1).position() + 1;
        columnSets = new ColumnSet[positions];
        accesses = new Parameter.Access[positions];
        for (Term term : terms) {
            columnSets[term.position()] = term.columnSet();
            accesses[term.position()] = term.access();
        }
    }

    public static TermCells of(AccessScope scope, List<Term> terms) {
        return scope.entitiesMove() ? new MovingTermCells(scope, terms) : new FixedTermCells(scope, terms);
    }

    /** Where a term's component is for a row that has not moved. */
    final int locateFrom(int term, int location) {
        Parameter.Access access = accesses[term];
        if (access.fromParent()) {
            return ifPresent(term, location < 0 ? ABSENT : locateParent(location));
        }
        return access.component().singleton() ? Store.SINGLETONS : ifPresent(term, location);
    }

    private int locateParent(int location) {
        ColumnSet childOf = store.childOf();
        return childOf.isAt(location)
                ? store.entities().locate(childOf.get(location, childOf.columns()[0], 0))
                : ABSENT;
    }

    final int ifPresent(int term, int location) {
        return location >= 0 && columnSets[term].isAt(location) ? location : ABSENT;
    }

    /** The columns of a term that may be written. */
    final ColumnSet writable(int term) {
        if (!accesses[term].writes()) {
            throw castToWriter(term);
        }
        return columnSets[term];
    }

    private IllegalStateException castToWriter(int term) {
        String name = accesses[term].component().name();
        return new IllegalStateException(
                scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
    }

    final void write(ColumnSet columnSet, int location, Column column, int element, long bits) {
        if (columnSet.put(location, column, element, bits)) markChanged(columnSet, location);
    }

    final void writeWord(ColumnSet columnSet, int location, int offset, int bits) {
        if (columnSet.putWord(location, offset, bits)) markChanged(columnSet, location);
    }

    private void markChanged(ColumnSet columnSet, int location) {
        store.pageOf(location).markChanged(columnSet.id(), Page.rowOf(location));
    }
}
