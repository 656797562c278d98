package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.DeltaWriter;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Applies what a {@link DeltaWriter} wrote to a view's store. */
final class DeltaReader {
    private final TypeRegistry registry;
    private final Replica replica;
    private final int gameRecords;
    private final FrameBuffer components = new FrameBuffer();
    private final FrameBuffer spawn = new FrameBuffer();
    private final BitSet skipped = new BitSet();
    private final FrameRef frame = new FrameRef();
    private final @Nullable DeltaCheck check;

    /** Unless deltas are trusted, their values are checked as well as their structure. */
    DeltaReader(TypeRegistry registry, Replica replica, int gameRecords, boolean trusted) {
        this.registry = registry;
        this.replica = replica;
        this.gameRecords = gameRecords;
        check = trusted ? null : new DeltaCheck(registry.schemaCodec());
    }

    /** Removes the replicated entities from an index up to another, of those that are chosen. */
    void destroyBetween(int from, int to, IntPredicate chosen) {
        for (int index = from; index < Math.min(to, replica.indexLimit()); index++) {
            if (chosen.test(index)) replica.destroy(index);
        }
    }

    /** Applies all the values, and the whole entities that have the chosen indices. */
    void applyBody(ByteReader in, DeltaKind kind, IntPredicate chosen) {
        applyEntities(in, kind, chosen);
        for (int type = nextType(in); type >= 0; type = nextType(in)) {
            applyValues(in, type);
        }
        in.requireEnd();
    }

    void applyEntities(ByteReader in, DeltaKind kind, IntPredicate chosen) {
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            if (kind != DeltaKind.CHANGES) {
                destroyBetween(index + 1, index + step, chosen);
            }
            index += step;
            if (chosen.test(index)) applyEntity(in, index);
            else skimEntity(in, skipped);
        }
        if (kind != DeltaKind.CHANGES) {
            destroyBetween(index + 1, Integer.MAX_VALUE, chosen);
        }
    }

    /** Passes over a whole entity. It gives the generation, and leaves the types of its components in the set. */
    int skimEntity(ByteReader in, BitSet types) {
        types.clear();
        int generation = in.upTo(Integer.MAX_VALUE);
        for (int type = generation == 0 ? -1 : nextType(in); type >= 0; type = nextType(in)) {
            types.set(type);
            in.take(component(type).size());
        }
        return generation;
    }

    /** Reads the index with which a message's recipient starts. */
    int readIndex(ByteReader in) {
        int index = in.upTo(EntityIndex.MAX_ENTITIES - 1);
        if (check != null) {
            DeltaCheck.index(index);
        }
        return index;
    }

    void applyEntity(ByteReader in, int index) {
        int generation = in.upTo(Integer.MAX_VALUE);
        if (generation == 0) {
            replica.destroy(index);
            return;
        }
        if (check != null) {
            DeltaCheck.index(index);
        }
        components.clear();
        int count = 0;
        int last = -1;
        for (int type = nextType(in); type >= 0; type = nextType(in), count++) {
            ComponentFactory<?> component = component(type);
            ByteReader.require(type > last && !component.singleton(), "An entity's components are out of order.");
            last = type;
            frame.append(components, FrameKind.COMPONENT, 0, type, 0, component.size());
            in.copyTo(components.array(), frame.end() - component.size(), component.size());
            check(type, components.array(), frame.end() - component.size(), 1);
        }
        spawn.clear();
        frame.append(spawn, FrameKind.SPAWN, 0, 0, count, 0);
        spawn.append(components);
        replica.put((long) generation << 32 | index, frame.at(spawn, 0));
    }

    private void applyValues(ByteReader in, int type) {
        ComponentFactory<?> component = component(type);
        int size = component.size();
        if (component.singleton()) {
            int at = in.take(size);
            check(type, in.array(), at, 1);
            replica.setSingleton(type, in.array(), at);
            return;
        }
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            index += step;
            int at = in.take(size);
            // Steps of one are the rule, and such a run is applied column by column.
            int count = 1;
            int most = Math.min(Math.min(Page.ROWS, in.remaining() / (size + 1) + 1), EntityIndex.MAX_ENTITIES - index);
            byte[] bytes = in.array();
            for (int next = at + size; count < most && bytes[next] == 1; next += size + 1) {
                count++;
            }
            in.take((count - 1) * (size + 1));
            check(type, bytes, at, count);
            replica.set(index, count, type, bytes, at, size + 1);
            index += count - 1;
        }
    }

    private void check(int type, byte[] bytes, int at, int count) {
        for (int i = 0; check != null && i < count; i++) {
            ComponentFactory<?> component = component(type);
            check.record(type, component, bytes, at + i * (component.size() + 1));
        }
    }

    static int nextStep(ByteReader in, int index) {
        return in.upTo(EntityIndex.MAX_ENTITIES - 1 - index);
    }

    private int nextType(ByteReader in) {
        return in.upTo(gameRecords) - 1;
    }

    private ComponentFactory<?> component(int type) {
        if (registry.factory(type) instanceof ComponentFactory<?> component && registry.isReplicated(type)) {
            return component;
        }
        throw new IllegalArgumentException("A delta holds a message or a view component.");
    }
}
