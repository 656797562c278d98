package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.Arrays;

/**
 * Makes the view's own entities that stand in for predicted spawns, and gives a guess the handle that its spawn turns
 * out to have. The row stays and only its handle changes, so it keeps its view components, and observers have nothing
 * to hear.
 */
public final class ProvisionalEntities {
    private final World view;
    private final Store store;
    private final FrameBuffer empty = new FrameBuffer();
    private final FrameRef frame = new FrameRef();
    private final LongList holders = new LongList();

    public ProvisionalEntities(World view) {
        this.view = view;
        store = view.store();
        frame.append(empty, FrameKind.SPAWN, 0, 0, 0, 0);
    }

    /** A new entity of the view's own, with no components. */
    public long create() {
        return view.applier().spawnOne(frame.at(empty, 0));
    }

    /**
     * Gives a row a handle of the simulation's. An entity that has that handle is deleted, and observers must not have
     * seen it.
     */
    public void rename(long provisional, long entity) {
        int replaced = store.entities().locate(entity);
        if (replaced >= 0) view.applier().delete(entity, replaced, RemovalCause.DESTROYED);
        int location = store.entities().locate(provisional);
        Page page = store.pageOf(location);
        int row = Page.rowOf(location);
        long[] deadlines = new long[store.typeRegistry().size()];
        for (int type = 0; type < deadlines.length; type++) {
            if (!has(type, location)) continue;
            deadlines[type] = view.timers().deadline(store.entities().slotOf(provisional), type);
            view.timers().cancel(provisional, type);
            store.relations().update(type, page, row, false);
        }
        long[][] links = unlinkHolders(provisional);
        store.entities().rename(page, row, entity);
        store.markEntered(page.table(), page.tableRow(row));
        for (int type = 0; type < deadlines.length; type++) {
            if (!has(type, location)) continue;
            store.relations().update(type, page, row, true);
            view.applier().setDeadline(entity, type, deadlines[type]);
        }
        relinkHolders(links, provisional, entity);
    }

    private boolean has(int type, int location) {
        return store.typeRegistry().factory(type) instanceof ComponentFactory<?>
                && store.columnSets().values(type).isAt(location);
    }

    /**
     * Takes the view's own links to an entity out of their indexes, and gives their holders by type. Deltas set all
     * others.
     */
    private long[][] unlinkHolders(long target) {
        long[][] byType = new long[store.typeRegistry().size()][];
        for (int type = 0; type < byType.length; type++) {
            holders.clear();
            store.relations().collectHolders(type, target, holders);
            boolean replicated = store.typeRegistry().isReplicated(type);
            byType[type] = Arrays.stream(holders.toArray())
                    .filter(holder -> !replicated || (int) holder < 0)
                    .distinct()
                    .toArray();
            for (long holder : byType[type]) {
                int location = store.entities().locate(holder);
                store.relations().update(type, store.pageOf(location), Page.rowOf(location), false);
            }
        }
        return byType;
    }

    private void relinkHolders(long[][] byType, long from, long to) {
        for (int type = 0; type < byType.length; type++) {
            for (long holder : byType[type]) {
                int location = store.entities().locate(holder);
                for (RelationIndex link : store.relations().of(type)) {
                    if (link.columnSet().get(location, link.column(), 0) == from) {
                        link.columnSet().put(location, link.column(), 0, to);
                    }
                }
                store.relations().update(type, store.pageOf(location), Page.rowOf(location), true);
                store.pageOf(location).markChanged(type, Page.rowOf(location));
                store.noteEdit();
            }
        }
    }
}
