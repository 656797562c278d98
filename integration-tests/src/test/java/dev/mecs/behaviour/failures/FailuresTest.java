package dev.mecs.behaviour.failures;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.failures.FailuresGame.Cursed;
import dev.mecs.behaviour.failures.FailuresGame.Doom;
import dev.mecs.behaviour.failures.FailuresGame.Early;
import dev.mecs.behaviour.failures.FailuresGame.Explode;
import dev.mecs.behaviour.failures.FailuresGame.Late;
import dev.mecs.behaviour.failures.FailuresGame.News;
import dev.mecs.behaviour.failures.FailuresGame.Opening;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.dev.DevHooks;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class FailuresTest {
    @RegisterExtension
    final Simulations games = new Simulations(FailuresGameRegistry.get());

    private final Simulation sim = start(builder -> builder);
    private final EntityLibrary world = sim.edit();
    private final Entity entity = world.spawnMany(1_300, new Early(1)).get(777);

    private Simulation start(UnaryOperator<Simulation.Builder> options) {
        return games.start(builder -> options.apply(builder.resource(Opening.class, new Opening(false))));
    }

    private static TickException assertFails(Executable call, String method, Entity entity, long tick) {
        TickException failure = assertThrows(TickException.class, call);
        assertThat(List.of(failure.method(), failure.entity(), failure.tickNumber()))
                .isEqualTo(List.of("FailuresGame." + method, entity, tick));
        return failure;
    }

    @Test
    void aSystemsFailureNamesTheMethodEntityAndTick() {
        sim.advance(2);
        world.set(entity, new Early(0));
        TickException failure = assertFails(() -> sim.advance(10), "early", entity, 3);

        assertThat(failure).hasCauseThat().isInstanceOf(ArithmeticException.class);
        assertNames(failure, "FailuresGame.early", entity.toString(), "tick 3");
    }

    @Test
    void inDevModeARestoreOrAReloadEndsThePauseBeforeAFailedTick() {
        DevHooks plain = DevHooks.get();
        DevHooks.install(new DevHooks() {
            @Override
            public boolean isActive() {
                return true;
            }
        });
        try {
            Simulation paused = start(builder -> builder);
            Snapshot healthy = paused.snapshot();
            paused.edit().setSingleton(new Doom(true));
            paused.advance(2);
            assertThat(paused.tickNumber()).isEqualTo(0);
            paused.restore(healthy);
            paused.tick();
            assertThat(paused.tickNumber()).isEqualTo(1);

            paused.edit().setSingleton(new Doom(true));
            paused.tick();
            paused.reload(Simulation.builder(FailuresGameRegistry.get())
                    .only("FailuresGame.early")
                    .resource(Opening.class, new Opening(false)));
            paused.tick();
            assertThat(paused.tickNumber()).isEqualTo(2);
        } finally {
            DevHooks.install(plain);
        }
    }

    @Test
    void anErrorInAOncePerTickSystemNamesNoEntity() {
        world.setSingleton(new Doom(true));
        assertThat(assertFails(sim::tick, "once", Entity.NONE, 1))
                .hasCauseThat()
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void anInterpretersFailureNamesTheRecipient() {
        sim.submit(new Explode(entity));
        assertFails(sim::tick, "explode", entity, 1);
    }

    @Test
    void anObserversFailureNamesTheEntity() {
        world.set(entity, new Cursed());
        assertFails(sim::tick, "curse", entity, 1);
    }

    @Test
    void aStartUpFailureComesFromBuild() {
        assertFails(
                () -> games.start(builder -> builder.resource(Opening.class, new Opening(true))),
                "begin",
                Entity.NONE,
                0);
    }

    @Test
    void aFailedSimulationCanBeReadButNotTickedOrEdited() {
        sim.advance(2);
        world.set(entity, new Early(0));
        assertThrows(TickException.class, sim::tick);

        assertThat(sim.tickNumber()).isEqualTo(2);
        assertThat(sim.report().sent(News.class)).isEmpty();
        assertThat(sim.entities().get(entity, Early.class)).isEqualTo(new Early(0));
        List<Executable> calls = List.of(
                sim::tick,
                () -> sim.advance(1),
                () -> sim.edit().spawn(),
                () -> world.spawnMany(2),
                () -> world.set(entity, new Early(1)),
                () -> world.remove(entity, Early.class),
                () -> world.setSingleton(new Doom(true)),
                () -> world.destroy(entity));
        calls.forEach(call -> assertRefused(sim, IllegalStateException.class, call, "FailuresGame.early"));
    }

    @Test
    void otherSimulationsGoOn() {
        Simulation other = start(builder -> builder);
        world.set(entity, new Early(0));
        assertThrows(TickException.class, sim::tick);
        other.advance(3);
        assertThat(other.report().sent(News.class)).hasSize(1);
    }

    @Test
    void underThreadsTheFailureIsTheFirstInOneThreadOrder() {
        ExecutorService pool = games.pool(3);
        for (int round = 0; round < 30; round++) {
            Simulation threaded = start(builder -> Simulations.splitting(builder, 4, pool));
            threaded.edit().spawnMany(5_000, new Early(1));
            Entity first = threaded.edit().spawnMany(5_000, new Early(0)).get(0);
            threaded.edit().spawnMany(5_000, new Late(0));
            threaded.edit().setSingleton(new Doom(true));
            assertFails(threaded::tick, "early", first, 1);
        }
    }
}
