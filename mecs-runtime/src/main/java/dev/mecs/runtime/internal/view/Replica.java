package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.CommandApplier;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a view's store follow the simulation's. It changes only replicated entities and components. */
public final class Replica {
    private final Store store;
    private final CommandApplier applier;
    private final List<Interpolator> interpolators;
    private final RelationIndex[][] relations;

    public Replica(World world, List<Interpolator> interpolators) {
        store = world.store();
        applier = world.applier();
        this.interpolators = interpolators;
        relations = IntStream.range(0, store.typeRegistry().size())
                .mapToObj(store.relations()::of)
                .toArray(RelationIndex[][]::new);
    }

    /** One more than the highest index that the simulation has shown. */
    public int indexLimit() {
        return (store.entities().slotLimit() + 1) / 2;
    }

    /** Removes whichever entity has that index. */
    public void destroy(int index) {
        long entity = store.entities().aliveAt(index);
        if (entity != 0) {
            applier.destroy(entity);
        }
    }

    /** Removes the entities that the view has spawned. */
    public void destroyOwn() {
        for (int slot = 0; slot < store.entities().slotLimit(); slot++) {
            if (!store.entities().isMirrored(slot)) {
                applier.destroy(store.entities().handle(slot));
            }
        }
    }

    public boolean isAlive(long entity) {
        return store.entities().locate(entity) >= 0;
    }

    /** Makes an entity exist with just the replicated components of a spawn's frames. */
    public void put(long entity, FrameRef spawn) {
        int location = store.entities().locate(entity);
        Table before = location < 0 ? null : store.pageOf(location).table();
        if (before == null) {
            destroy((int) entity);
        }
        location = applier.mirror(entity, spawn);
        for (int i = 0; i < interpolators.size(); i++) {
            Interpolator interpolator = interpolators.get(i);
            if (before == null || !before.has(interpolator.type())) {
                interpolator.start(store.pageOf(location), Page.rowOf(location));
            }
        }
    }

    /** Sets a component of those entities with neighbouring indices that have one, from evenly spaced records. */
    public void set(int firstIndex, int count, int type, byte[] bytes, int at, int stride) {
        EntityIndex entities = store.entities();
        int done = 0;
        while (done < count) {
            int location = entities.locateIndex(firstIndex + done);
            int rows = 1;
            if (location >= 0) {
                int most = Math.min(count - done, Page.ROWS - Page.rowOf(location));
                while (rows < most && entities.locateIndex(firstIndex + done + rows) == location + rows) {
                    rows++;
                }
                setRows(location, rows, type, bytes, at + done * stride, stride);
            }
            done += rows;
        }
    }

    public void setSingleton(int type, byte[] bytes, int at) {
        setRows(Store.SINGLETONS, 1, type, bytes, at, 0);
    }

    private void setRows(int location, int rows, int type, byte[] bytes, int at, int stride) {
        Page page = store.pageOf(location);
        TableColumns columns = page.tableColumns(type);
        if (columns == null) {
            return;
        }
        int first = Page.rowOf(location);
        updateRelations(type, page, first, rows, false);
        page.initialise(columns, first, rows, bytes, at, stride);
        updateRelations(type, page, first, rows, true);
        columns.markChanged(page.tableRow(first), rows);
        store.noteEdit();
    }

    private void updateRelations(int type, Page page, int first, int rows, boolean present) {
        for (int row = first; relations[type].length > 0 && row < first + rows; row++) {
            store.relations().update(type, page, row, present);
        }
    }
}
