package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.skipping.SkippingGameRegistry;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.TickReport.Cause;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.TickReport.Idle;
import dev.mecs.runtime.schema.Probe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
    private static final Cause ENTITIES = new Cause(Cause.Kind.ENTITIES, null);
    private static final Cause START = new Cause(Cause.Kind.START, null);

    @RegisterExtension
    final Simulations games = new Simulations(FarmRegistry.get());

    private final List<TickReport> reports = new ArrayList<>();

    private static Cause change(Class<?> type) {
        return new Cause(Cause.Kind.CHANGE, type);
    }

    private static List<Cause> next(Simulation sim, String method) {
        sim.tick();
        return sim.report().wokenBy(method);
    }

    @ParameterizedTest
    @ValueSource(strings = {"serial", "threads", "verify"})
    void aSystemSaysWhatWokeIt(String mode) {
        Simulation sim = games.start(builder -> mode.equals("threads")
                ? Simulations.splitting(builder, 2, games.pool(1))
                : builder.verify(mode.equals("verify")));
        Entity cart = sim.edit().spawn(new Farm.Position(0, 0), new Farm.Velocity(0));
        Entity post = sim.edit().spawn(new Farm.Position(0, 0));
        sim.edit().spawn(Farm.animal("Ada"));
        sim.edit().spawn(new Farm.Dice(0));
        sim.profile(reports::add);
        assertThat(next(sim, "move")).contains(START);
        assertThat(next(sim, "move")).isEmpty();
        assertThat(sim.report().nanos("move")).isEqualTo(0);
        assertThat(sim.report().wokenBy("roll")).containsExactly(new Cause(Cause.Kind.EFFECT, null));

        sim.edit().set(post, new Farm.Position(1, 1));
        assertThat(next(sim, "count")).containsExactly(change(Farm.Position.class));
        assertThat(sim.report().wokenBy("feed")).containsExactly(change(Farm.Census.class));
        assertThat(sim.report().wokenBy("move")).isEmpty();

        sim.submit(new Farm.Push(cart, 1));
        assertThat(next(sim, "move")).containsExactly(change(Farm.Velocity.class));
        assertThat(next(sim, "move")).containsExactly(change(Farm.Position.class));
        sim.edit().setSingleton(new Farm.Weather(-1));
        assertThat(next(sim, "move")).containsExactly(change(Farm.Position.class), change(Farm.Weather.class));
        sim.edit().spawn(Farm.animal("Bea"), new Farm.Fence());
        assertThat(next(sim, "feed")).containsExactly(ENTITIES);
        sim.restore(sim.snapshot());
        assertThat(next(sim, "feed")).contains(START);
    }

    @Test
    void aListenerHearsOfEachTickUntilItIsClosedAndChangesNoResult() {
        Simulation plain = games.start();
        Simulation sim = games.start();
        for (Simulation each : List.of(plain, sim)) {
            each.edit().spawnMany(50_000, new Farm.Position(0, 0), new Farm.Velocity(1));
            each.tick();
        }
        Consumer<TickReport> listener = reports::add;
        Simulation.Profiling first = sim.profile(listener);
        Simulation.Profiling second = sim.profile(listener);
        sim.tick();
        first.close();
        first.close();
        sim.advance(2);
        second.close();
        sim.tick();
        plain.advance(4);

        assertThat(reports.stream().map(TickReport::tickNumber).toList())
                .containsExactly(2L, 2L, 3L, 4L)
                .inOrder();
        assertThat(reports.get(3).nanos("move"))
                .isIn(Range.closed(1L, reports.get(3).nanos()));
        assertThat(sim.report().nanos()).isEqualTo(0);
        assertThat(sim.report().wokenBy("move")).isEmpty();
        assertThat(sim.checksum()).isEqualTo(plain.checksum());
    }

    @Test
    void anIdleSystemSaysWhy() {
        Simulation sim = games.start();
        sim.edit().spawn(new Farm.Position(0, 0), new Farm.Velocity(0));
        assertThat(sim.report().whyIdle("move")).hasValue(Idle.NO_TICK_YET);
        sim.tick();
        assertThat(sim.report().whyIdle("move")).isEmpty();
        assertThat(sim.report().whyIdle("push")).isEmpty();
        assertThat(sim.report().whyIdle("roll")).hasValue(Idle.NO_ENTITIES);
        sim.tick();
        assertThat(sim.report().whyIdle("move")).hasValue(Idle.NOTHING_CHANGED);

        Simulation moving = games.only("move");
        moving.tick();
        assertThat(moving.report().whyIdle("roll")).hasValue(Idle.LEFT_OUT);
        try (Simulation seldom =
                Simulation.builder(SkippingGameRegistry.get()).only("sample").build()) {
            seldom.advance(9);
            assertThat(seldom.report().whyIdle("sample")).hasValue(Idle.NOT_ITS_TURN);
            seldom.tick();
            assertThat(seldom.report().whyIdle("sample")).hasValue(Idle.NO_ENTITIES);
        }
    }

    @Test
    void droppedMessagesAreGroupedByReasonTypeAndSender() {
        Simulation sim = games.start();
        Probe probe = Probe.of(sim);
        Entity cart = sim.edit().spawn(new Farm.Velocity(0));
        Entity post = sim.edit().spawn(new Farm.Fence());
        sim.profile(reports::add);
        sim.submit(new Farm.Push(cart, 1));
        for (int i = 0; i < 300; i++) sim.submit(new Farm.Push(post, 2 + i % 9));
        sim.submit(3, new Farm.Push(cart, 20));
        sim.submit(4, new Farm.Push(cart, 30));
        sim.tick();
        assertThat(probe.dropped(reports.get(0)).stream()
                        .map(each -> List.of(
                                each.reason(), each.player(), each.first().get("x"), each.count())))
                .containsExactly(
                        List.of(Drop.NO_RECIPIENT, 0, 2f, 300),
                        List.of(Drop.NOT_INPUT, 3, 20f, 1),
                        List.of(Drop.NOT_INPUT, 4, 30f, 1));
    }

    @Test
    void aReplayKnowsWhereItLeftItsRecording(@TempDir Path folder) throws IOException {
        Simulation sim = games.start();
        Entity cart = sim.edit().spawn(new Farm.Position(0, 0), new Farm.Velocity(1));
        sim.record(folder.resolve("run"));
        sim.advance(2);
        sim.edit().set(cart, new Farm.Velocity(2));
        sim.advance(3);
        sim.close();
        try (Replay replay = Replay.open(folder.resolve("run"), Simulation.builder(FarmRegistry.get()))) {
            for (int i = 0; i < 4; i++) replay.tick();
            assertThat(replay.leftAt()).isEmpty();
            replay.simulation().edit().set(cart, new Farm.Velocity(9));
            assertThat(replay.leftAt()).hasValue(4);
            replay.tick();
            assertThat(replay.leftAt()).hasValue(4);
            replay.seek(5);
            assertThat(replay.leftAt()).isEmpty();
        }
        try (Replay changed = Replay.open(
                folder.resolve("run"), Simulation.builder(FarmRegistry.get()).only("roll"))) {
            changed.tick();
            changed.tick();
            assertThat(changed.leftAt()).hasValue(1);
        }
    }

    @Test
    void anInterpreterIsMeasuredToo() {
        Simulation sim = games.start();
        sim.profile(reports::add);
        sim.submit(new Farm.Remind(1, 10_000));
        sim.tick();
        assertThat(sim.report().nanos("remind"))
                .isIn(Range.closed(1L, sim.report().nanos()));
        assertThat(sim.report().nanos("ring")).isEqualTo(0);
    }

    @Test
    void theMethodsThatRanAreListedByTheirCost() {
        Simulation sim = games.start();
        sim.edit().spawnMany(5_000, new Farm.Position(0, 0), new Farm.Velocity(1));
        sim.tick();
        assertThat(sim.report().nanosByMethod()).isEmpty();

        sim.profile(reports::add);
        sim.submit(new Farm.Remind(1, 1));
        sim.tick();
        Map<String, Long> costs = sim.report().nanosByMethod();
        assertThat(costs.keySet()).containsExactly("Farm.move", "Farm.count", "Farm.remind");
        assertThat(costs.values()).isInOrder(Comparator.reverseOrder());
        costs.forEach(
                (method, nanos) -> assertThat(nanos).isEqualTo(sim.report().nanos(method)));
    }

    @Test
    void aRegistryDescribesItsMethods() {
        assertThat(FarmRegistry.get().describeMethods())
                .containsAtLeast(
                        new GameRegistry.Method(
                                "Farm.count",
                                GameRegistry.Method.Kind.SYSTEM,
                                "Farm.count",
                                null,
                                List.of(Farm.Position.class),
                                List.of(Farm.Census.class)),
                        new GameRegistry.Method(
                                "Farm.push",
                                GameRegistry.Method.Kind.INTERPRETER,
                                "",
                                Farm.Push.class,
                                List.of(),
                                List.of(Farm.Velocity.class)));
    }
}
