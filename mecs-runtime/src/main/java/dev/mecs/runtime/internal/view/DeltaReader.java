package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.EntityIndex;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.Replica;
import dev.mecs.runtime.spi.ComponentFactory;

/** Applies what a {@link DeltaWriter} wrote to a view's store. */
final class DeltaReader {
    private final Catalog catalog;
    private final Replica replica;
    private final int gameRecords;
    private final FrameBuffer components = new FrameBuffer();
    private final FrameBuffer spawn = new FrameBuffer();
    private final Packet packet = new Packet();
    private DeltaKind kind = DeltaKind.CHANGES;
    private long tick;
    private float speed = 1;

    DeltaReader(Catalog catalog, Replica replica, int gameRecords) {
        this.catalog = catalog;
        this.replica = replica;
        this.gameRecords = gameRecords;
    }

    void readHeader(ByteReader in) {
        int first = (int) in.fixed(1) & 0xFF;
        ByteReader.require((first & ~DeltaKind.PACED) < DeltaKind.BY_CODE.length, "A delta is of an unknown kind.");
        kind = DeltaKind.BY_CODE[first & ~DeltaKind.PACED];
        tick = in.varint();
        speed = (first & DeltaKind.PACED) == 0 ? 1 : Float.intBitsToFloat((int) in.fixed(Float.BYTES));
    }

    DeltaKind kind() {
        return kind;
    }

    long tick() {
        return tick;
    }

    float speed() {
        return speed;
    }

    /** Removes the replicated entities from an index up to another. */
    void destroyBetween(int from, int to) {
        for (int index = from; index < Math.min(to, replica.indexLimit()); index++) {
            replica.destroy(index);
        }
    }

    void applyBody(ByteReader in) {
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            if (kind != DeltaKind.CHANGES) {
                destroyBetween(index + 1, index + step);
            }
            index += step;
            applyEntity(in, index);
        }
        if (kind != DeltaKind.CHANGES) {
            destroyBetween(index + 1, Integer.MAX_VALUE);
        }
        for (int type = nextType(in); type >= 0; type = nextType(in)) {
            applyValues(in, type);
        }
    }

    private void applyEntity(ByteReader in, int index) {
        int generation = in.upTo(Integer.MAX_VALUE);
        if (generation == 0) {
            replica.destroy(index);
            return;
        }
        components.clear();
        int count = 0;
        int last = -1;
        for (int type = nextType(in); type >= 0; type = nextType(in), count++) {
            ComponentFactory<?> component = component(type);
            ByteReader.require(type > last && !component.singleton(), "An entity's components are out of order.");
            last = type;
            packet.append(components, FrameKind.COMPONENT, 0, type, 0, component.size());
            in.copyTo(components.array(), packet.end() - component.size(), component.size());
        }
        spawn.clear();
        packet.append(spawn, FrameKind.SPAWN, 0, 0, count, 0);
        spawn.append(components);
        replica.put((long) generation << 32 | index, packet.at(spawn, 0));
    }

    private void applyValues(ByteReader in, int type) {
        ComponentFactory<?> component = component(type);
        int size = component.size();
        if (component.singleton()) {
            replica.setSingleton(type, in.array(), in.take(size));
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
            replica.set(index, count, type, bytes, at, size + 1);
            index += count - 1;
        }
    }

    private static int nextStep(ByteReader in, int index) {
        return in.upTo(EntityIndex.MAX_ENTITIES - 1 - index);
    }

    private int nextType(ByteReader in) {
        return in.upTo(gameRecords) - 1;
    }

    private ComponentFactory<?> component(int type) {
        if (catalog.factory(type) instanceof ComponentFactory<?> component) {
            return component;
        }
        throw new IllegalArgumentException("A delta holds a message.");
    }
}
