package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.storage.Archetype;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import java.util.function.LongSupplier;

/**
 * Refuses a spawn or a move whose toggled components would pass the memory limit. Their blocks belong to pages, and a
 * page may belong to a table that the command has yet to make. So all that it needs is added up before any is taken.
 */
final class SpaceCheck {
    private final Store store;

    SpaceCheck(Store store) {
        this.store = store;
    }

    /** For that many of the spawn that a batch holds. */
    void forSpawn(SpawnBatch batch, int count) {
        Archetype target = store.peekArchetype(batch.tableTypes(), batch.tableTypeCount());
        long bytes = spawnGrowth(batch, count, target);
        if (bytes > 0 && !store.arena().hasSpace(bytes)) {
            refuseUnlessSparePagesHelp(() -> spawnGrowth(batch, count, target));
        }
    }

    private long spawnGrowth(SpawnBatch batch, int count, Archetype target) {
        ColumnSets columnSets = store.columnSets();
        long bytes = target.growthFor(count, columnSets);
        for (int part = 0; part < batch.count(); part++) {
            int type = batch.types()[part];
            if (columnSets.values(type).isToggled()) bytes += target.toggledGrowthFor(count, type, columnSets);
        }
        return bytes;
    }

    /** For moving a row to the table of another archetype. */
    void forMove(Page from, int row, Archetype target) {
        long toggled = target.toggledGrowthForMove(from, row);
        if (toggled > 0) {
            // Each table keeps one spare page, so the sum holds after the others are freed.
            long bytes = toggled + target.growthFor(1, store.columnSets());
            if (!store.arena().hasSpace(bytes)) refuseUnlessSparePagesHelp(() -> bytes);
        }
    }

    /** For a growth that does not fit as things are. Freeing its own tables' spare pages may raise it. */
    void refuseUnlessSparePagesHelp(LongSupplier growth) {
        store.freeSparePages();
        store.arena().checkSpace(growth.getAsLong());
    }
}
