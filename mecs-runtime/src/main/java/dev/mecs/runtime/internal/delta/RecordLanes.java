package dev.mecs.runtime.internal.delta;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A replicated type as deltas see it: a row of <i>lanes</i>, each a code of at most 32 bits that changes and is sent by
 * itself. An array of codes holds {@link #SLOTS} records, lane after lane.
 *
 * <p>A timed component's deadlines are a type too, whose number is the component's plus the count of the game's types.
 */
public final class RecordLanes {
    /** As many as a word of a set of entities covers. */
    public static final int SLOTS = Long.SIZE;

    /** An entity's index without this many bits is the number of its block. */
    public static final int SHIFT = 6;

    private static final List<Column> DEADLINE = List.of(new Column("deadline", Scalar.LONG, 1, 0));

    private final int number;
    private final int type;
    private final ComponentFactory<?> component;
    private final ColumnLanes[] columns;
    // By lane: the number of its column.
    private final int[] columnOfLane;

    private RecordLanes(int number, int type, ComponentFactory<?> component) {
        this.number = number;
        this.type = type;
        this.component = component;
        List<Column> parts = isDeadline() ? DEADLINE : component.columns();
        Map<Column, Float> steps = component.precisions();
        columns = new ColumnLanes[parts.size()];
        int lanes = 0;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnLanes(parts.get(i), lanes, steps.get(parts.get(i)));
            lanes += columns[i].laneCount;
        }
        columnOfLane = new int[lanes];
        for (int i = 0; i < columns.length; i++) {
            Arrays.fill(columnOfLane, columns[i].firstLane, columns[i].firstLane + columns[i].laneCount, i);
        }
    }

    /** The lanes for each number of a game that has that many types. What is never sent has none. */
    public static @Nullable RecordLanes[] byNumber(TypeRegistry registry, int typeCount) {
        @Nullable RecordLanes[] all = new RecordLanes[2 * typeCount];
        for (int type = 0; type < typeCount; type++) {
            if (registry.factory(type) instanceof ComponentFactory<?> component
                    && (component.scope() == Scope.SHARED
                            || (component.scope() == Scope.OWNER && !component.singleton()))) {
                all[type] = new RecordLanes(type, type, component);
                if (!component.singleton()) all[typeCount + type] = new RecordLanes(typeCount + type, type, component);
            }
        }
        return all;
    }

    /** An array of codes that is large enough for any of these. */
    public static int[] newCodes(@Nullable RecordLanes[] all) {
        int most = 0;
        for (RecordLanes lanes : all) {
            if (lanes != null) most = Math.max(most, lanes.count());
        }
        return new int[most * SLOTS];
    }

    /**
     * The place of the same slot in the next lane. The mask hides the step from the JIT, which would otherwise unroll
     * loops that are too short to repay that.
     */
    public static int nextLane(int place) {
        return (place + SLOTS) & Integer.MAX_VALUE;
    }

    /** What a delta calls it. */
    public int number() {
        return number;
    }

    /** The component's number, also for its deadlines. */
    public int type() {
        return type;
    }

    public ComponentFactory<?> component() {
        return component;
    }

    public boolean isDeadline() {
        return number != type;
    }

    public int count() {
        return columnOfLane.length;
    }

    /** The place of a lane's column among the record's. */
    public int columnOf(int lane) {
        return columnOfLane[lane];
    }

    /** Callers do not change the array. */
    public ColumnLanes[] columns() {
        return columns;
    }

    /** Whether a lane is of a {@code @Precision} field. */
    public boolean isRounded(int lane) {
        return columns[columnOfLane[lane]].isRounded();
    }

    boolean holdsCounts(int lane) {
        return columns[columnOfLane[lane]].holdsCounts();
    }

    /** The bits of a lane. Only a column's last can have fewer than 32. */
    public int width(int lane) {
        ColumnLanes part = columns[columnOfLane[lane]];
        return Math.min(Integer.SIZE, part.column.width() * Byte.SIZE - (lane - part.firstLane) * Integer.SIZE);
    }

    /** Encodes neighbouring rows of a page into neighbouring slots. */
    public void load(ColumnSet values, int location, int rows, int[] codes, int slot) {
        for (ColumnLanes part : columns) {
            part.load(values, location, rows, codes, slot);
        }
    }

    /** Decodes a slot into a record's bytes. */
    public void toRecord(int[] codes, int slot, byte[] bytes, int at) {
        for (ColumnLanes part : columns) {
            Column column = part.column;
            for (int element = 0; element < column.count(); element++) {
                int cell = at + column.offset() + element * column.size();
                LittleEndian.put(bytes, cell, column.size(), part.get(codes, slot, element));
            }
        }
    }

    public void putDeadline(int[] codes, int slot, long deadline) {
        columns[0].put(codes, slot, 0, deadline);
    }

    public long deadline(int[] codes, int slot) {
        return columns[0].get(codes, slot, 0);
    }
}
