package dev.mecs.sample.cli;

import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link GameSession} whose game runs in this process. It owns the simulation, its runner, its views and its files. A
 * client calls {@link #advance} in each frame until the session {@linkplain #isOver is over}, and the command calls
 * {@link #finish} if the run ended without an error.
 */
public final class LocalSession implements GameSession, AutoCloseable {
    private final Simulation sim;
    private final @Nullable Replay replay;
    private final @Nullable Recording recording;
    private final @Nullable Path save;
    private final Runner runner;
    private final Playback playback = new Playback(true);
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private @Nullable Inspector inspector;
    private volatile boolean stopped;
    private long ticks;
    private long maxTicks = Long.MAX_VALUE;

    LocalSession(Simulation sim, @Nullable Replay replay, @Nullable Recording recording, @Nullable Path save) {
        this.sim = sim;
        this.replay = replay;
        this.recording = recording;
        this.save = save;
        runner = (replay == null ? Runner.of(sim) : Runner.of(replay)).afterTick(this::ticked);
        onClose(new ExitDelay(this::stop)::close);
        onClose(replay == null ? sim::close : replay::close);
        onClose(runner::close);
    }

    public Simulation simulation() {
        return sim;
    }

    public Runner runner() {
        return runner;
    }

    @Override
    public Playback playback() {
        return playback;
    }

    @Override
    public boolean isReplay() {
        return replay != null;
    }

    @Override
    public boolean staysOpenAfterWin() {
        return isReplay() || isInspected();
    }

    boolean isInspected() {
        return inspector != null;
    }

    /** Attaches the inspector, and gives the address of its page. */
    URI inspect() {
        inspector = Inspector.attach(runner);
        onClose(inspector::close);
        return inspector.url();
    }

    /** The ticks that this session has run. */
    public long ticks() {
        return ticks;
    }

    /** Joins as player 1. The view is closed after the save, which would otherwise record that its player had left. */
    @Override
    public View join(View.Builder builder) {
        View view = builder.join(sim, 1);
        onClose(view::close);
        return view;
    }

    @Override
    public View watch(View.Builder builder) {
        View view = builder.watchAll(sim);
        onClose(view::close);
        return view;
    }

    /** Adds something to close with the session, before all that was added earlier. */
    public void onClose(Runnable closer) {
        closers.push(closer);
    }

    /** Ends the session once it has run that many ticks. */
    public void limit(long limit) {
        maxTicks = limit;
    }

    /**
     * Runs the ticks that have come due in that much time.
     *
     * @throws SessionException if a replay differs from its recording
     */
    @Override
    public void advance(double seconds) {
        try {
            if (!isOver()) runner.update(seconds);
        } catch (UncheckedIOException e) {
            throw new SessionException(Objects.requireNonNull(e.getCause()));
        }
        boolean atEnd = replay != null && sim.tickNumber() >= replay.lastTick();
        Playback.State halted = atEnd ? Playback.State.REPLAYED : Playback.State.PAUSED;
        Entity focus = inspector == null ? Entity.NONE : inspector.focus().orElse(Entity.NONE);
        playback.set(runner.isPaused() ? halted : Playback.State.RUNNING, focus);
    }

    private void ticked() {
        // Pauses the runner, since more ticks may be due in this frame.
        if (++ticks >= maxTicks) runner.pause();
        // The inspector's page says when a replay has left its recording, which its edits may well cause.
        if (replay == null || isInspected()) return;
        replay.check().ifPresent(desync -> {
            throw new SessionException("The replay differs from its recording. " + desync);
        });
    }

    /** Runs with no client until the game is done: as fast as it can, or at its own rate for the inspector. */
    public void runHeadless(BooleanSupplier done) {
        if (isInspected()) {
            Pacer pacer = new Pacer();
            while (!isOver()) advance(pacer.awaitFrame());
        } else {
            double tickSeconds = 1.0 / sim.game().ticksPerSecond();
            while (!isOver() && playback.isRunning() && !done.getAsBoolean()) advance(tickSeconds);
        }
    }

    /**
     * Plays the game. If that throws under the inspector, the process stays until it is stopped, so that the page can
     * look at what the failure left. A run with a limit of ticks is meant to end, and stays only for an open page.
     */
    public <T> T play(PrintWriter err, Supplier<T> game) {
        try {
            return game.get();
        } catch (RuntimeException failure) {
            if (inspector == null) throw failure;
            inspector.report(failure);
            if (maxTicks != Long.MAX_VALUE) throw failure;
            Terminal.printError(failure + " The inspector shows what it left. Press Ctrl+C to end.", err);
            err.flush();
            for (Pacer pacer = new Pacer(); !stopped; ) pacer.awaitFrame();
            throw failure;
        }
    }

    @Override
    public void step() {
        runner.step();
    }

    @Override
    public void togglePause() {
        if (runner.isPaused()) runner.resume();
        else runner.pause();
    }

    @Override
    public void stop() {
        stopped = true;
    }

    public boolean wasStopped() {
        return stopped;
    }

    @Override
    public boolean isOver() {
        return stopped || ticks >= maxTicks;
    }

    /** Saves the game, if that was asked for, and completes the recording. */
    public void finish() {
        try (recording) {
            if (save != null) sim.snapshot().writeTo(save);
        } catch (IOException e) {
            throw new SessionException(e);
        }
    }

    /**
     * Closes everything, the newest first. Without {@link #finish}, the save file is left unchanged, and the recording
     * ends with the failure.
     */
    @Override
    public void close() {
        if (closers.isEmpty()) return;
        try {
            closers.pop().run();
        } finally {
            close();
        }
    }
}
