package dev.mecs.runtime.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an object for each part of the store, and says which parts have changed. A part is one table's handles, or its
 * values of one component. All start changed.
 *
 * @param <P> what is kept
 */
public final class Parts<P extends Parts.Part> {
    /** One part. */
    public abstract static class Part {
        protected final Table table;

        /** The values, or null for the handles. */
        protected final @Nullable Segment segment;

        protected Part(Table table, @Nullable Segment segment) {
            this.table = table;
            this.segment = segment;
        }

        /** Hears which rows changed, entered, left or moved. Some may lie past the table's end. */
        protected void changed(RowSet rows) {}

        /** Forgets what it knows of the table, which is gone or must be looked at afresh. */
        protected abstract void reset();
    }

    /** Makes the object for a part. */
    public interface Factory<P> {
        P create(Table table, @Nullable Segment segment);
    }

    private final class Entry implements Watcher {
        final P part;
        boolean listed;

        Entry(P part) {
            this.part = part;
        }

        @Override
        public void changed(RowSet rows) {
            part.changed(rows);
            list();
        }

        void list() {
            if (!listed) {
                listed = true;
                changed.add(this);
            }
        }
    }

    private final Store store;
    private final TableListener listener;
    private final List<Entry> all = new ArrayList<>();
    private final List<Entry> changed = new ArrayList<>();

    public Parts(Store store, Factory<P> factory) {
        this.store = store;
        listener = new TableListener() {
            @Override
            public void added(Table table) {
                add(factory.create(table, null));
                for (int type : table.types()) {
                    add(factory.create(table, table.segment(store.layers().values(type))));
                }
            }

            @Override
            public void keptOnly(int count) {
                changed.removeIf(entry -> entry.part.table.number() >= count);
                while (all.get(all.size() - 1).part.table.number() >= count) {
                    all.remove(all.size() - 1).part.reset();
                }
            }
        };
        try {
            store.listen(listener);
        } catch (OutOfMemoryError full) {
            close();
            throw full;
        }
    }

    private void add(P part) {
        Entry entry = new Entry(part);
        all.add(entry);
        entry.list();
        part.table.structure().watch(entry);
        if (part.segment != null) {
            part.segment.changes().watch(entry);
        }
    }

    /** Visits the parts that have changed since the last call. */
    public void drain(Consumer<P> action) {
        store.publish();
        for (int i = 0; i < changed.size(); i++) {
            Entry entry = changed.get(i);
            entry.listed = false;
            action.accept(entry.part);
        }
        changed.clear();
    }

    /** Resets every part, and counts it as changed. */
    public void reset() {
        for (Entry entry : all) {
            entry.part.reset();
            entry.list();
        }
    }

    /** Stops watching, so that changes cost nothing more. */
    public void close() {
        store.stopListening(listener);
        for (Entry entry : all) {
            entry.part.table.structure().unwatch(entry);
            if (entry.part.segment != null) {
                entry.part.segment.changes().unwatch(entry);
            }
        }
    }
}
