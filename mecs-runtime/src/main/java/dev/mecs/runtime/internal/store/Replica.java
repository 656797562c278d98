package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.LittleEndian;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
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

    /** Sets a component of the entity with that index, if it has one, from a record in an array. */
    public void set(int index, int type, byte[] bytes, int at) {
        int location = store.entities().locateIndex(index);
        if (location >= 0) {
            setAt(location, type, bytes, at);
        }
    }

    public void setSingleton(int type, byte[] bytes, int at) {
        setAt(Store.SINGLETONS, type, bytes, at);
    }

    private void setAt(int location, int type, byte[] bytes, int at) {
        Page page = store.pageOf(location);
        Segment segment = page.segment(type);
        if (segment == null) {
            return;
        }
        int row = Page.rowOf(location);
        boolean linked = links[type].length > 0;
        if (linked) {
            editor.relations().update(type, page, row, false);
        }
        for (Column column : segment.layer().columns()) {
            long cell = page.address(segment, column, row);
            int from = at + column.offset();
            for (int done = 0; done < column.width(); done += column.size()) {
                Memory.put(cell + done, column.size(), LittleEndian.get(bytes, from + done, column.size()));
            }
        }
        if (linked) {
            editor.relations().update(type, page, row, true);
        }
        segment.markChanged(page.tableRow(row));
        store.noteEdit();
    }
}
