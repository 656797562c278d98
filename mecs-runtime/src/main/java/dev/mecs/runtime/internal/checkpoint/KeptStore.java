package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.ChangeCursors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A heap copy of a simulation's store at the checkpoint. The two differ only in the rows that are pending in its
 * cursor, and in the tables that have been dropped since. Keeping copies those one way, and going back the other.
 */
final class KeptStore implements AutoCloseable {
    private final Store store;
    private final EntityIndex.Kept index;
    // By the archetype's number.
    private final Map<Integer, KeptTable> tables = new HashMap<>();
    private final RowSet dropped = new RowSet();
    private final ChangeCursor<TableChanges> cursor;
    private final List<TableChanges> changed = new ArrayList<>();
    private final Consumer<TableChanges> list = this::list;
    private final int[] rows = new int[Page.ROWS];
    private int archetypeCount;

    KeptStore(Store store) {
        this.store = store;
        index = store.entities().new Kept();
        cursor = ChangeCursors.ofEverything(store, this::follow);
    }

    private TableChanges follow(Table table, @Nullable TableColumns columns) {
        KeptTable kept = tables.computeIfAbsent(table.number(), number -> new KeptTable());
        return columns == null
                ? new EntityChanges(store, table, kept, index, dropped)
                : new ValueChanges(store, table, columns, kept);
    }

    /** Adds what the store has changed to {@link #changed}. */
    private void listChanges() {
        store.publish();
        cursor.forEachChanged(list);
    }

    private void list(TableChanges changes) {
        if (!changes.listed) {
            changes.listed = true;
            changed.add(changes);
        }
    }

    void keep() {
        listChanges();
        long growth = 0;
        for (int i = 0; i < changed.size(); i++) {
            growth += changed.get(i).growth();
        }
        // Twice the size, since a snapshot needs as much, and saving matters more.
        Heap.checkSpace(2 * growth, Checkpoint.NAME);
        index.keepFree();
        for (int i = 0; i < changed.size(); i++) {
            changed.get(i).keepRows(rows);
        }
        for (RelationIndex relation : store.relations().all()) {
            relation.keep();
        }
        archetypeCount = store.archetypes().size();
        forgetChanges();
        forgetDroppedTables();
    }

    /** After a failure, rows may have changed that were never marked, and the entity index may be half updated. */
    void goBack(boolean afterFailure) {
        goBackInIndex(afterFailure || index.missesSlots());
        // Until the last table has shrunk, the old and the new rows together may be over the limit.
        store.arena().allowOverLimit(true);
        try {
            goBackInSizes();
        } finally {
            store.arena().allowOverLimit(false);
        }
        listChanges();
        for (int i = 0; i < changed.size(); i++) {
            changed.get(i).goBack(rows);
        }
        for (RelationIndex relation : store.relations().all()) {
            relation.goBack();
        }
        store.noteEdit();
        listChanges();
        forgetChanges();
        store.keepFirstArchetypes(archetypeCount);
        forgetDroppedTables();
    }

    private void goBackInIndex(boolean everySlot) {
        if (everySlot) {
            store.publishEverything();
            listChanges();
            index.goBackAll();
            return;
        }
        listChanges();
        index.goBackFree();
        for (int i = 0; i < changed.size(); i++) {
            if (changed.get(i) instanceof EntityChanges entities) entities.goBackInIndex();
        }
    }

    private void goBackInSizes() {
        for (int i = 0; i < changed.size(); i++) {
            if (changed.get(i) instanceof EntityChanges entities) entities.goBackInSize();
        }
        for (int number = dropped.next(0); number >= 0; number = dropped.next(number + 1)) {
            KeptTable kept = tables.get(number);
            if (kept != null && kept.size > 0) {
                store.setRowCount(store.archetypes().get(number), kept.size);
            }
        }
    }

    private void forgetChanges() {
        for (int i = 0; i < changed.size(); i++) {
            changed.get(i).pending().clear();
            changed.get(i).listed = false;
        }
        changed.clear();
    }

    private void forgetDroppedTables() {
        for (int number = dropped.next(0); number >= 0; number = dropped.next(number + 1)) {
            if (Table.search(store.tables(), number) < 0) tables.remove(number);
        }
        dropped.clear();
    }

    @Override
    public void close() {
        cursor.close();
        for (RelationIndex relation : store.relations().all()) {
            relation.dropKept();
        }
    }
}
