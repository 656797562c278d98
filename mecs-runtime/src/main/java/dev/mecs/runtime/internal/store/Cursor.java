package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cells of one component of a {@link Subject}, in place. */
final class Cursor implements Cells {
    private static final int ABSENT = -1;

    private final Subject subject;
    private final Place place;
    private final Term term;
    private final boolean writes;
    private final Object accessor;

    // These three describe the component in the place's table. No column fits an absent one.
    private @Nullable Segment segment;
    private int offset;
    private int size = ABSENT;

    Cursor(Subject subject, Place place, Term term) {
        this.subject = subject;
        this.place = place;
        this.term = term;
        writes = term.access().writes();
        accessor = term.access().component().accessor(this);
    }

    /** The generated reader, or writer, over these cells. */
    Object accessor() {
        return accessor;
    }

    void enter(Table table) {
        Segment found = table.find(term.layer());
        if (writes) {
            segment = found;
        }
        offset = found == null ? 0 : found.offset();
        size = found == null ? ABSENT : found.size();
    }

    void forget() {
        place.forget();
    }

    boolean isPresent() {
        return place.isCurrent() ? size != ABSENT : isPresentAfresh();
    }

    private boolean isPresentAfresh() {
        place.scope.enter(subject.call());
        try {
            return locate();
        } finally {
            place.scope.exit();
        }
    }

    private boolean reaches(Column column, int element) {
        return place.isCurrent() && Page.fits(column, element, size);
    }

    @Override
    public long get(Column column, int element) {
        return reaches(column, element)
                ? Memory.get(place.cell(offset, column, element), column.size())
                : getAfresh(column, element);
    }

    private long getAfresh(Column column, int element) {
        place.scope.enter(subject.call());
        try {
            if (!locate()) {
                throw gone();
            }
            Page.checkFits(column, element, size);
            return Memory.get(place.cell(offset, column, element), column.size());
        } finally {
            place.scope.exit();
        }
    }

    @Override
    public void put(Column column, int element, long bits) {
        if (!writes || !reaches(column, element)) {
            reachToWrite(column, element);
        }
        if (Page.write(place.cell(offset, column, element), column, bits)) {
            Objects.requireNonNull(segment).markChanged(place.tableRow());
        }
    }

    private void reachToWrite(Column column, int element) {
        if (!writes) {
            String name = term.access().component().name();
            throw new IllegalStateException(place.scope.method() + " cast a " + name + "Reader to a writer. Declare a "
                    + name + "Writer instead.");
        }
        if (!isPresent()) {
            throw gone();
        }
        Page.checkFits(column, element, size);
    }

    private boolean locate() {
        Store store = place.scope.store();
        int found = Store.SINGLETONS;
        if (!term.access().component().singleton()) {
            found = store.entities()
                    .locate(term.access().fromParent() ? store.parentOf(subject.handle()) : subject.handle());
        }
        if (found >= 0) {
            place.place(store.pageOf(found), found);
        }
        return found >= 0 && size != ABSENT;
    }

    private IllegalStateException gone() {
        Scope scope = place.scope;
        String name = term.access().component().name();
        String what = term.access().fromParent() ? " no longer has a parent with " + name : " no longer has " + name;
        return new IllegalStateException(Entity.fromBits(subject.handle())
                + (scope.store().entities().locate(subject.handle()) < 0 ? " has been destroyed" : what) + ", but "
                + scope.method() + " used its " + name
                + " accessor. Read what you need before destroying or removing it.");
    }
}
