package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks the components of a spawn, and lays out its frames past a buffer's end. The caller then has each component's
 * factory write its record, and calls {@link #commit}. So a call that throws leaves the buffer as it was.
 */
public final class SpawnWriter {
    private static final int[] NONE = {};
    private static final RecordFactory<?>[] NO_FACTORIES = {};

    private final TypeRegistry typeRegistry;

    // By part: the number and the factory of its type, and where its record goes. The parts are the arguments of the
    // spawn, so a prefab is part 0. Code tends to spawn the same again, so the types from firstComponent up to accepted
    // need no lookup.
    private int[] types = NONE;
    private RecordFactory<?>[] factories = NO_FACTORIES;
    private int[] records = NONE;
    private int firstComponent;
    private int accepted;
    private int end;

    SpawnWriter(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
    }

    /** Writes a whole spawn, of the components from {@code from} on. */
    void write(FrameBuffer out, @Nullable Prefab prefab, Object[] components, int from) {
        startAt(prefab == null ? 0 : 1);
        int shift = firstComponent - from;
        for (int i = from; i < components.length; i++) {
            Class<?> type = TypeRegistry.classOf(components[i]);
            if (isNew(i + shift, type)) accept(i + shift, type);
        }
        begin(out, prefab, components.length + shift, null, null, null, null, null, null, null, null);
        for (int i = from; i < components.length; i++) {
            factory(i + shift).write(components[i], out.array(), record(i + shift));
        }
        commit(out);
    }

    /**
     * Writes all but the records. With a prefab the components replace those of its root, or join them. The types come
     * one by one, since an array would be garbage, and one that is null is no component, or has been accepted already.
     *
     * <p>This is one long method on purpose. The JIT inlines none of over 325 bytes, so a spawn adds only a call and
     * its serializers to a game's method.
     */
    public void begin(
            FrameBuffer out,
            @Nullable Prefab prefab,
            int parts,
            @Nullable Class<?> first,
            @Nullable Class<?> second,
            @Nullable Class<?> third,
            @Nullable Class<?> fourth,
            @Nullable Class<?> fifth,
            @Nullable Class<?> sixth,
            @Nullable Class<?> seventh,
            @Nullable Class<?> eighth) {
        startAt(prefab == null ? 0 : 1);
        if (first != null && isNew(0, first)) accept(0, first);
        if (second != null && isNew(1, second)) accept(1, second);
        if (third != null && isNew(2, third)) accept(2, third);
        if (fourth != null && isNew(3, fourth)) accept(3, fourth);
        if (fifth != null && isNew(4, fifth)) accept(4, fifth);
        if (sixth != null && isNew(5, sixth)) accept(5, sixth);
        if (seventh != null && isNew(6, seventh)) accept(6, seventh);
        if (eighth != null && isNew(7, eighth)) accept(7, eighth);

        EncodedPrefab base = prefab == null ? null : EncodedPrefab.of(prefab, typeRegistry);
        int start = out.size;
        int at = start + (base == null ? FrameRef.HEADER_SIZE + Long.BYTES : base.rootLength);
        int components = base == null ? 0 : base.components();
        out.reserve(at);
        if (base == null) {
            LittleEndian.putLong(out.bytes, start, FrameRef.header(FrameKind.SPAWN, 0, 0, Long.BYTES));
        } else {
            System.arraycopy(base.frames, 0, out.bytes, start, base.rootLength);
        }
        for (int part = firstComponent; part < parts; part++) {
            int replaced = base == null ? -1 : base.recordOf(types[part]);
            records[part] = replaced >= 0 ? start + replaced : at + FrameRef.HEADER_SIZE;
            if (replaced < 0) {
                int size = factories[part].size();
                out.reserve(at + FrameRef.HEADER_SIZE + size);
                LittleEndian.putLong(out.bytes, at, FrameRef.header(FrameKind.COMPONENT, 0, types[part], size));
                at += FrameRef.HEADER_SIZE + size;
                components++;
            }
        }
        LittleEndian.putLong(out.bytes, start + FrameRef.HEADER_SIZE, components);
        end = base == null ? at : base.copyChildren(out, at);
    }

    private void startAt(int part) {
        if (firstComponent != part) {
            firstComponent = part;
            accepted = 0;
        }
    }

    private boolean isNew(int part, Class<?> type) {
        return part >= accepted || factory(part).type() != type;
    }

    private void accept(int part, Class<?> type) {
        for (int earlier = firstComponent; earlier < part; earlier++) {
            if (factory(earlier).type() == type) {
                throw new IllegalArgumentException(type.getSimpleName()
                        + " is given twice, but an entity has one component of a type. Leave one out.");
            }
        }
        if (part >= types.length) {
            records = new int[part * 2 + 4];
            factories = Arrays.copyOf(factories, records.length);
            types = Arrays.copyOf(types, records.length);
        }
        types[part] = typeRegistry.writable(typeRegistry.component(type));
        factories[part] = typeRegistry.factory(types[part]);
        accepted = part + 1;
    }

    /** The factory of a part that is a component. */
    @SuppressWarnings("unchecked") // It is only given a value of the class by which its number was found.
    public RecordFactory<Object> factory(int part) {
        return (RecordFactory<Object>) factories[part];
    }

    /** Where that component's record goes. */
    public int record(int part) {
        return records[part];
    }

    public void commit(FrameBuffer out) {
        out.size = end;
    }
}
