package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.Archetype;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a spawn that has children, whole or not at all. It first goes over the tree to check its links and to add up
 * what it needs, and then makes each entity as a plain spawn would: a parent before its children, depth first.
 */
final class TreeSpawner {
    private final Store store;
    private final CommandApplier applier;
    private final SpawnBatch batch;
    private final SpaceCheck space;
    private final FrameRef frame = new FrameRef();

    // One entity of the tree at a time, as a spawn without children.
    private final FrameBuffer single = new FrameBuffer();
    private final FrameRef singleRef = new FrameRef();

    // Of the tree that was read: where it lies, how many of its entities go into each table, and which toggled
    // components any of those has.
    private FrameBuffer frames = single;
    private int start;
    private int lastFrame;
    private final List<Archetype> archetypes = new ArrayList<>();
    private int[] rows = {};
    private final List<BitSet> toggled = new ArrayList<>();
    private int entities;
    private int next;

    /** The batch is the one that the applier reads into. */
    TreeSpawner(Store store, CommandApplier applier, SpawnBatch batch, SpaceCheck space) {
        this.space = space;
        this.store = store;
        this.applier = applier;
        this.batch = batch;
    }

    /** Applies a queued spawn unless a link is dead, and leaves {@code root} on the tree's last frame. */
    boolean apply(FrameRef root) {
        boolean allowed = read(root) == null;
        if (allowed) {
            reserve(1);
            spawn();
        }
        root.at(frames, lastFrame);
        return allowed;
    }

    /** Reads a tree for the calls below. Returns the first of its components that refers to a dead entity, if any. */
    @Nullable
    FrameRef read(FrameRef root) {
        frames = root.buffer();
        start = root.position();
        next = start;
        archetypes.clear();
        entities = 0;
        int refused = -1;
        for (int left = 1; left > 0; entities++) {
            left += frame.at(frames, next).children() - 1;
            FrameRef deadLink = applier.read(frame);
            if (deadLink != null && refused < 0) refused = deadLink.position();
            lastFrame = batch.lastFrame(1);
            next += batch.length();
            if (entities > 0) batch.addTableType(store.childOf().type());
            count(batch.tableTypes(), batch.tableTypeCount());
        }
        return refused < 0 ? null : frame.at(frames, refused);
    }

    private void count(int[] types, int typeCount) {
        int index = 0;
        while (index < archetypes.size() && !archetypes.get(index).is(types, typeCount)) {
            index++;
        }
        if (index == archetypes.size()) {
            archetypes.add(store.peekArchetype(types, typeCount));
            if (index == rows.length) rows = Arrays.copyOf(rows, index * 2 + 4);
            rows[index] = 0;
            if (index == toggled.size()) toggled.add(new BitSet());
            toggled.get(index).clear();
        }
        rows[index]++;
        for (int part = 0; part < batch.count(); part++) {
            int type = batch.types()[part];
            if (store.columnSets().values(type).isToggled()) toggled.get(index).set(type);
        }
    }

    /** Refuses unless that many of the tree that was read fit. It makes no table. */
    void reserve(int copies) {
        int total = (int) Math.min(Integer.MAX_VALUE, (long) entities * copies);
        store.entities().checkSpace(total);
        long bytes = growth(copies);
        if (bytes > 0 && !store.arena().hasSpace(bytes)) {
            space.refuseUnlessSparePagesHelp(() -> growth(copies));
        }
        store.entities().reserve(total);
    }

    private long growth(int copies) {
        long bytes = 0;
        for (int i = 0; i < archetypes.size(); i++) {
            long more = (long) rows[i] * copies;
            bytes += archetypes.get(i).growthFor(more, store.columnSets());
            BitSet types = toggled.get(i);
            for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
                bytes += archetypes.get(i).toggledGrowthFor(more, type, store.columnSets());
            }
        }
        return bytes;
    }

    /** Makes one of the tree that was read and reserved, and gives its root. */
    long spawn() {
        // The whole tree has been found to fit, and no single entity of it may be refused.
        store.arena().allowOverLimit(true);
        try {
            next = start;
            return spawnNext(0);
        } finally {
            store.arena().allowOverLimit(false);
        }
    }

    private long spawnNext(long parent) {
        int children = frame.at(frames, next).children();
        long count = frame.operand();
        int from = frame.end();
        for (long i = 0; i < count; i++) {
            frame.next();
        }
        int root = next;
        next = frame.end();
        batch.moveTo(parent == 0 ? frame.at(frames, root) : withParent(count, from, parent));
        Table table = applier.spawn(1, 0);
        long entity = store.entityAt(table, table.size() - 1);
        for (int i = 0; i < children; i++) {
            spawnNext(entity);
        }
        return entity;
    }

    /** A spawn of the components that lie before {@link #next}, and of a {@code ChildOf}. */
    private FrameRef withParent(long count, int from, long parent) {
        ColumnSet childOf = store.childOf();
        single.clear();
        singleRef.append(single, FrameKind.SPAWN, 0, 0, count + 1, 0);
        single.append(frames, from, next);
        singleRef
                .append(single, FrameKind.COMPONENT, 0, childOf.type(), 0, childOf.size())
                .put(childOf.columns()[0], 0, parent);
        return singleRef.at(single, 0);
    }
}
