package dev.mecs.behaviour.lifecycle;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Gate;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Heavy;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Hook;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Mass;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Numbered;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Position;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Run;
import dev.mecs.behaviour.lifecycle.LifecycleGame.Wind;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    @RegisterExtension
    final Simulations games = new Simulations(LifecycleGameRegistry.get());

    private Hook hook = uses -> {};
    private Simulation sim;
    private Entity entity;

    private void start(String method, boolean verify) {
        sim = games.start(builder ->
                builder.verify(verify).only("LifecycleGame." + method).resource(Hook.class, uses -> hook.accept(uses)));
        entity = sim.edit()
                .spawn(
                        new Position(1),
                        new ChildOf(sim.edit().spawnMany(3, new Mass(5)).get(0)));
        sim.submit(new Run(entity));
    }

    /** Every call that the host can make but submit and close, on objects that it gets now. */
    private List<Executable> hostCalls() {
        Entities entities = sim.entities();
        EntityLibrary world = sim.edit();
        EntityQuery<Heavy> query = entities.query(Heavy.class);
        Iterator<Heavy> iterator = query.iterator();
        Heavy result = iterator.next();
        MassReader mass = query.findOrNull(result.entity()).mass();
        return List.of(
                sim::tick,
                () -> sim.advance(1),
                sim::tickNumber,
                sim::checksum,
                sim::report,
                sim::entities,
                sim::edit,
                entities::size,
                entities::with,
                () -> entities.isAlive(entity),
                () -> entities.has(entity, Mass.class),
                () -> entities.get(entity, Position.class),
                () -> entities.find(entity, Position.class),
                () -> entities.singleton(Wind.class),
                () -> entities.query(Heavy.class),
                () -> entities.children(entity),
                () -> entities.referrers(entity, ChildOf.class),
                world::spawn,
                () -> world.spawnMany(2),
                () -> world.set(entity, new Mass(1)),
                () -> world.remove(entity, Position.class),
                () -> world.setSingleton(new Wind(1)),
                () -> world.destroy(entity),
                query::count,
                query::iterator,
                () -> query.findOrNull(entity),
                iterator::hasNext,
                iterator::next,
                () -> result.mass().value(),
                mass::value,
                mass::toRecord);
    }

    private static void assertAllRefused(List<Executable> calls, String... words) {
        for (int i = 0; i < calls.size(); i++) {
            assertNames(assertThrows(IllegalStateException.class, calls.get(i), "call " + i), words);
        }
    }

    private Map<String, Runnable> keptParameters() {
        Map<String, Runnable> kept = new TreeMap<>();
        hook = kept::putAll;
        sim.tick();
        assertThat(kept).isNotEmpty();
        return kept;
    }

    @Test
    void afterCloseEveryCallOfTheHostIsRefused() {
        start("system", false);
        List<Executable> calls = hostCalls();
        sim.close();
        sim.close();
        assertAllRefused(calls, "closed");
        assertAllRefused(List.of(() -> sim.submit(new Run(entity)), () -> sim.submit(1, new Run(entity))), "closed");
    }

    @Test
    void aThreadThatGivesZeroAsItsIdIsRefusedLikeAnyOther() throws Exception {
        FutureTask<Void> task = new FutureTask<>(this::afterCloseEveryCallOfTheHostIsRefused, null);
        new Thread(task) {
            @Override
            public long getId() {
                return 0;
            }
        }.start();
        task.get();
    }

    @Test
    void reportsAndListsOutliveTheSimulation() {
        start("system", false);
        sim.tick();
        TickReport report = sim.report();
        List<Entity> placed = sim.entities().with(Position.class);
        sim.close();

        assertThat(report.visited("LifecycleGame.system")).isEqualTo(1);
        assertThat(report.sent(Run.class)).isEmpty();
        assertThat(placed).containsExactly(entity);
    }

    @ParameterizedTest
    @CsvSource({"system,false", "system,true", "interpreter,false", "interpreter,true"})
    void keptParametersAreRefusedBetweenTicksAfterDestroyAndAfterClose(String method, boolean verify) {
        start(method, verify);
        Map<String, Runnable> kept = keptParameters();
        Runnable useAll = () -> kept.forEach((name, use) ->
                assertNames(assertThrows(IllegalStateException.class, use::run, name), "LifecycleGame." + method));

        long checksum = sim.checksum();
        useAll.run();
        assertThat(sim.checksum()).isEqualTo(checksum);
        sim.entities().with().forEach(sim.edit()::destroy);
        useAll.run();
        sim.close();
        useAll.run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"system", "interpreter"})
    void gameCodeCannotCallBackIntoItsSimulation(String method) {
        start(method, false);
        List<Executable> calls = hostCalls();
        long checksum = sim.checksum();
        hook = uses -> {
            assertAllRefused(calls);
            assertThrows(IllegalStateException.class, sim::close);
        };
        sim.tick();
        assertThat(sim.report().visited("LifecycleGame." + method)).isEqualTo(1);
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void aMessageSubmittedDuringATickWaitsForTheNext() {
        start("interpreter", false);
        hook = uses -> sim.submit(new Run(entity));
        for (int tick = 0; tick < 3; tick++) {
            sim.tick();
            assertThat(sim.report().visited("LifecycleGame.interpreter")).isEqualTo(1);
        }
    }

    @Test
    void aSecondThreadIsRefusedDuringATickAndWelcomeAfterIt() throws Exception {
        start("system", false);
        List<Executable> calls = hostCalls();
        long checksum = sim.checksum();
        Gate gate = new Gate();
        hook = uses -> gate.pass();
        Future<?> tick = games.pool(1).submit(sim::tick);
        try {
            gate.awaitArrival();
            assertAllRefused(calls, "thread");
            assertThrows(IllegalStateException.class, sim::close);
            sim.submit(new Numbered(0, 0));
        } finally {
            gate.open();
            tick.get();
        }
        assertThat(sim.checksum()).isEqualTo(checksum);
        sim.tick();
        assertThat(sim.tickNumber()).isEqualTo(2);
    }

    @Test
    void anInterpretersParametersAreRefusedOnAnotherThread() {
        start("interpreter", false);
        ExecutorService pool = games.pool(1);
        long checksum = sim.checksum();
        hook = uses -> uses.forEach((name, use) -> assertThat(assertThrows(
                        ExecutionException.class, () -> pool.submit(use).get(), name))
                .hasCauseThat()
                .isInstanceOf(IllegalStateException.class));
        sim.tick();
        assertThat(sim.report().visited("LifecycleGame.interpreter")).isEqualTo(1);
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void messagesFromManyThreadsAllArriveInEachThreadsOrder() {
        start("numbered", false);
        ExecutorService pool = games.pool(4);
        CompletableFuture<?> senders = CompletableFuture.allOf(IntStream.range(0, 4)
                .mapToObj(source -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 5_000).forEach(number -> sim.submit(new Numbered(source, number))),
                        pool))
                .toArray(CompletableFuture<?>[]::new));
        while (!senders.isDone()) {
            sim.tick();
        }
        senders.join();
        sim.tick();

        int[] next = new int[4];
        for (Object message : games.logged()) {
            Numbered numbered = (Numbered) message;
            assertThat(numbered.number()).isEqualTo(next[numbered.source()]++);
        }
        assertThat(next).isEqualTo(new int[] {5_000, 5_000, 5_000, 5_000});
    }
}
