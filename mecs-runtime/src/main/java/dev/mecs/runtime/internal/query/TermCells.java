package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.LocationMarks;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes components in place, for the accessors of one method's parameters or of one query's results. The
 * subclasses decide whether an accessor's location can be trusted. They are two so that the JIT sees no second path
 * where rows stay where they are, and can share the work of neighbouring accesses.
 */
public abstract sealed class TermCells extends CellSource permits FixedTermCells, MovingTermCells {
    static final int ABSENT = -1;

    final AccessScope scope;
    final Store store;
    final List<Term> terms;

    // These go by the terms' positions, and have gaps where there is no component.
    final ColumnSet[] columnSets;
    final Parameter.Access[] accesses;
    private final @Nullable LocationMarks[] writers;

    TermCells(AccessScope scope, List<Term> terms) {
        this.scope = scope;
        store = scope.store();
        this.terms = terms;
        int positions = terms.isEmpty() ? 0 : terms.get(terms.size() - 1).position() + 1;
        columnSets = new ColumnSet[positions];
        accesses = new Parameter.Access[positions];
        writers = new LocationMarks[positions];
        for (Term term : terms) {
            writers[term.position()] = term.access().writes() ? term.columnSet().directWrites(store) : null;
            columnSets[term.position()] = term.columnSet();
            accesses[term.position()] = term.access();
            if (term.access().writes()) scope.noteWriter(term.columnSet());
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

    /** Where a term's changes are marked. It throws if the term is only read. */
    final LocationMarks marksOf(int term) {
        LocationMarks marks = writers[term];
        if (marks == null) {
            throw castToWriter(term);
        }
        return marks;
    }

    private IllegalStateException castToWriter(int term) {
        String name = accesses[term].component().name();
        return new IllegalStateException(
                scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
    }

    final void write(int term, int location, Column column, int element, long bits) {
        LocationMarks marks = marksOf(term);
        if (columnSets[term].put(location, column, element, bits)) marks.add(location);
    }

    final void writeWord(int term, int location, int offset, int bits) {
        LocationMarks marks = marksOf(term);
        if (columnSets[term].putWord(location, offset, bits)) marks.add(location);
    }
}
