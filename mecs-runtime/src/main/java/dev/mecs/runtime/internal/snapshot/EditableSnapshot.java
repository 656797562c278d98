package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link SnapshotEditor}: a snapshot as heap objects, which can be changed without the game's classes. The
 * result is checked like a file, so no edit can produce an invalid snapshot.
 */
public final class EditableSnapshot implements SnapshotEditor {
    /** A stray large index would cost gigabytes of slots, so the limit may lie only this far past what is known. */
    private static final int MAX_UNUSED_INDICES = 1 << 24;

    private static final String EDITOR = "a snapshot's editor";

    /** The heap is looked at each time the editor has grown by this much. */
    private static final int GROWTH_BYTES = 256 << 10;

    private static final int EDIT_OVERHEAD = 300;

    private final SchemaCodec codec;
    private final EntityRecords entities;
    private final Map<Long, EntityRecord> byHandle;
    private final Set<Integer> alive = new HashSet<>();
    private final Map<String, String> fingerprints = new TreeMap<>();
    private final List<List<TypeSchema>> tables = new ArrayList<>();

    @SuppressWarnings("JdkObsolete") // Spawning and destroying work at its front.
    private final List<Entity> free = new LinkedList<>();

    private final List<Pending> pending = new ArrayList<>();
    // Null for a world that was built from nothing, since observers have no earlier state to compare it with.
    private @Nullable ObserverEvents events;
    // The history is often larger than the rest, so it is decoded only for a caller who asks for it.
    private HistoryData storedHistory = HistoryData.NONE;
    private @Nullable List<PastValue> history;
    private byte[] seats = {};
    private long grown;
    private int indexLimit;
    private int originalLimit;
    private long tick;
    private Seeds seeds = Seeds.ZERO;

    public EditableSnapshot(SchemaCodec codec) {
        this(new EntityRecords(codec, new LinkedHashMap<>(), true));
    }

    private EditableSnapshot(EntityRecords entities) {
        this.entities = entities;
        codec = entities.schemaCodec();
        byHandle = entities.byHandle();
        byHandle.keySet().stream().filter(handle -> handle != 0).forEach(handle -> alive.add(handle.intValue()));
        EntityRecord singletons = byHandle.getOrDefault(0L, EntityRecord.EMPTY);
        for (int type = 0; type < codec.size(); type++) {
            if (codec.type(type).kind() == TypeSchema.Kind.SINGLETON && singletons.find(type) == null) {
                singletons = singletons.with(type, new byte[codec.layout(type).size()]);
            }
        }
        byHandle.put(0L, singletons);
    }

    public static EditableSnapshot of(SnapshotData snapshot) {
        return Heap.refuseIfFull(EDITOR, () -> copyOf(snapshot));
    }

    private static EditableSnapshot copyOf(SnapshotData snapshot) {
        EditableSnapshot editor =
                of(snapshot, EntityRecords.of(snapshot), snapshot.state().history());
        editor.events = new ObserverEvents(snapshot.schemaCodec());
        editor.seats = snapshot.seats();
        List<TableData> saved = snapshot.state().store().tables();
        for (TableData table : saved.subList(1, saved.size())) {
            editor.tables.add(Arrays.stream(table.types())
                    .mapToObj(snapshot.schemaCodec()::type)
                    .toList());
        }
        editor.pending.addAll(snapshot.pending());
        return editor;
    }

    /**
     * An editor of these entities and their history, with the parts of the snapshot that name no type, such as its tick
     * and free list.
     */
    public static EditableSnapshot of(SnapshotData snapshot, EntityRecords entities, HistoryData history) {
        EditableSnapshot editor = new EditableSnapshot(entities);
        editor.storedHistory = history;
        StoreData store = snapshot.state().store();
        for (int index : store.free()) {
            editor.free.add(Entity.fromBits(store.handle(index)));
        }
        editor.indexLimit = store.generations().length;
        editor.originalLimit = editor.indexLimit;
        editor.fingerprints.putAll(snapshot.fingerprints());
        editor.tick = snapshot.tickNumber();
        editor.seeds = snapshot.state().seeds();
        return editor;
    }

    @Override
    public Schema schema() {
        return codec.schema();
    }

    @Override
    public List<Entity> with(TypeSchema... components) {
        int[] types = numbers(List.of(components));
        return Heap.refuseIfFull(
                EDITOR,
                () -> byHandle.entrySet().stream()
                        .filter(entry -> entry.getKey() != 0
                                && Arrays.stream(types)
                                        .allMatch(type -> entry.getValue().find(type) != null))
                        .map(entry -> Entity.fromBits(entry.getKey()))
                        .toList());
    }

    private int[] numbers(List<TypeSchema> components) {
        return components.stream()
                .mapToInt(type -> codec.indexOf(type, TypeSchema.Kind.COMPONENT))
                .sorted()
                .distinct()
                .toArray();
    }

    @Override
    public List<Value> components(Entity entity) {
        EntityRecord row = byHandle.getOrDefault(Values.bitsOf(entity), EntityRecord.EMPTY);
        return IntStream.range(0, row.types().length)
                .mapToObj(at -> codec.layout(row.types()[at]).read(row.records()[at]))
                .toList();
    }

    @Override
    public Optional<Value> find(Entity entity, TypeSchema component) {
        int type = codec.componentOf(entity, component);
        return Optional.ofNullable(byHandle.getOrDefault(entity.toBits(), EntityRecord.EMPTY)
                        .find(type))
                .map(codec.layout(type)::read);
    }

    @Override
    public Entity spawn(List<Value> components) {
        Entity entity = free.isEmpty() ? Entity.fromBits(1L << 32 | indexLimit) : free.get(0);
        add(entity, components);
        if (events != null) {
            events.edited(entity.toBits(), EntityRecord.EMPTY, EntityRecord.EMPTY);
        }
        if (!free.isEmpty()) {
            free.remove(0);
        }
        return entity;
    }

    @Override
    public void add(Entity entity, List<Value> components) {
        checkHandle(entity);
        if (alive.contains(entity.index())) {
            throw new IllegalArgumentException("The index of " + entity + " belongs to another entity.");
        }
        EntityRecord row = EntityRecord.EMPTY;
        for (Value value : new Pending(Pending.Kind.SPAWN, 0, 1, Entity.NONE, components).values()) {
            int type = codec.indexOf(value.type(), TypeSchema.Kind.COMPONENT);
            row = row.with(type, codec.layout(type).write(value));
        }
        checkHeapFor(row);
        byHandle.put(entity.toBits(), row);
        alive.add(entity.index());
        indexLimit(entity.index() + 1);
    }

    /** Refuses early, since a heap that small objects have filled has no space left for the exception. */
    private void checkHeapFor(EntityRecord row) {
        grown += EDIT_OVERHEAD;
        for (byte[] record : row.records()) {
            grown += record.length;
        }
        if (grown > GROWTH_BYTES) {
            Heap.checkSpace(Runtime.getRuntime().maxMemory() / 8, EDITOR);
            grown = 0;
        }
    }

    private static void checkHandle(Entity entity) {
        if (Values.bitsOf(entity) == 0
                || entity.generation() < 1
                || entity.index() < 0
                || entity.index() >= EntityIndex.MAX_ENTITIES) {
            throw new IllegalArgumentException(entity + " is no handle that an entity can have.");
        }
    }

    @Override
    public boolean set(Entity entity, Value component) {
        int type = codec.componentOf(entity, component.type());
        return reaches(entity, type)
                && change(entity, row -> row.with(type, codec.layout(type).write(component)));
    }

    @Override
    public boolean setFor(Entity entity, Value component, int ticks) {
        int type = codec.indexOf(component.type(), TypeSchema.Kind.COMPONENT);
        if (ticks < 0) {
            throw new IllegalArgumentException("A timer cannot have " + ticks + " ticks left. Give 0 or more.");
        }
        return Values.bitsOf(entity) != 0
                && change(
                        entity,
                        row -> row.with(type, codec.layout(type).write(component))
                                .withTimer(type, ticks));
    }

    @Override
    public OptionalInt ticksLeft(Entity entity, TypeSchema component) {
        int type = codec.componentOf(entity, component);
        Integer left = byHandle.getOrDefault(entity.toBits(), EntityRecord.EMPTY)
                .timers()
                .get(type);
        return left == null ? OptionalInt.empty() : OptionalInt.of(left);
    }

    private boolean reaches(Entity entity, int type) {
        return !entity.isNone() || codec.type(type).kind() == TypeSchema.Kind.SINGLETON;
    }

    @Override
    public boolean remove(Entity entity, TypeSchema component) {
        int type = codec.indexOf(component, TypeSchema.Kind.COMPONENT);
        return Values.bitsOf(entity) != 0 && change(entity, row -> row.without(type));
    }

    private boolean change(Entity entity, UnaryOperator<EntityRecord> change) {
        EntityRecord row = byHandle.get(entity.toBits());
        if (row != null) {
            EntityRecord changed = change.apply(row);
            checkHeapFor(changed);
            if (events != null) events.edited(entity.toBits(), row, changed);
            byHandle.put(entity.toBits(), changed);
        }
        return row != null;
    }

    @Override
    public boolean destroy(Entity entity) {
        EntityRecord row = Values.bitsOf(entity) == 0 ? null : byHandle.remove(entity.toBits());
        if (row == null) {
            return false;
        }
        if (events != null) {
            events.edited(entity.toBits(), row, EntityRecord.EMPTY);
        }
        alive.remove(entity.index());
        if (entity.generation() < Integer.MAX_VALUE) {
            free.add(0, Entity.fromBits(entity.toBits() + (1L << 32)));
        }
        return true;
    }

    @Override
    public void submit(int player, Value message) {
        codec.indexOf(message.type(), TypeSchema.Kind.MESSAGE);
        pending.add(new Pending(Pending.Kind.INPUT, player, 1, Entity.NONE, List.of(message)));
    }

    @Override
    public long tickNumber() {
        return tick;
    }

    @Override
    public void tickNumber(long number) {
        tick = number;
    }

    @Override
    public long seed() {
        return seeds.plain();
    }

    @Override
    public void seed(long value) {
        seeds = seeds.withPlain(value);
    }

    @Override
    public long predictableSeed() {
        return seeds.predictable();
    }

    @Override
    public void predictableSeed(long value) {
        seeds = seeds.withPredictable(value);
    }

    @Override
    public Map<String, String> fingerprints() {
        return fingerprints;
    }

    @Override
    public byte[] seats() {
        return seats.clone();
    }

    @Override
    public void seats(byte[] encoded) {
        seats = encoded.clone();
    }

    @Override
    public List<List<TypeSchema>> tables() {
        return tables;
    }

    @Override
    public List<Entity> freeHandles() {
        return free;
    }

    @Override
    public int indexLimit() {
        return indexLimit;
    }

    @Override
    public void indexLimit(int limit) {
        indexLimit = Math.max(indexLimit, limit);
    }

    @Override
    public List<Pending> pending() {
        return pending;
    }

    @Override
    public List<PastValue> history() {
        if (history == null) history = Heap.refuseIfFull(EDITOR, () -> PastValues.decode(codec, storedHistory));
        return history;
    }

    @Override
    public SnapshotData toSnapshot() {
        return Heap.refuseIfFull("an edited snapshot", this::assemble);
    }

    private SnapshotData assemble() {
        for (Entity handle : free) {
            checkHandle(handle);
            if (alive.contains(handle.index())) {
                throw new IllegalArgumentException(handle + " is listed as free, but a live entity has its index.");
            }
            indexLimit(handle.index() + 1);
        }
        if (indexLimit - Math.max(originalLimit, (long) byHandle.size() + free.size()) > MAX_UNUSED_INDICES) {
            throw new IllegalArgumentException("An entity index of " + (indexLimit - 1) + " would leave more than "
                    + MAX_UNUSED_INDICES + " lower ones unused. Give a smaller one.");
        }
        int[] generations = new int[indexLimit];
        Arrays.fill(generations, Integer.MAX_VALUE);
        free.forEach(handle -> generations[handle.index()] = handle.generation());
        for (long handle : byHandle.keySet()) {
            if (handle != 0) generations[(int) handle] = (int) (handle >>> 32);
        }
        StoreData store = entities.toStore(
                generations,
                free.stream().mapToInt(Entity::index).toArray(),
                tables.stream().map(this::numbers).toList());
        List<Pending> queued = events == null ? pending : events.mergeInto(pending, byHandle);
        HistoryData past = history == null ? storedHistory : PastValues.encode(codec, history);
        return SnapshotCheck.checked(
                        SnapshotData.of(codec, seeds, tick, store, entities.toTimers(), past, queued, fingerprints))
                .withSeats(seats);
    }
}
