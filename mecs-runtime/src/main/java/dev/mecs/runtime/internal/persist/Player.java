package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.memory.Heap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Replay}. */
public final class Player implements Replay {
    private final Tape tape;
    private final Playable simulation;
    private final MigrationPlan migration;
    private final Evolution evolution;
    private final Playhead playhead;
    private final Playhead tracer;
    private Playhead.@Nullable Ticked played;
    private long position;
    private boolean closed;

    private interface Reading<T> {
        T get() throws IOException;
    }

    private Player(Tape tape, Playable simulation, MigrationPlan migration) throws IOException {
        this.tape = tape;
        this.simulation = simulation;
        this.migration = migration;
        evolution = new Evolution(tape.codebook(), simulation.catalog(), migration);
        playhead = new Playhead(tape);
        tracer = new Playhead(tape);
        if (evolution.isNeeded()) {
            checkFit();
        }
        rewind(0);
    }

    /** Opens a recording in a simulation that is made for it, and has not run its start-up. */
    public static Player open(Path file, Supplier<Playable> simulations, MigrationPlan migration) throws IOException {
        Tape tape = Tape.open(file);
        Playable simulation = null;
        try {
            simulation = simulations.get();
            return new Player(tape, simulation, migration);
        } catch (IOException | RuntimeException | Error e) {
            tape.close();
            if (simulation != null) {
                simulation.close();
            }
            if (e instanceof OutOfMemoryError full) throw Heap.noRoomFor("playing a recording", full);
            throw e;
        }
    }

    /** Converts the whole recording once, so that every loss is listed before anything plays. */
    private void checkFit() throws IOException {
        for (int stretch = 0; stretch < tape.stretches().size(); stretch++) {
            evolution.convert(tape.keyframe(stretch));
        }
        for (Playhead.Event event = playhead.next(); event != null; event = playhead.next()) {
            framesOf(event);
        }
        evolution.check();
    }

    private FrameBuffer framesOf(Playhead.Event event) {
        if (event instanceof Playhead.Edit edit) return evolution.convert(edit.command(), PendingFrames.Queue.COMMANDS);
        if (event instanceof Playhead.Ticked tick) return evolution.convert(tick.input(), PendingFrames.Queue.INPUT);
        if (event instanceof Playhead.Failed tick) return evolution.convert(tick.input(), PendingFrames.Queue.INPUT);
        return new FrameBuffer();
    }

    private void rewind(int stretch) throws IOException {
        simulation.restore(tape.keyframe(stretch), migration);
        playhead.moveTo(stretch);
        played = null;
        position = simulation.tickNumber();
    }

    @Override
    public Simulation simulation() {
        return simulation;
    }

    @Override
    public long firstTick() {
        return tape.firstTick();
    }

    @Override
    public long lastTick() {
        return tape.lastTick();
    }

    @Override
    public boolean isComplete() {
        return tape.isComplete();
    }

    @Override
    public Optional<String> failure() {
        return tape.failure();
    }

    @Override
    public boolean tick() {
        if (simulation.tickNumber() != position) {
            throw new IllegalStateException(
                    "The replay's simulation was ticked or restored from outside. Call seek first.");
        }
        played = null;
        return reading(this::playToNextTick);
    }

    private boolean playToNextTick() throws IOException {
        for (Playhead.Event event = playhead.next(); event != null; event = playhead.next()) {
            FrameBuffer frames = framesOf(event);
            if (event instanceof Playhead.Jump jump) {
                rewind(jump.stretch());
            } else if (!(event instanceof Playhead.Edit)) {
                simulation.tick(frames);
                played = event instanceof Playhead.Ticked tick ? tick : null;
                position = simulation.tickNumber();
                return true;
            } else if (!frames.isEmpty()) {
                simulation.edit(frames, ((Playhead.Edit) event).times());
            }
        }
        return false;
    }

    @Override
    public void seek(long tick) {
        if (closed) {
            throw new IllegalStateException("This replay is closed. Use it before close(), or open it again.");
        }
        int stretch = tape.stretchAt(tick);
        if (stretch < 0 || tick > tape.stretches().get(stretch).toTick()) {
            throw new IllegalArgumentException(
                    "The recording has no tick " + tick + ". It goes from " + firstTick() + " to " + lastTick()
                            + (tick > firstTick() && tick < lastTick() ? ", but a restore skipped that one." : "."));
        }
        reading(() -> {
            rewind(stretch);
            return playTo(tick);
        });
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
        Playhead.Ticked tick = played;
        if (tick == null || tick.checksum() == simulation.checksum()) {
            return Optional.empty();
        }
        return reading(() -> {
            Rows recorded = tracer.rowsAfter(tick.number());
            Optional<Desync> seen = compareWith(recorded, tick.number());
            // Converted values hash differently, so then the values alone decide.
            return seen.isPresent() || !evolution.keepsChecksum(recorded) ? seen : compareLater(tick);
        });
    }

    /** Compares the present state with its recording, given the tick in which they parted. */
    private Optional<Desync> compareWith(Rows recorded, long parted) {
        return Divergence.between(
                evolution.convert(recorded), Rows.of(Image.of(simulation.snapshot())), parted, position);
    }

    /** Plays on to the next keyframe, compares there, and comes back. */
    private Optional<Desync> compareLater(Playhead.Ticked tick) throws IOException {
        List<Long> keyframes = tape.keyframeTicks(tick.number());
        Optional<Desync> seen = Optional.empty();
        if (!keyframes.isEmpty() && keyframes.get(0) > tick.number()) {
            try {
                playTo(keyframes.get(0));
                seen = compareWith(tracer.rowsAfter(position), tick.number());
            } catch (TickException wentTooFarWrong) {
                seen = Optional.empty();
            } finally {
                seek(tick.number());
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
    Optional<Rows> rowsIfFaithful(Playhead.Ticked tick) {
        try {
            seek(tick.number());
        } catch (TickException unfaithful) {
            return Optional.empty();
        }
        return simulation.checksum() == tick.checksum()
                ? Optional.of(Rows.of(Image.of(simulation.snapshot())))
                : Optional.empty();
    }

    @Override
    public void close() {
        reading(() -> {
            try (tape) {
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
            throw Heap.noRoomFor("playing a recording", full);
        }
    }
}
