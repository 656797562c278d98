package dev.mecs.runtime.internal.tracking;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.storage.TableListener;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens a {@link ChangeCursor} on a store. The cursor follows the tables that there are and those that come later, and
 * hears of a change when the store publishes it.
 *
 * <p>A cursor from {@link #ofAnyChange} or {@link #ofRows} holds work that the game has yet to do, so a checkpoint
 * keeps what is pending in it. The others only mirror the state, and to them going back is a change like any other.
 */
public final class ChangeCursors {
    /**
     * What a cursor follows in the tables that match a filter.
     *
     * @param rows whether it hears of rows that enter, leave, move, or gain or lose a toggled component
     * @param columnSets the columns whose changed values it hears of
     */
    public record Interest(TableFilter filter, boolean rows, List<ColumnSet> columnSets) {
        /** The rows, and their values in these columns. */
        public Interest(TableFilter filter, List<ColumnSet> columnSets) {
            this(filter, true, columnSets);
        }

        private void follow(Table table, ChangeCursor.Entry entry) {
            if (rows) table.structure().follow(entry);
            for (ColumnSet columnSet : columnSets) {
                TableColumns tableColumns = table.find(columnSet);
                if (tableColumns != null) tableColumns.follow(entry);
            }
        }
    }

    private ChangeCursors() {}

    /** A cursor that says only whether any of these has changed. */
    public static ChangeCursor<ChangeCursor.Entry> ofAnyChange(Store store, List<Interest> interests) {
        ChangeCursor.Entry only = new ChangeCursor.Entry();
        Listener<ChangeCursor.Entry> listener = new Listener<>(store) {
            @Override
            public void added(Table table) {
                for (Interest interest : interests) {
                    if (interest.filter.matches(table)) interest.follow(table, only);
                }
            }
        };
        listener.add(only);
        return listener.openForWork();
    }

    /** A cursor with an entry for each matching table, in the tables' order. */
    public static ChangeCursor<PendingRows> ofRows(Store store, Interest interest) {
        // Every game starts through here, so it does without the lambda that mirroring takes.
        return new Listener<PendingRows>(store) {
            @Override
            public void added(Table table) {
                if (interest.filter.matches(table)) interest.follow(table, add(new PendingRows(table)));
            }
        }.openForWork();
    }

    /** Like {@link #ofRows}, with entries of the caller's own, for something that only mirrors the state. */
    public static <E extends PendingRows> ChangeCursor<E> mirroring(
            Store store, Interest interest, Function<Table, E> factory) {
        return new Listener<E>(store) {
            @Override
            public void added(Table table) {
                if (interest.filter.matches(table)) interest.follow(table, add(factory.apply(table)));
            }
        }.open();
    }

    /**
     * A cursor on the whole state. Each table has an entry for its entities' handles, for which the factory gets null,
     * and then one for each component's values. That includes every toggled component, whichever rows have it.
     */
    public static <E extends PendingRows> ChangeCursor<E> ofEverything(
            Store store, BiFunction<Table, @Nullable TableColumns, E> factory) {
        return new Listener<E>(store) {
            @Override
            public void added(Table table) {
                table.structure().follow(add(factory.apply(table, null)));
                for (TableColumns columns : table.allTableColumns()) {
                    if (columns.columnSet().holdsValues()) {
                        E entry = add(factory.apply(table, columns));
                        table.structure().follow(entry);
                        columns.follow(entry);
                    }
                }
            }
        }.open();
    }

    /** Connects a cursor to each table as it is made. */
    private abstract static class Listener<E extends ChangeCursor.Entry>
            implements TableListener, Consumer<ChangeCursor<?>> {
        final ChangeCursor<E> cursor = new ChangeCursor<>(this);
        private final Store store;

        Listener(Store store) {
            this.store = store;
        }

        final E add(E entry) {
            cursor.add(entry);
            return entry;
        }

        final ChangeCursor<E> open() {
            try {
                store.listen(this);
            } catch (OutOfMemoryError full) {
                cursor.close();
                throw full;
            }
            return cursor;
        }

        final ChangeCursor<E> openForWork() {
            store.workCursors().add(cursor);
            return open();
        }

        /** Takes the cursor off all that it follows. */
        @Override
        public final void accept(ChangeCursor<?> closed) {
            store.workCursors().remove(closed);
            store.stopListening(this);
            for (int i = 0; i < store.tables().size(); i++) {
                store.tables().get(i).unfollow(closed);
            }
        }
    }
}
