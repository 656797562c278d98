package dev.mecs.behaviour.threads;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.threads.ThreadsGame.Position;
import dev.mecs.behaviour.threads.ThreadsGame.Spark;
import dev.mecs.behaviour.threads.ThreadsGame.Velocity;
import dev.mecs.behaviour.threads.ThreadsGame.Waiter;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
    @RegisterExtension
    final Simulations games = new Simulations(ThreadsGameRegistry.get());

    private Simulation start(UnaryOperator<Simulation.Builder> options) {
        return games.start(
                builder -> options.apply(builder.seed(7).resource(CountDownLatch.class, new CountDownLatch(2))));
    }

    private Simulation splitting(int threads, Executor pool) {
        return start(builder -> Simulations.splitting(builder, threads, pool));
    }

    /** Each tick's checksum, counts and sent messages. */
    private static List<Object> history(Simulation sim) {
        List<Object> history = new ArrayList<>();
        for (int tick = 0; tick < 20; tick++) {
            sim.tick();
            history.add(List.of(
                    sim.checksum(),
                    sim.report().visited("ThreadsGame.age"),
                    sim.report().sent(Spark.class)));
        }
        return history;
    }

    private List<Object> onOneThread() {
        return history(start(builder -> builder));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 256})
    void anyNumberOfThreadsGivesTheSameHistory(int threads) {
        assertThat(history(splitting(threads, games.pool(4)))).isEqualTo(onOneThread());
    }

    @Test
    void anUndeclaredExceptionFromAScratchConstructorEndsTheTick() {
        Simulation sim = splitting(2, games.pool(1));
        sim.edit().spawnMany(5_000, new ThreadsGame.Doomed());

        TickException failure = assertThrows(TickException.class, sim::tick);
        assertThat(failure.method()).isEqualTo("ThreadsGame.starve");
        assertThat(failure).hasCauseThat().isInstanceOf(IOException.class);
    }

    @Test
    void theCommonPoolGivesTheSameHistory() {
        assertThat(history(start(builder -> builder.threads(2)))).isEqualTo(onOneThread());
    }

    @Test
    void thePagesOfOneSystemRunAtOnceEachThreadWithItsOwnScratch() {
        Simulation sim = splitting(2, games.pool(1));
        sim.edit().spawnMany(5_000, new Waiter());
        sim.tick();

        List<List<?>> pairs = games.logged().stream()
                .distinct()
                .<List<?>>map(pair -> (List<?>) pair)
                .toList();
        assertThat(pairs).hasSize(2);
        assertThat(pairs.get(0)).containsNoneIn(pairs.get(1));
    }

    @Test
    void simulationsCanTickOnThePoolThatTheyShare() throws Exception {
        ExecutorService pool = games.pool(2);
        List<Callable<List<Object>>> rooms = new ArrayList<>();
        for (int room = 0; room < 4; room++) {
            Simulation sim = splitting(3, pool);
            rooms.add(() -> history(sim));
        }
        List<Object> expected = onOneThread();
        for (Future<List<Object>> room : pool.invokeAll(rooms, 2, TimeUnit.MINUTES)) {
            assertThat(room.get()).isEqualTo(expected);
        }
    }

    @Test
    void aTickDoesNotWaitForHelpersThatStartLateOrAfterClose() {
        List<Runnable> waiting = new ArrayList<>();
        Simulation sim = splitting(4, waiting::add);
        assertThat(history(sim)).isEqualTo(onOneThread());
        assertThat(waiting).isNotEmpty();

        long checksum = sim.checksum();
        waiting.remove(0).run();
        assertThat(sim.checksum()).isEqualTo(checksum);
        sim.close();
        waiting.forEach(Runnable::run);
    }

    @Test
    void aPoolThatRejectsWorkChangesNothing() {
        ExecutorService pool = games.pool(1);
        pool.shutdown();
        assertThat(history(splitting(4, pool))).isEqualTo(onOneThread());
    }

    @Test
    void aPoolThatRunsWorkOnTheCallerChangesNothing() {
        assertThat(history(splitting(4, Runnable::run))).isEqualTo(onOneThread());
    }

    @Test
    void smallWorkStaysOnTheCaller() {
        List<Runnable> asked = new ArrayList<>();
        Simulation sim = start(builder -> builder.threads(4, asked::add).only("ThreadsGame.move"));
        sim.edit().spawnMany(10, new Position(0), new Velocity(1));
        sim.advance(50);
        assertThat(sim.report().visited("ThreadsGame.move")).isEqualTo(10);
        assertThat(asked).isEmpty();
    }

    @Test
    void aPoolThatBreaksLeavesNoWorkForAHelperToDoAfterClose() {
        List<Runnable> waiting = new ArrayList<>();
        Simulation sim = splitting(4, helper -> {
            if (!waiting.isEmpty()) {
                throw new IllegalStateException("The pool has stopped");
            }
            waiting.add(helper);
        });
        assertThat(history(sim)).isEqualTo(onOneThread());
        sim.close();
        waiting.forEach(Runnable::run);
    }
}
