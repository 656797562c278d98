package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;

/**
 * The {@link TermCells} of a scope that can edit entities: the host's, or that of a method with an
 * {@code EntityLibrary}. After an edit an accessor's entity is looked up again, so it follows moves and can never reach
 * a row that is gone.
 */
final class MovingTermCells extends TermCells {
    MovingTermCells(AccessScope scope, Term term) {
        super(scope, term);
    }

    @Override
    public int locate(long stamp, long entity, int location) {
        if (scope.isCurrent(stamp)) {
            return super.locate(stamp, entity, location);
        }
        scope.enter(stamp);
        try {
            return find(entity);
        } finally {
            scope.exit();
        }
    }

    @Override
    public long get(long stamp, long entity, int location, Column column, int element) {
        return scope.isCurrent(stamp)
                ? columnSet.get(location, column, element)
                : getAgain(stamp, entity, column, element);
    }

    private long getAgain(long stamp, long entity, Column column, int element) {
        scope.enter(stamp);
        try {
            return columnSet.get(require(entity), column, element);
        } finally {
            scope.exit();
        }
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        checkWrites();
        write(scope.isCurrent(stamp) ? location : locateToWrite(stamp, entity), column, element, bits);
    }

    @Override
    public int getWord(long stamp, long entity, int location, int offset) {
        return scope.isCurrent(stamp) ? columnSet.getWord(location, offset) : getWordAgain(stamp, entity, offset);
    }

    private int getWordAgain(long stamp, long entity, int offset) {
        scope.enter(stamp);
        try {
            return columnSet.getWord(require(entity), offset);
        } finally {
            scope.exit();
        }
    }

    @Override
    public void putWord(long stamp, long entity, int location, int offset, int bits) {
        checkWrites();
        writeWord(scope.isCurrent(stamp) ? location : locateToWrite(stamp, entity), offset, bits);
    }

    /** Only game methods have writers, so no lock is needed once the row is found. */
    private int locateToWrite(long stamp, long entity) {
        scope.enter(stamp);
        return require(entity);
    }

    private int find(long entity) {
        return singleton
                ? Store.SINGLETONS
                : ifPresent(store.entities().locate(fromParent ? store.parentOf(entity) : entity));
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
