package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.Column;
import java.util.List;

/**
 * The {@link TermCells} of a scope that can edit entities: the host's, or that of a method with an
 * {@code EntityLibrary}. After an edit an accessor's entity is looked up again, so it follows moves and can never reach
 * a row that is gone.
 */
sealed class MovingTermCells extends TermCells permits SeenQuery.Cells {
    MovingTermCells(AccessScope scope, List<Term> terms) {
        super(scope, terms);
    }

    @Override
    public int locate(int term, long stamp, long entity, int location) {
        if (scope.isCurrent(stamp)) {
            return locateFrom(term, location);
        }
        scope.enter(stamp);
        try {
            return find(term, entity);
        } finally {
            scope.exit();
        }
    }

    @Override
    public long get(int term, long stamp, long entity, int location, Column column, int element) {
        if (scope.isCurrent(stamp)) {
            return columnSets[term].get(location, column, element);
        }
        scope.enter(stamp);
        try {
            return columnSets[term].get(require(term, entity), column, element);
        } finally {
            scope.exit();
        }
    }

    @Override
    public void put(int term, long stamp, long entity, int location, Column column, int element, long bits) {
        write(term, locateToWrite(term, stamp, entity, location), column, element, bits);
    }

    @Override
    public int getWord(int term, long stamp, long entity, int page, int location, int offset) {
        return scope.isCurrent(stamp)
                ? columnSets[term].getWord(location, offset)
                : getWordAgain(term, stamp, entity, offset);
    }

    private int getWordAgain(int term, long stamp, long entity, int offset) {
        scope.enter(stamp);
        try {
            return columnSets[term].getWord(require(term, entity), offset);
        } finally {
            scope.exit();
        }
    }

    @Override
    public void putWord(int term, long stamp, long entity, int location, int offset, int bits) {
        writeWord(term, locateToWrite(term, stamp, entity, location), offset, bits);
    }

    /** Only game methods have writers, so no lock is needed once the row is found. */
    private int locateToWrite(int term, long stamp, long entity, int location) {
        marksOf(term);
        if (scope.isCurrent(stamp)) {
            return location;
        }
        scope.enter(stamp);
        return require(term, entity);
    }

    private int find(int term, long entity) {
        return locateFrom(term, store.entities().locate(entity));
    }

    private int require(int term, long entity) {
        int location = find(term, entity);
        if (location < 0) {
            String name = accesses[term].component().name();
            String what =
                    accesses[term].fromParent() ? " no longer has a parent with " + name : " no longer has " + name;
            throw new IllegalStateException(Entity.fromBits(entity)
                    + (store.entities().locate(entity) < 0 ? " has been destroyed" : what) + ", but "
                    + scope.method() + " used its " + name
                    + " accessor. Read what you need before destroying or removing it.");
        }
        return location;
    }
}
