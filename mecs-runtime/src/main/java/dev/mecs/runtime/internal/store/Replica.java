package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.Packet;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a view's store follow the simulation's. It changes only replicated entities and components. */
public final class Replica {
    private final Store store;
    private final Editor editor;
    private final List<Blend> blends;
    private final LinkIndex[][] links;

    public Replica(World world, List<Blend> blends) {
        store = world.store();
        editor = world.editor();
        this.blends = blends;
        links = IntStream.range(0, store.catalog().size())
                .mapToObj(editor.relations()::of)
                .toArray(LinkIndex[][]::new);
    }

    /** One more than the highest index that the simulation has shown. */
    public int indexLimit() {
        return (store.entities().slotLimit() + 1) / 2;
    }

    /** Removes whichever entity has that index. */
    public void destroy(int index) {
        long entity = store.entities().aliveAt(index);
        if (entity != 0) {
            editor.destroy(entity);
        }
    }

    /** Removes the entities that the view has spawned. */
    public void destroyOwn() {
        for (int slot = 0; slot < store.entities().slotLimit(); slot++) {
            if (!store.entities().isMirrored(slot)) {
                editor.destroy(store.entities().handle(slot));
            }
        }
    }

    public boolean isAlive(long entity) {
        return store.entities().locate(entity) >= 0;
    }

    /** Makes an entity exist with just the replicated components of a spawn's frames. */
    public void put(long entity, Packet spawn) {
        int location = store.entities().locate(entity);
        Table before = location < 0 ? null : store.pageOf(location).table();
        if (before == null) {
            destroy((int) entity);
        }
        location = editor.mirror(entity, spawn);
        for (int i = 0; i < blends.size(); i++) {
            Blend blend = blends.get(i);
            if (before == null || !before.has(blend.type())) {
                blend.start(store.pageOf(location), Page.rowOf(location));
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
        Segment segment = page.segment(type);
        if (segment == null) {
            return;
        }
        int first = Page.rowOf(location);
        link(type, page, first, rows, false);
        page.initialise(segment, first, rows, bytes, at, stride);
        link(type, page, first, rows, true);
        segment.markChanged(page.tableRow(first), rows);
        store.noteEdit();
    }

    private void link(int type, Page page, int first, int rows, boolean linked) {
        for (int row = first; links[type].length > 0 && row < first + rows; row++) {
            editor.relations().update(type, page, row, linked);
        }
    }
}
