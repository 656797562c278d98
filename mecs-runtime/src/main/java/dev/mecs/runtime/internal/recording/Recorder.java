package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import dev.mecs.runtime.internal.snapshot.BlockKind;
import dev.mecs.runtime.internal.snapshot.BlockWriter;
import dev.mecs.runtime.internal.snapshot.FileKind;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.snapshot.SnapshotDataWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a simulation's edits, ticks and restores to a recording file. The simulation calls it under its lock.
 *
 * <p>A failure here never reaches the simulation. It ends the recording, and {@link #flush} throws it.
 */
public final class Recorder implements HistoryListener {
    /** The most rows of a table that can be traced. */
    private static final int MAX_TRACED_ROWS = 1 << 20;

    private final BackgroundWriter output;
    private final BlockWriter blocks = new BlockWriter();
    private final @Nullable TraceWriter trace;
    private final Supplier<SnapshotData> snapshots;
    private final int keyframeTicks;
    private boolean tickIsLast;

    /** Writes the start of the file, with the present state as its first keyframe. */
    public Recorder(Path file, World world, Supplier<SnapshotData> snapshots, int keyframeTicks, int tracedRows)
            throws IOException {
        if (keyframeTicks < 1 || tracedRows < 0 || tracedRows > MAX_TRACED_ROWS) {
            throw new IllegalArgumentException(
                    "A recording cannot have a keyframe every " + keyframeTicks + " ticks and trace " + tracedRows
                            + " rows. Give at least 1 tick, and 0 to " + MAX_TRACED_ROWS + " rows.");
        }
        this.snapshots = snapshots;
        this.keyframeTicks = keyframeTicks;
        SnapshotData first = snapshots.get().withoutInput();
        AtomicFile.write(file, out -> {
            SnapshotDataWriter writer = new SnapshotDataWriter(out);
            writer.start(FileKind.RECORDING, first);
            writer.write(BlockKind.STATE, first);
        });
        output = new BackgroundWriter(file);
        trace = tracedRows == 0 ? null : new TraceWriter(world.store(), world.timers(), tracedRows);
    }

    @Override
    public void edited(FrameBuffer command, int times) {
        attempt(() -> {
            ByteWriter block = blocks.begin(BlockKind.EDIT);
            block.varint(times);
            block.sized(command);
            output.add(blocks.end());
            tickIsLast = false;
        });
    }

    // This does not use attempt(), whose lambda would be allocated in every tick.
    @Override
    public void ticked(long number, FrameBuffer input, long checksum) {
        if (output.hasFailed()) {
            return;
        }
        try {
            ByteWriter block = blocks.begin(BlockKind.TICK);
            block.fixed(Long.BYTES, checksum);
            block.sized(input);
            if (trace != null) {
                trace.write(block);
            }
            output.add(blocks.end());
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
            output.add(blocks.end());
            output.write();
            tickIsLast = false;
        });
    }

    @Override
    public void restored(SnapshotData snapshot) {
        attempt(() -> keyframe(BlockKind.RESTORE));
    }

    private void keyframe(BlockKind kind) {
        output.add(kind, snapshots.get().withoutInput());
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
            output.add(blocks.end());
        });
        output.close();
        if (trace != null) {
            trace.close();
        }
    }

    private void attempt(Runnable step) {
        try {
            if (!output.hasFailed()) {
                step.run();
            }
        } catch (IllegalStateException | OutOfMemoryError tooLarge) {
            giveUp(tooLarge);
        }
    }

    /** The blocks that are waiting are whole, so they are written first. */
    private void giveUp(Throwable cause) {
        output.write();
        output.fail(cause);
    }

    /** Writes what is waiting, and throws if any write has failed. Any thread may call this. */
    public void flush() throws IOException {
        output.write();
        output.check();
    }

    /** Whether a write has failed, so that {@link #flush} throws. */
    public boolean hasFailed() {
        return output.hasFailed();
    }
}
