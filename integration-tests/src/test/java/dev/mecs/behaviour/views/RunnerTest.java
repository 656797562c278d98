package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Logged;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RunnerTest extends Views {
    private final Runner runner = Runner.of(sim);

    @Test
    void ticksComeAtTheGamesRateWhateverTheFrames() {
        assertThat(IntStream.range(0, 1440)
                        .map(frame -> runner.update(1.0 / 144))
                        .sum())
                .isEqualTo(100);
        runner.speed(3);
        assertThat(IntStream.range(0, 50).map(frame -> runner.update(0.2)).sum())
                .isEqualTo(300);
        assertThat(sim.tickNumber()).isEqualTo(400);
    }

    @Test
    void anInterruptDoesNotKeepAStartedRunnerFromSleeping() throws Exception {
        CompletableFuture<Thread> ticking = new CompletableFuture<>();
        try (runner) {
            runner.afterTick(() -> {
                        runner.pause();
                        Thread.currentThread().interrupt();
                        ticking.complete(Thread.currentThread());
                    })
                    .start();
            // A thread whose flag stays set would spin, since it cannot park.
            for (int tries = 0; tries < 10_000 && ticking.get().isInterrupted(); tries++) Thread.sleep(1);
            assertThat(ticking.get().isInterrupted()).isFalse();
        }
    }

    @Test
    void catchingUpIsBounded() {
        assertThat(runner.update(3600)).isEqualTo(2);
        assertThat(runner.update(0)).isEqualTo(0);
        assertThat(runner.maxCatchUp(Duration.ofSeconds(1)).update(3600)).isEqualTo(10);
        assertThat(runner.maxCatchUp(Duration.ofSeconds(0)).update(3600)).isEqualTo(1);
    }

    @Test
    void aPauseOwesNothingAndAStepIsOneTick() {
        runner.beforeTick(() -> log.add(sim.tickNumber()))
                .afterTick(() -> log.add("done"))
                .pause();
        assertThat(runner.update(10)).isEqualTo(0);
        runner.step();
        runner.step();
        assertThat(runner.update(10)).isEqualTo(2);
        assertThat(runner.isPaused()).isTrue();
        runner.resume();
        assertThat(runner.update(0.1)).isEqualTo(1);
        assertThat(log.take())
                .containsExactly(0L, "done", 1L, "done", 2L, "done")
                .inOrder();
    }

    @Test
    void impossibleTimesAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> runner.update(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> runner.update(-1));
        assertNames(assertThrows(IllegalArgumentException.class, () -> runner.speed(0)), "0.01 to 1000");
        assertThrows(IllegalArgumentException.class, () -> join().update(Double.POSITIVE_INFINITY));
    }

    @Test
    void aReplayPausesAtItsEnd(@TempDir Path folder) throws IOException {
        mover(1);
        try (Recording recording = sim.record(folder.resolve("run"))) {
            sim.advance(3);
        }
        try (Replay replay = Replay.open(folder.resolve("run"), Simulation.builder(FieldRegistry.get()));
                Runner player = Runner.of(replay)) {
            assertThat(player.maxCatchUp(Duration.ofSeconds(10)).update(10)).isEqualTo(3);
            assertThat(player.isPaused()).isTrue();
            assertThat(replay.simulation().checksum()).isEqualTo(sim.checksum());
        }
    }

    @Test
    void anExceptionEndsItsThreadAndIsNotLost() {
        sim.submit(new Field.Fail());
        try (Logged logged = new Logged()) {
            runner.speed(100).start();
            assertThat(assertThrows(
                            ExecutionException.class,
                            () -> runner.ended().toCompletableFuture().get()))
                    .hasCauseThat()
                    .isInstanceOf(TickException.class);
            assertThat(String.join("", logged.lines())).containsMatch("runner has stopped.*Field.fail.*as asked");
        }
        assertThrows(TickException.class, runner::close);
    }

    @Test
    void toolsOnOtherThreadsGetWholeTicksAndNobodyIsRefused() throws Exception {
        Entity entity = mover(1);
        runner.speed(1000).start();
        assertThrows(IllegalStateException.class, () -> runner.update(0));
        Runnable tool = () -> {
            for (long tick = 0; tick < 500; ) {
                tick = sim.betweenTicks(() -> {
                    sim.edit().destroy(sim.edit().spawn());
                    assertThat(sim.entities().get(entity, Field.Position.class).x())
                            .isEqualTo((float) sim.tickNumber());
                    return sim.betweenTicks(sim::tickNumber);
                });
            }
        };
        CompletableFuture<Void> other = CompletableFuture.runAsync(tool);
        try {
            tool.run();
            other.get();
        } finally {
            runner.close();
        }
    }

    @Test
    void aToolThatArrivesJustAsTheDriverEntersIsNotRefused() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> driver = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                sim.tickNumber();
            }
        });
        // On a busy machine each visit may wait for a time slice.
        long enough = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);
        try {
            for (int visit = 0; visit < 10_000 && System.nanoTime() - enough < 0; visit++) {
                assertThat(sim.betweenTicks(sim::tickNumber)).isEqualTo(0);
                // Each visit comes at another moment of the driver's waking.
                IntStream.range(0, visit % 2000).forEach(spin -> Thread.onSpinWait());
            }
        } finally {
            done.set(true);
            driver.get();
        }
    }

    @Test
    void aSecondCloseWaitsForTheRunningTickToo() throws Exception {
        Thread closer = Thread.currentThread();
        AtomicBoolean closing = new AtomicBoolean();
        CompletableFuture<Void> closedFromWithin = new CompletableFuture<>();
        runner.beforeTick(() -> {
            runner.close();
            closedFromWithin.complete(null);
            // Until the test's thread waits in close(), or, if that does not wait, for the runner's end.
            while (!closing.get() || closer.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
        });
        runner.afterTick(() -> log.add("done")).start();
        closedFromWithin.get();
        closing.set(true);
        runner.close();
        int seen = log.take().size();
        runner.ended().toCompletableFuture().get();
        assertThat(seen).isEqualTo(1);
    }

    @Test
    void closingInsideBetweenTicksIsRefusedSinceItWouldWaitForItself() {
        try (Runner started = runner.start()) {
            assertNames(
                    sim.betweenTicks(() -> assertThrows(IllegalStateException.class, started::close)),
                    "inside betweenTicks");
        }
    }

    @Test
    void viewsSeeAToolsEditsWithoutATick() {
        View view = join();
        Entity entity = sim.betweenTicks(() -> mover(0));
        view.update(0);
        assertThat(view.entities().isAlive(entity)).isTrue();
    }
}
