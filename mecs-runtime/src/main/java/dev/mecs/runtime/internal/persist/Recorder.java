package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns what happens to a simulation into a recording's blocks. The simulation calls it under its guard.
 *
 * <p>Nothing that goes wrong here reaches the simulation. It ends the recording, and {@link #flush} throws it.
 */
public final class Recorder implements History {
    /** The most rows of a table that can be traced. */
    private static final int MAX_TRACED_ROWS = 1 << 20;

    private final Spool spool;
    private final BlockWriter blocks = new BlockWriter();
    private final @Nullable TraceWriter trace;
    private final Supplier<Image> snapshots;
    private final int keyframeTicks;
    private boolean tickIsLast;

    /** Writes the start of the file, with the present state as its first keyframe. */
    public Recorder(Path file, Store store, Supplier<Image> snapshots, int keyframeTicks, int tracedRows)
            throws IOException {
        if (keyframeTicks < 1 || tracedRows < 0 || tracedRows > MAX_TRACED_ROWS) {
            throw new IllegalArgumentException(
                    "A recording cannot have a keyframe every " + keyframeTicks + " ticks and trace " + tracedRows
                            + " rows. Give at least 1 tick, and 0 to " + MAX_TRACED_ROWS + " rows.");
        }
        this.snapshots = snapshots;
        this.keyframeTicks = keyframeTicks;
        Image first = snapshots.get().withoutInput();
        AtomicFile.write(file, out -> {
            ImageWriter writer = new ImageWriter(out);
            writer.start(FileKind.RECORDING, 1, first.codebook());
            writer.write(BlockKind.STATE, first);
        });
        spool = new Spool(file);
        trace = tracedRows == 0 ? null : new TraceWriter(store, tracedRows);
    }

    @Override
    public void edited(FrameBuffer command, int times) {
        attempt(() -> {
            ByteWriter block = blocks.begin(BlockKind.EDIT);
            block.varint(times);
            block.sized(command);
            spool.add(blocks.end());
            tickIsLast = false;
        });
    }

    // Not through attempt, whose lambda would be garbage in every tick.
    @Override
    public void ticked(long number, FrameBuffer input, long checksum) {
        if (spool.hasFailed()) {
            return;
        }
        try {
            ByteWriter block = blocks.begin(BlockKind.TICK);
            block.fixed(Long.BYTES, checksum);
            block.sized(input);
            if (trace != null) {
                trace.write(block);
            }
            spool.add(blocks.end());
            tickIsLast = true;
            // By the tick's number, so that two recordings have their keyframes in the same ticks.
            if (number % keyframeTicks == 0) {
                keyframe(BlockKind.STATE);
            }
        } catch (IllegalStateException | OutOfMemoryError tooLarge) {
            giveUp(tooLarge);
        }
    }

    /** Writes at once, since the exception may well end the process. */
    @Override
    public void failed(FrameBuffer input, Throwable cause) {
        attempt(() -> {
            ByteWriter block = blocks.begin(BlockKind.FAILURE);
            block.sized(input);
            block.text(cause instanceof TickException ? String.valueOf(cause.getMessage()) : cause.toString());
            spool.add(blocks.end());
            spool.write();
            tickIsLast = false;
        });
    }

    @Override
    public void restored(Image image) {
        attempt(() -> keyframe(BlockKind.RESTORE));
    }

    /** The trace cannot follow the tables through a rollback, so it starts again from a keyframe. */
    @Override
    public void rolledBack() {
        attempt(() -> keyframe(BlockKind.RESTORE));
    }

    private void keyframe(BlockKind kind) {
        spool.add(kind, snapshots.get().withoutInput());
        tickIsLast = false;
        if (trace != null) {
            trace.restart();
        }
    }

    /**
     * Ends the file.
     *
     * @param stateIsWhole whether the simulation can give a last keyframe, for the desync finder to fall back on
     */
    public void finish(boolean stateIsWhole) {
        attempt(() -> {
            if (tickIsLast && stateIsWhole) {
                keyframe(BlockKind.STATE);
            }
            blocks.begin(BlockKind.END);
            spool.add(blocks.end());
        });
        spool.close();
        if (trace != null) {
            trace.close();
        }
    }

    private void attempt(Runnable step) {
        try {
            if (!spool.hasFailed()) {
                step.run();
            }
        } catch (IllegalStateException | OutOfMemoryError tooLarge) {
            giveUp(tooLarge);
        }
    }

    /** The blocks that are waiting are whole, so they are written first. */
    private void giveUp(Throwable cause) {
        spool.write();
        spool.fail(cause);
    }

    /** Writes what is waiting, and throws if any write has failed. Any thread may call this. */
    public void flush() throws IOException {
        spool.write();
        spool.check();
    }
}
