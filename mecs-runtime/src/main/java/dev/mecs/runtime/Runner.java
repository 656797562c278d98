package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ticks a simulation, or plays a replay, at the game's fixed rate. Either call {@link #update} from a frame loop, or
 * {@link #start} it on a thread of its own. Any thread may pause it, step it and set its speed.
 */
public final class Runner implements AutoCloseable {
    private static final double MIN_SPEED = 0.01;
    private static final double MAX_SPEED = 1000;
    private static final double DEFAULT_CATCH_UP_SECONDS = 0.25;
    private static final double NANOS = 1e9;
    private static final long MAX_SLEEP_NANOS = 50_000_000;

    /** Frames that add up to a tick must give one, however their sum was rounded. */
    private static final double ROUNDING = 1e-6;

    private final Simulation simulation;
    private final @Nullable Replay replay;
    private final int ticksPerSecond;
    private final List<Runnable> beforeTick = new CopyOnWriteArrayList<>();
    private final List<Runnable> afterTick = new CopyOnWriteArrayList<>();
    private final List<Consumer<Throwable>> onFailure = new CopyOnWriteArrayList<>();
    private final AtomicInteger steps = new AtomicInteger();
    private final CompletableFuture<Runner> ended = new CompletableFuture<>();
    private volatile boolean paused;
    private volatile boolean closed;
    private volatile double speed = 1;
    private volatile double catchUpSeconds = DEFAULT_CATCH_UP_SECONDS;
    private volatile @Nullable Thread thread;
    private double ticksOwed;

    private Runner(Simulation simulation, @Nullable Replay replay) {
        this.simulation = simulation;
        this.replay = replay;
        ticksPerSecond = simulation.game().ticksPerSecond();
    }

    /** A runner of a simulation. It does not own it: close both. */
    public static Runner of(Simulation simulation) {
        return new Runner(simulation, null);
    }

    /** A runner of a replay. It pauses at the end, so {@link #resume} it after a seek from there. */
    public static Runner of(Replay replay) {
        return new Runner(replay.simulation(), replay);
    }

    /** The simulation that it ticks. */
    public Simulation simulation() {
        return simulation;
    }

    /** The replay that it plays, if it plays one. */
    public Optional<Replay> replay() {
        return Optional.ofNullable(replay);
    }

    /** Adds something to do before each tick, on the ticking thread, such as updating a bot's view. */
    public Runner beforeTick(Runnable action) {
        beforeTick.add(Objects.requireNonNull(action));
        return this;
    }

    /** Adds something to do after each tick, on the ticking thread, such as reading {@link Simulation#report}. */
    public Runner afterTick(Runnable action) {
        afterTick.add(Objects.requireNonNull(action));
        return this;
    }

    /**
     * Adds something to do when a tick or an action throws. It runs on the ticking thread before the exception goes on,
     * so the simulation is still open, and as the tick left it.
     */
    public Runner onFailure(Consumer<Throwable> listener) {
        onFailure.add(Objects.requireNonNull(listener));
        return this;
    }

    /**
     * Runs, on this thread, the ticks that have come due in that much time.
     *
     * @return how many ran
     * @throws TickException if game code throws
     * @throws IllegalStateException if the runner has been started or closed
     */
    public int update(double elapsedSeconds) {
        if (thread != null || closed) {
            throw new IllegalStateException(
                    closed
                            ? "This runner is closed."
                            : "This runner ticks on its own thread. Call either start or update.");
        }
        if (!(elapsedSeconds >= 0)) {
            throw new IllegalArgumentException("The elapsed time is " + elapsedSeconds + " seconds. Give 0 or more.");
        }
        return runDue(elapsedSeconds, Long.MAX_VALUE);
    }

    private int runDue(double elapsedSeconds, long budgetNanos) {
        double rate = ticksPerSecond * speed;
        ticksOwed = paused
                ? ticksOwed % 1
                : Math.min(ticksOwed + elapsedSeconds * rate, Math.max(catchUpSeconds * rate, 1) + ticksOwed % 1);
        long start = System.nanoTime();
        int ran = 0;
        try {
            while (!closed && System.nanoTime() - start < budgetNanos && takeDueTick()) {
                run(beforeTick);
                if (tick()) {
                    ran++;
                    run(afterTick);
                } else {
                    pause();
                }
            }
        } catch (RuntimeException | Error failure) {
            tellOf(failure);
            throw failure;
        }
        return ran;
    }

    private boolean tick() {
        if (replay != null) return replay.tick();
        simulation.tick();
        return true;
    }

    /** A listener that throws must not hide the failure. */
    private void tellOf(Throwable failure) {
        for (Consumer<Throwable> listener : onFailure) {
            try {
                listener.accept(failure);
            } catch (RuntimeException second) {
                if (!second.equals(failure)) failure.addSuppressed(second);
            }
        }
    }

    /** In a server's room, an action that throws is a warning, so that it cannot cost the players their game. */
    private void run(List<Runnable> actions) {
        for (int i = 0; i < actions.size(); i++) {
            try {
                actions.get(i).run();
            } catch (Throwable failure) {
                if (!Engines.core(Simulation.Engine.class).reportToHost(simulation, failure)) throw failure;
            }
        }
    }

    private boolean takeDueTick() {
        if (Engines.core(Simulation.Engine.class).isPausedByFailure(simulation)) {
            ticksOwed = 0;
            return false;
        }
        if (paused || ticksOwed < 1 - ROUNDING) {
            return steps.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
        }
        ticksOwed = Math.max(0, ticksOwed - 1);
        return true;
    }

    /**
     * Ticks on a new thread until it is closed or a tick throws, which is logged to the {@link System.Logger}
     * {@code dev.mecs}. Other threads then reach the simulation through views, {@link Simulation#submit} and
     * {@link Simulation#betweenTicks}.
     */
    public synchronized Runner start() {
        Engines.core(Simulation.Engine.class).checkNotHosted(simulation, "Runner.start");
        if (thread != null || closed) {
            throw new IllegalStateException("This runner has been started or closed already.");
        }
        Thread started = new Thread(this::loop, "mecs-runner");
        thread = started;
        started.start();
        return this;
    }

    private void loop() {
        try {
            long last = System.nanoTime();
            while (!closed) {
                long now = System.nanoTime();
                runDue((now - last) / NANOS, MAX_SLEEP_NANOS);
                last = now;
                double dueIn = paused ? MAX_SLEEP_NANOS : (1 - ticksOwed) / (ticksPerSecond * speed) * NANOS;
                // Only close ends this loop. With the interrupt flag set, it would spin instead of sleeping.
                Thread.interrupted();
                LockSupport.parkNanos((long) Math.min(dueIn, MAX_SLEEP_NANOS) - (System.nanoTime() - now));
            }
        } catch (RuntimeException | Error e) {
            try {
                System.getLogger("dev.mecs").log(System.Logger.Level.ERROR, "The runner has stopped.", e);
            } finally {
                ended.completeExceptionally(e);
            }
        }
        ended.complete(this);
    }

    /** Completes when the runner is closed, or exceptionally when a tick on its own thread throws. */
    public CompletionStage<Runner> ended() {
        return ended.minimalCompletionStage();
    }

    /** Stops the clock. */
    public void pause() {
        paused = true;
    }

    /** Starts the clock again. */
    public void resume() {
        paused = false;
        wake();
    }

    /** Whether the clock is stopped. */
    public boolean isPaused() {
        return paused;
    }

    /** Pauses, and has one more tick run: by the next {@link #update}, or soon on the runner's own thread. */
    public void step() {
        pause();
        steps.incrementAndGet();
        wake();
    }

    /** How fast game time passes. The default is 1. */
    public double speed() {
        return speed;
    }

    /** Sets the speed, from 0.01 to 1,000. A tick's length in game time stays the same. */
    public Runner speed(double factor) {
        if (!(factor >= MIN_SPEED && factor <= MAX_SPEED)) {
            throw new IllegalArgumentException("The speed is " + factor + ". Give 0.01 to 1000.");
        }
        speed = factor;
        Engines.core(Simulation.Engine.class).setSpeed(simulation, (float) factor);
        wake();
        return this;
    }

    /**
     * Sets how much lost time is made up for after a stall. Beyond that the game slows down, instead of falling ever
     * further behind. The default is a quarter of a second.
     */
    public Runner maxCatchUp(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("The catch-up is " + time + ". Give 0 or more.");
        }
        catchUpSeconds = time.getSeconds() + time.getNano() / NANOS;
        return this;
    }

    private void wake() {
        LockSupport.unpark(thread);
    }

    /**
     * Stops ticking, and waits for a tick that is running on its own thread, unless that has called
     * {@link System#exit}.
     *
     * @throws TickException if one ended that thread
     * @throws IllegalStateException inside {@link Simulation#betweenTicks}, for which that thread may be waiting
     */
    @Override
    public void close() {
        Engines.core(Simulation.Engine.class).checkNotHosted(simulation, "Runner.close");
        boolean waits = thread != null && thread != Thread.currentThread();
        if (waits && !ended.isDone() && Engines.core(Simulation.Engine.class).isHeld(simulation)) {
            throw new IllegalStateException("A started runner cannot be closed inside betweenTicks, since its thread"
                    + " waits for that to end. Close it before or after.");
        }
        boolean first = !closed;
        closed = true;
        wake();
        if (thread == null) {
            ended.complete(this);
        } else if (waits) {
            try {
                awaitEnd();
            } catch (CompletionException e) {
                if (first) throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
    }

    /** A thread that calls {@link System#exit} waits for the shutdown hooks, so a hook must not wait for it. */
    private void awaitEnd() {
        while (isShuttingDown() && !ended.isDone()) {
            if (Arrays.stream(Objects.requireNonNull(thread).getStackTrace()).anyMatch(Runner::isExit)) return;
            LockSupport.parkNanos(MAX_SLEEP_NANOS);
        }
        ended.join();
    }

    private static boolean isExit(StackTraceElement call) {
        return call.getClassName().equals(Runtime.class.getName())
                && call.getMethodName().equals("exit");
    }

    private static boolean isShuttingDown() {
        try {
            return Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        } catch (IllegalStateException inProgress) {
            return true;
        }
    }
}
