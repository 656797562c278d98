package dev.mecs.runtime.internal.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows changed rows for one consumer, such as a system, the checksum or a view's baseline. It is the only way to
 * hear of changes, and costs nothing once it is closed.
 *
 * <p>A cursor has entries, usually one for each table, and each entry follows some {@link DirtyRows}. A new cursor and
 * a new entry count as changed, so a consumer never misses what was there before it.
 *
 * @param <E> the entries, which hold whatever the consumer keeps for each
 */
public final class ChangeCursor<E extends ChangeCursor.Entry> implements AutoCloseable {
    private static final int NOT_CHANGED = -1;

    /** One thing that a cursor follows. This base class notes only that it changed, and not in which rows. */
    public static class Entry {
        private @Nullable ChangeCursor<?> cursor;

        // Its places among the cursor's entries, and among those that have changed.
        private int index;
        private int changedIndex = NOT_CHANGED;

        /** Where it belongs among the cursor's entries. */
        protected int order() {
            return 0;
        }

        /** Hears that a table which it follows has been dropped. */
        protected void tableGone() {}

        /** Takes it out of its cursor, and resets it. */
        protected final void remove() {
            Objects.requireNonNull(cursor).remove(this);
        }

        /** Hears which rows changed, entered, left or moved. Some may lie past their table's end. */
        protected void changed(RowSet rows) {}

        /** Forgets what it knows, because its table is gone or must be looked at afresh. */
        protected void reset() {}

        /** Remembers what is pending, for a checkpoint. */
        protected void keep() {}

        /** Makes what {@link #keep} remembered pending again. */
        protected void wakeKept() {}

        final void deliver(RowSet rows) {
            ChangeCursor<?> owner = Objects.requireNonNull(cursor);
            if (owner.ignoring) return;
            changed(rows);
            owner.markChanged(this);
        }

        final boolean belongsTo(ChangeCursor<?> other) {
            return cursor == other;
        }
    }

    private final List<E> entries = new ArrayList<>(1);
    private final Consumer<ChangeCursor<?>> detach;

    // The indices of the entries that have changed. Numbers, since storing a reference costs a GC barrier.
    private int[] changed = new int[1];
    private int changedCount;
    private boolean dirty = true;
    private boolean keptDirty;
    private boolean sorted = true;
    private boolean ignoring;

    /** {@code detach} is called on closing, and takes the cursor off all that it follows. */
    public ChangeCursor(Consumer<ChangeCursor<?>> detach) {
        this.detach = detach;
    }

    /** Adds an entry. {@link DirtyRows#follow} then connects it to what it follows. */
    public void add(E added) {
        Entry entry = added;
        if (entries.size() == changed.length) {
            changed = Arrays.copyOf(changed, changed.length * 2);
        }
        entry.cursor = this;
        entry.index = entries.size();
        sorted &= entries.isEmpty() || entries.get(entry.index - 1).order() <= entry.order();
        entries.add(added);
        markChanged(entry);
    }

    /** Both lists fill the gap with their last element, so that dropping many tables is not quadratic. */
    private void remove(Entry entry) {
        entry.reset();
        dirty = true;
        if (entry.changedIndex != NOT_CHANGED) {
            int lastChanged = changed[--changedCount];
            changed[entry.changedIndex] = lastChanged;
            ((Entry) entries.get(lastChanged)).changedIndex = entry.changedIndex;
        }
        E last = entries.remove(entries.size() - 1);
        if (last != entry) {
            entries.set(entry.index, last);
            renumber(entry.index);
            sorted = false;
        }
    }

    private void renumber(int index) {
        Entry entry = entries.get(index);
        entry.index = index;
        if (entry.changedIndex != NOT_CHANGED) changed[entry.changedIndex] = index;
    }

    private void markChanged(Entry entry) {
        dirty = true;
        if (entry.changedIndex == NOT_CHANGED) {
            entry.changedIndex = changedCount;
            changed[changedCount++] = entry.index;
        }
    }

    /** All entries, in their order. Callers do not change the list. */
    public List<E> entries() {
        if (!sorted) {
            sort();
        }
        return entries;
    }

    private void sort() {
        entries.sort(Comparator.comparingInt(Entry::order));
        for (int index = 0; index < entries.size(); index++) {
            renumber(index);
        }
        sorted = true;
    }

    /** Whether anything has changed since the last call. It spares an idle consumer a look at the entries. */
    public boolean takeDirty() {
        boolean was = dirty;
        dirty = false;
        return was;
    }

    /** Makes the next {@link #takeDirty} true, for a consumer that has work left over. */
    public void markDirty() {
        dirty = true;
    }

    /** While this is on it hears of no rows. That is for a consumer that will look at them all anyway. */
    public void ignoreChanges(boolean on) {
        ignoring = on;
    }

    /** Visits the entries that have changed since the last call. */
    public void forEachChanged(Consumer<E> action) {
        for (int i = 0; i < changedCount; i++) {
            E entry = entries.get(changed[i]);
            ((Entry) entry).changedIndex = NOT_CHANGED;
            action.accept(entry);
        }
        changedCount = 0;
    }

    /** Remembers the work that is waiting, for a consumer that has none unless the cursor is dirty. */
    public void keep() {
        keptDirty = dirty;
        for (int i = 0; dirty && i < entries.size(); i++) {
            entries.get(i).keep();
        }
    }

    /** Adds the work that was waiting at the last {@link #keep} to what is waiting now. */
    public void wakeKept() {
        dirty |= keptDirty;
        for (int i = 0; keptDirty && i < entries.size(); i++) {
            entries.get(i).wakeKept();
        }
    }

    /** Resets every entry, and counts it as changed. */
    public void reset() {
        for (E entry : entries) {
            entry.reset();
            markChanged(entry);
        }
    }

    @Override
    public void close() {
        detach.accept(this);
    }
}
