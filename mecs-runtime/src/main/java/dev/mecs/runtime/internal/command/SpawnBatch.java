package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Objects;

/**
 * Finds a run of queued spawns that have the same components in the same order. Their values are evenly spaced in the
 * buffer, so they are copied into a table a column at a time.
 */
final class SpawnBatch {
    private final FrameRef frame = new FrameRef();
    private final int[] types;

    // From the start of the spawn: each component's frame and its record.
    private final int[] frames;
    private final int[] records;
    private final ColumnSet[] values;
    private int count;

    // The components that decide the table, which are those that are not toggled.
    private final int[] tableTypes;
    private int tableTypeCount;

    private int start;
    private int length;

    SpawnBatch(ColumnSet[] values) {
        this.values = values;
        int typesOfGame = values.length;
        tableTypes = new int[typesOfGame];
        types = new int[typesOfGame];
        frames = new int[typesOfGame];
        records = new int[typesOfGame];
    }

    void moveTo(FrameRef spawn) {
        start = spawn.position();
        count = (int) spawn.operand();
        frame.at(spawn.buffer(), start);
        tableTypeCount = 0;
        for (int i = 0; i < count; i++) {
            types[i] = frame.next().type();
            if (!values[types[i]].isToggled()) tableTypes[tableTypeCount++] = types[i];
            frames[i] = frame.position() - start;
            records[i] = frame.recordStart() - start;
        }
        length = frame.end() - start;
    }

    /** The first {@link #count} are the components. Callers do not change the array. */
    int[] types() {
        return types;
    }

    int count() {
        return count;
    }

    boolean has(int type) {
        for (int i = 0; i < count; i++) {
            if (types[i] == type) return true;
        }
        return false;
    }

    /** The first {@link #tableTypeCount} are the components that are not toggled. Callers do not change the array. */
    int[] tableTypes() {
        return tableTypes;
    }

    /** Counts one more type among {@link #tableTypes}, which the spawn lacks. The batch can then not be spawned. */
    void addTableType(int type) {
        tableTypes[tableTypeCount++] = type;
    }

    int tableTypeCount() {
        return tableTypeCount;
    }

    /** The bytes of one spawn's frames. */
    int length() {
        return length;
    }

    /** A component of the first spawn, until the next call. */
    FrameRef component(int index) {
        return frame.at(frame.buffer(), start + frames[index]);
    }

    /** How many like spawns there are, counting this one and at most a page of them. */
    int runLength() {
        FrameBuffer buffer = frame.buffer();
        int run = 1;
        while (run < Page.ROWS && (run + 1) * length <= buffer.size() - start && isLike(buffer.array(), run * length)) {
            run++;
        }
        return run;
    }

    /** Compares the headers, and the count that follows the first. */
    private boolean isLike(byte[] bytes, int distance) {
        long differences = differ(bytes, start, distance) | differ(bytes, start + Long.BYTES, distance);
        for (int i = 0; i < count; i++) {
            differences |= differ(bytes, start + frames[i], distance);
        }
        return differences == 0;
    }

    private static long differ(byte[] bytes, int at, int distance) {
        return LittleEndian.getLong(bytes, at) ^ LittleEndian.getLong(bytes, at + distance);
    }

    /** Where the last frame of a run starts. */
    int lastFrame(int run) {
        return start + (run - 1) * length + (count == 0 ? 0 : frames[count - 1]);
    }

    /**
     * Fills neighbouring rows from spawns that are {@code stride} apart, after passing over {@code skipped} of them.
     */
    void copyTo(Page page, int row, int rows, int skipped, int stride) {
        byte[] bytes = frame.buffer().array();
        for (int i = 0; i < count; i++) {
            TableColumns tableColumns = Objects.requireNonNull(page.tableColumns(types[i]));
            tableColumns
                    .columnSet()
                    .initialise(page.location(row), rows, bytes, start + skipped * stride + records[i], stride);
        }
    }
}
