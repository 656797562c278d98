package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.Column;

/**
 * The cells of one component of a {@link Subject}, in place.
 *
 * <p>It remembers where its row is only under the scope's present stamp, which changes when the call ends and with
 * every edit. After that it looks the entity up again, so it follows moves and can never reach a row that is gone.
 */
final class Cursor implements Cells {
    private static final long UNKNOWN = -1;

    private final Subject subject;
    private final Scope scope;
    private final Term term;
    private final Object accessor;
    private final int size;
    private long stamp = UNKNOWN;
    private long start;
    private int capacity;
    private int location;

    Cursor(Subject subject, Scope scope, Term term) {
        this.subject = subject;
        this.scope = scope;
        this.term = term;
        size = term.layer().size();
        accessor = term.access().component().accessor(this);
    }

    /** The generated reader, or writer, over these cells. */
    Object accessor() {
        return accessor;
    }

    /** Turns to a live row, and says whether it has the component. */
    boolean moveTo(Page page, int rowLocation) {
        Segment segment = page.segment(term.layer().id());
        if (segment == null) {
            forget();
            return false;
        }
        start = page.start(segment);
        capacity = page.capacity();
        location = rowLocation;
        stamp = scope.stamp();
        return true;
    }

    void forget() {
        stamp = UNKNOWN;
    }

    boolean isPresent() {
        if (scope.isCurrent(stamp)) {
            return true;
        }
        scope.enter(subject.call());
        try {
            return locate();
        } finally {
            scope.exit();
        }
    }

    @Override
    public long get(Column column, int element) {
        return scope.isCurrent(stamp) ? Memory.get(cell(column, element), column.size()) : getAfresh(column, element);
    }

    private long getAfresh(Column column, int element) {
        scope.enter(subject.call());
        try {
            if (!locate()) {
                throw gone();
            }
            return Memory.get(cell(column, element), column.size());
        } finally {
            scope.exit();
        }
    }

    @Override
    public void put(Column column, int element, long bits) {
        if (!term.access().writes()) {
            String name = term.access().component().name();
            throw new IllegalStateException(
                    scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name + "Writer instead.");
        }
        if (!isPresent()) {
            throw gone();
        }
        if (Page.write(cell(column, element), column, bits)) {
            Page page = scope.store().pageOf(location);
            page.table().segment(term.layer()).markChanged(page.tableRow(Page.rowOf(location)));
        }
    }

    private long cell(Column column, int element) {
        return Page.cell(start, capacity, size, Page.rowOf(location), column, element);
    }

    private boolean locate() {
        Store store = scope.store();
        int found = Store.SINGLETONS;
        if (!term.access().component().singleton()) {
            found = store.entities()
                    .locate(term.access().fromParent() ? store.parentOf(subject.handle()) : subject.handle());
        }
        return found >= 0 && moveTo(store.pageOf(found), found);
    }

    private IllegalStateException gone() {
        String name = term.access().component().name();
        String what = term.access().fromParent() ? " no longer has a parent with " + name : " no longer has " + name;
        return new IllegalStateException(Entity.fromBits(subject.handle())
                + (scope.store().entities().locate(subject.handle()) < 0 ? " has been destroyed" : what) + ", but "
                + scope.method() + " used its " + name
                + " accessor. Read what you need before destroying or removing it.");
    }
}
