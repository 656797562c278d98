package dev.mecs.runtime.internal.recording;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.migration.SchemaMigration;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Replay}: plays a recording in a simulation of its own, and compares the result with what was
 * recorded. Every loss of a migration is reported when it opens, before anything plays.
 */
public final class RecordingPlayer implements Replay {
    private final RecordingFile recording;
    private final ReplayableSimulation simulation;
    private final MigrationPlan migration;
    private final SchemaMigration schemaMigration;
    private final RecordingReader reader;
    private final RecordingReader stateReader;
    private RecordingReader.@Nullable Ticked played;
    private long position;
    private boolean closed;
    // The checksum that the last tick or seek left. There is none while one is under way, or after it has failed.
    private volatile OptionalLong expected = OptionalLong.empty();
    private volatile OptionalLong leftAt = OptionalLong.empty();

    private interface Reading<T> {
        T get() throws IOException;
    }

    private RecordingPlayer(RecordingFile recording, ReplayableSimulation simulation, MigrationPlan migration)
            throws IOException {
        this.recording = recording;
        this.simulation = simulation;
        this.migration = migration;
        schemaMigration = new SchemaMigration(recording.schemaCodec(), simulation.typeRegistry(), migration);
        reader = new RecordingReader(recording);
        stateReader = new RecordingReader(recording);
        if (schemaMigration.isNeeded()) {
            checkFit();
        }
        rewind(0);
        compareChecksum();
    }

    /** Opens a recording in a simulation that is made for it, and has not run its start-up. */
    public static RecordingPlayer open(Path file, Supplier<ReplayableSimulation> simulations, MigrationPlan migration)
            throws IOException {
        RecordingFile recording = RecordingFile.open(file);
        ReplayableSimulation simulation = null;
        try {
            simulation = simulations.get();
            return new RecordingPlayer(recording, simulation, migration);
        } catch (IOException | RuntimeException | Error e) {
            recording.close();
            if (simulation != null) {
                simulation.close();
            }
            if (e instanceof OutOfMemoryError full) throw Heap.noSpaceFor("playing a recording", full);
            throw e;
        }
    }

    /** Converts the whole recording once, so that every loss is listed before anything plays. */
    private void checkFit() throws IOException {
        for (int segment = 0; segment < recording.segments().size(); segment++) {
            schemaMigration.convert(recording.keyframe(segment));
        }
        for (RecordingReader.Event event = reader.next(); event != null; event = reader.next()) {
            framesOf(event);
        }
        schemaMigration.check();
        schemaMigration.checkRowOrder();
    }

    private FrameBuffer framesOf(RecordingReader.Event event) {
        if (event instanceof RecordingReader.Edit edit) {
            return schemaMigration.convert(edit.command(), PendingFrames.Queue.COMMANDS);
        }
        if (event instanceof RecordingReader.Ticked tick) {
            return schemaMigration.convert(tick.input(), PendingFrames.Queue.INPUT);
        }
        if (event instanceof RecordingReader.Failed tick) {
            return schemaMigration.convert(tick.input(), PendingFrames.Queue.INPUT);
        }
        return new FrameBuffer();
    }

    private void rewind(int segment) throws IOException {
        expected = OptionalLong.empty();
        simulation.restore(recording.keyframe(segment), migration);
        leftAt = OptionalLong.empty();
        reader.moveTo(segment);
        played = null;
        position = simulation.tickNumber();
    }

    @Override
    public Simulation simulation() {
        return simulation;
    }

    @Override
    public long firstTick() {
        return recording.firstTick();
    }

    @Override
    public long lastTick() {
        return recording.lastTick();
    }

    @Override
    public boolean isComplete() {
        return recording.isComplete();
    }

    @Override
    public Optional<String> failure() {
        return recording.failure();
    }

    @Override
    public boolean tick() {
        if (simulation.tickNumber() != position) {
            throw new IllegalStateException(
                    "The replay's simulation was ticked or restored from outside. Call seek first.");
        }
        played = null;
        leftAt = leftAt();
        expected = OptionalLong.empty();
        boolean ticked = reading(this::playToNextTick);
        compareChecksum();
        return ticked;
    }

    /** Notes whether the tick that was just played has left the recording, and what an edit would now change. */
    private void compareChecksum() {
        long checksum = simulation.checksum();
        if (leftAt.isEmpty() && played != null && !schemaMigration.isNeeded() && played.checksum() != checksum) {
            leftAt = OptionalLong.of(position);
        }
        expected = OptionalLong.of(checksum);
    }

    @Override
    public OptionalLong leftAt() {
        OptionalLong before = expected;
        boolean edited = leftAt.isEmpty() && before.isPresent() && before.getAsLong() != simulation.checksum();
        return edited ? OptionalLong.of(simulation.tickNumber()) : leftAt;
    }

    private boolean playToNextTick() throws IOException {
        for (RecordingReader.Event event = reader.next(); event != null; event = reader.next()) {
            FrameBuffer frames = framesOf(event);
            if (event instanceof RecordingReader.Jump jump) {
                rewind(jump.segment());
            } else if (!(event instanceof RecordingReader.Edit)) {
                simulation.tick(frames);
                played = event instanceof RecordingReader.Ticked tick ? tick : null;
                position = simulation.tickNumber();
                return true;
            } else if (!frames.isEmpty()) {
                simulation.edit(frames, ((RecordingReader.Edit) event).times());
            }
        }
        return false;
    }

    @Override
    public void seek(long tick) {
        if (closed) {
            throw new IllegalStateException("This replay is closed. Use it before close(), or open it again.");
        }
        int segment = recording.segmentAt(tick);
        if (segment < 0 || tick > recording.segments().get(segment).toTick()) {
            throw new IllegalArgumentException(
                    "The recording has no tick " + tick + ". It goes from " + firstTick() + " to " + lastTick()
                            + (tick > firstTick() && tick < lastTick() ? ", but a restore skipped that one." : "."));
        }
        reading(() -> {
            rewind(segment);
            return playTo(tick);
        });
        compareChecksum();
    }

    private boolean playTo(long tick) throws IOException {
        boolean more = true;
        while (more && position < tick) {
            more = playToNextTick();
        }
        return more;
    }

    @Override
    public Optional<Desync> check() {
        RecordingReader.Ticked tick = played;
        if (tick == null || tick.checksum() == simulation.checksum()) {
            return Optional.empty();
        }
        return reading(() -> {
            EntityRecords recorded = stateReader.entitiesAfter(tick.number());
            Optional<Desync> seen = compareWith(recorded, tick.number());
            // Converted values hash differently, so then the values alone decide.
            return seen.isPresent() || !schemaMigration.keepsChecksum(recorded) ? seen : compareLater(tick);
        });
    }

    /** Compares the present state with its recording, given the tick in which they diverged. */
    private Optional<Desync> compareWith(EntityRecords recorded, long diverged) {
        return Divergence.between(
                schemaMigration.convert(recorded),
                EntityRecords.of(SnapshotData.of(simulation.snapshot())),
                diverged,
                position);
    }

    /** Plays on to the next keyframe, compares there, and comes back. */
    private Optional<Desync> compareLater(RecordingReader.Ticked tick) throws IOException {
        List<Long> keyframes = recording.keyframeTicks(tick.number());
        Optional<Desync> seen = Optional.empty();
        if (!keyframes.isEmpty() && keyframes.get(0) > tick.number()) {
            OptionalLong left = leftAt;
            expected = OptionalLong.empty();
            try {
                playTo(keyframes.get(0));
                seen = compareWith(stateReader.entitiesAfter(position), tick.number());
            } catch (TickException wentTooFarWrong) {
                seen = Optional.empty();
            } finally {
                seek(tick.number());
                if (leftAt.isPresent() && left.isPresent()) leftAt = left;
            }
        }
        return seen.or(() -> Divergence.unexplained(tick.number()));
    }

    @Override
    public Optional<Desync> verify() {
        seek(firstTick());
        Optional<Desync> found = Optional.empty();
        while (found.isEmpty() && position < lastTick() && tick()) {
            found = check();
        }
        return found;
    }

    /** The state after a tick, if replaying to it gives the recorded checksum. */
    Optional<EntityRecords> entitiesIfReproduced(RecordingReader.Ticked tick) {
        try {
            seek(tick.number());
        } catch (TickException notReproduced) {
            return Optional.empty();
        }
        return simulation.checksum() == tick.checksum()
                ? Optional.of(EntityRecords.of(SnapshotData.of(simulation.snapshot())))
                : Optional.empty();
    }

    @Override
    public void close() {
        reading(() -> {
            try (recording) {
                closed = true;
                simulation.close();
            }
            return true;
        });
    }

    private static <T> T reading(Reading<T> step) {
        try {
            return step.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("playing a recording", full);
        }
    }
}
