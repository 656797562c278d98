package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.snapshot.EntityRecord;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the traced rows of a recording from what {@link TraceWriter} wrote since a keyframe. It stores only the
 * cells that were written, and the others are zero.
 */
final class TraceReader {
    private static final int HANDLES = -1;

    private static final class TableTrace {
        int size;
        int rows;
        // By type, and then by the cell's number. A type's deadlines are under its number plus the count of types.
        final SortedMap<Integer, Map<Long, Long>> cells = new TreeMap<>();
    }

    private final SchemaCodec codec;
    private final SortedMap<Integer, TableTrace> tables = new TreeMap<>();

    TraceReader(SchemaCodec codec) {
        this.codec = codec;
    }

    void read(ByteReader in) {
        while (in.remaining() > 0) {
            TableTrace table = tables.computeIfAbsent(in.upTo(Integer.MAX_VALUE), number -> new TableTrace());
            int type = in.upTo(2 * codec.size()) - 1;
            if (type == HANDLES) {
                table.size = in.upTo(Integer.MAX_VALUE);
                table.rows = in.upTo(table.size);
            }
            int[] sizes = type == HANDLES || type >= codec.size() ? new int[] {Long.BYTES} : cellSizes(type);
            Map<Long, Long> cells = table.cells.computeIfAbsent(type, key -> new HashMap<>());
            long cell = -1;
            for (int step = in.upTo(Integer.MAX_VALUE); step > 0; step = in.upTo(Integer.MAX_VALUE)) {
                ByteReader.require(sizes.length > 0, "A tag has a value.");
                cell += step;
                cells.put(cell, in.fixed(sizes[(int) (cell % sizes.length)]));
            }
        }
    }

    private int[] cellSizes(int type) {
        return TraceWriter.cellSizes(codec.layout(type).columns(), codec.isToggled(type));
    }

    /** The traced rows, given the number of the last tick that was read. */
    EntityRecords rows(long tick) {
        Map<Long, EntityRecord> byHandle = new LinkedHashMap<>();
        tables.forEach((number, table) -> {
            Map<Long, Long> handles = table.cells.getOrDefault(HANDLES, Map.of());
            ByteReader.require(table.rows <= (number == 0 ? 1 : handles.size()), "A trace lacks a handle.");
            for (long row = 0; row < table.rows; row++) {
                EntityRecord values = EntityRecord.EMPTY;
                for (Map.Entry<Integer, Map<Long, Long>> part :
                        table.cells.subMap(0, codec.size()).entrySet()) {
                    byte[] record = record(part.getKey(), part.getValue(), row);
                    values = record == null ? values : values.with(part.getKey(), record);
                }
                byHandle.put(handles.getOrDefault(row, 0L), withTimers(values, table, row, tick));
            }
        });
        return new EntityRecords(
                codec,
                byHandle,
                !tables.isEmpty() && tables.values().stream().allMatch(table -> table.rows == table.size));
    }

    private EntityRecord withTimers(EntityRecord values, TableTrace table, long row, long tick) {
        EntityRecord timed = values;
        for (int type : values.types()) {
            long deadline =
                    table.cells.getOrDefault(codec.size() + type, Map.of()).getOrDefault(row, 0L);
            if (deadline != 0) timed = timed.withTimer(type, ComponentTimers.ticksUntil(deadline, tick));
        }
        return timed;
    }

    /** A row's value, or null if the component is toggled and the row lacks it. */
    private byte @Nullable [] record(int type, Map<Long, Long> cells, long row) {
        int[] sizes = cellSizes(type);
        if (codec.isToggled(type) && cells.getOrDefault(row * sizes.length, 0L) == 0) {
            return null;
        }
        byte[] record = new byte[codec.layout(type).size()];
        int at = 0;
        for (int cell = codec.isToggled(type) ? 1 : 0; cell < sizes.length; at += sizes[cell++]) {
            LittleEndian.put(record, at, sizes[cell], cells.getOrDefault(row * sizes.length + cell, 0L));
        }
        codec.layout(type).check(record, 0, 1);
        return record;
    }
}
