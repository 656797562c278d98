package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ArrayCells;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.internal.timer.TimerData;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A world's state as one record for each entity, which is the form used to edit, convert and compare it.
 *
 * @param byHandle in table order, with the singletons under 0
 * @param complete false if it comes from a trace that leaves entities out
 */
public record EntityRecords(SchemaCodec schemaCodec, Map<Long, EntityRecord> byHandle, boolean complete) {
    /** About what the objects of an entity take beside its values, and those of each of its components. */
    private static final int ENTITY_OVERHEAD = 100;

    private static final int RECORD_OVERHEAD = 20;
    private static final int TIMER_OVERHEAD = 40;

    public static EntityRecords of(SnapshotData snapshot) {
        Heap.checkSpace(bytesFor(snapshot), "a snapshot's entities as objects");
        EntityRecords rows = new EntityRecords(snapshot.schemaCodec(), new LinkedHashMap<>(), true);
        StoreData store = snapshot.state().store();
        for (TableData table : store.tablesAndToggled()) {
            rows.add(table, store);
        }
        TimerData timers = snapshot.state().timers();
        for (int timer = 0; timer < timers.size(); timer++) {
            long handle = store.handle(timers.entityIndex(timer));
            EntityRecord row = Objects.requireNonNull(rows.byHandle.get(handle));
            rows.byHandle.put(handle, row.withTimer(timers.type(timer), timers.ticksLeft(timer)));
        }
        return rows;
    }

    public TimerData toTimers() {
        IntStream.Builder fields = IntStream.builder();
        byHandle.forEach((handle, row) -> row.timers()
                .forEach((type, left) -> fields.add(type).add(handle.intValue()).add(left)));
        return TimerData.sorted(fields.build().toArray());
    }

    private void add(TableData table, StoreData store) {
        int[] sorted = table.types().clone();
        Arrays.sort(sorted);
        for (int number = 0; number < table.chunks().size(); number++) {
            byte[] chunk = table.chunks().get(number);
            int size = table.rowsIn(number);
            for (int row = 0; row < size; row++) {
                EntityRecord values =
                        readRow(new ArrayCells(chunk, size * Integer.BYTES, size, row), table.types(), sorted);
                // An entity comes again for each of its toggled components.
                byHandle.merge(
                        byHandle.isEmpty() ? 0 : store.handle(TableData.entityIndex(chunk, row)),
                        values,
                        (known, toggled) -> known.with(toggled.types()[0], toggled.records()[0]));
            }
        }
    }

    private static long bytesFor(SnapshotData snapshot) {
        long bytes = SnapshotDataWriter.dataSize(snapshot);
        for (TableData table : snapshot.state().store().tablesAndToggled()) {
            bytes += (long) table.size() * (ENTITY_OVERHEAD + table.types().length * RECORD_OVERHEAD);
        }
        return bytes + (long) snapshot.state().timers().size() * TIMER_OVERHEAD;
    }

    /**
     * Whether every type that the state's checksum covers passes the test. A trace has rows of every table in use, but
     * those that it leaves out may have any toggled component. With tracing off there are no rows, and any component
     * may be in use.
     *
     * @param hasHistory the types whose past the checksum may cover, even once no entity has them
     */
    public boolean usesOnly(IntPredicate types, IntPredicate hasHistory) {
        if (byHandle.isEmpty()) {
            return IntStream.range(0, schemaCodec.size())
                    .allMatch(type -> schemaCodec.type(type).kind() == TypeSchema.Kind.MESSAGE || types.test(type));
        }
        if (!IntStream.range(0, schemaCodec.size())
                .filter(type -> hasHistory.test(type) || (!complete && schemaCodec.isToggled(type)))
                .allMatch(types)) {
            return false;
        }
        return byHandle.entrySet().stream().allMatch(entry -> {
            EntityRecord row = entry.getValue();
            return IntStream.range(0, row.types().length)
                    .allMatch(at -> types.test(row.types()[at]) || (entry.getKey() == 0 && row.isZero(at)));
        });
    }

    /**
     * The store of these entities, each in the table of its components that are not toggled.
     *
     * @param tables the sets of components that come first, each in ascending order, whether or not an entity has them
     */
    public StoreData toStore(int[] generations, int[] free, List<int[]> tables) {
        Map<List<Integer>, List<Long>> members = new LinkedHashMap<>();
        tables.forEach(types -> members.putIfAbsent(tableOf(types), new ArrayList<>()));
        byHandle.forEach((handle, row) -> {
            if (handle != 0) {
                members.computeIfAbsent(tableOf(row.types()), key -> new ArrayList<>())
                        .add(handle);
            }
        });
        List<TableData> tableData = new ArrayList<>();
        tableData.add(toTable(byHandle.getOrDefault(0L, EntityRecord.EMPTY).types(), List.of(0L)));
        members.forEach((types, handles) ->
                tableData.add(toTable(types.stream().mapToInt(Integer::intValue).toArray(), handles)));
        List<Long> inRowOrder = schemaCodec.hasToggled()
                ? members.values().stream().flatMap(List::stream).toList()
                : List.of();
        return new StoreData(generations, free, tableData, toggledOf(inRowOrder));
    }

    private List<Integer> tableOf(int[] types) {
        return Arrays.stream(types)
                .filter(type -> !schemaCodec.isToggled(type))
                .boxed()
                .toList();
    }

    private List<TableData> toggledOf(List<Long> handles) {
        Map<Integer, List<Long>> holders = new TreeMap<>();
        for (Long handle : handles) {
            for (int type : Objects.requireNonNull(byHandle.get(handle)).types()) {
                if (schemaCodec.isToggled(type)) {
                    holders.computeIfAbsent(type, key -> new ArrayList<>()).add(handle);
                }
            }
        }
        return holders.entrySet().stream()
                .map(ofType -> toTable(new int[] {ofType.getKey()}, ofType.getValue()))
                .toList();
    }

    /** Those components of these entities, which all have them. */
    private TableData toTable(int[] types, List<Long> handles) {
        int rowSize = Integer.BYTES
                + Arrays.stream(types)
                        .map(type -> schemaCodec.layout(type).size())
                        .sum();
        List<byte[]> chunks = new ArrayList<>();
        for (int from = 0; from < handles.size(); from += Page.ROWS) {
            int size = Math.min(Page.ROWS, handles.size() - from);
            byte[] chunk = new byte[Math.multiplyExact(size, rowSize)];
            for (int row = 0; row < size; row++) {
                Long handle = handles.get(from + row);
                LittleEndian.put(chunk, row * Integer.BYTES, Integer.BYTES, handle);
                writeRow(
                        new ArrayCells(chunk, size * Integer.BYTES, size, row),
                        types,
                        Objects.requireNonNull(byHandle.get(handle)));
            }
            chunks.add(chunk);
        }
        return new TableData(types, handles.size(), chunks);
    }

    /** Copies an entity's components out of a chunk, whose first component begins at {@code first}. */
    private EntityRecord readRow(ArrayCells first, int[] types, int[] sortedTypes) {
        byte[][] records = new byte[types.length][];
        ArrayCells cells = first;
        for (int type : types) {
            Layout layout = schemaCodec.layout(type);
            records[Arrays.binarySearch(sortedTypes, type)] = cells.toRecord(layout);
            cells = cells.after(layout);
        }
        return new EntityRecord(sortedTypes, records, Map.of());
    }

    /** The reverse of {@link #readRow}. */
    private void writeRow(ArrayCells first, int[] types, EntityRecord entity) {
        ArrayCells cells = first;
        for (int type : types) {
            Layout layout = schemaCodec.layout(type);
            cells.putRecord(layout, Objects.requireNonNull(entity.find(type)));
            cells = cells.after(layout);
        }
    }
}
