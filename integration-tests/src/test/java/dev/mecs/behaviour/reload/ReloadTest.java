package dev.mecs.behaviour.reload;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Logged;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame;
import dev.mecs.behaviour.reload.first.Carts;
import dev.mecs.behaviour.reload.first.CartsView;
import dev.mecs.behaviour.reload.heard.Heard;
import dev.mecs.behaviour.reload.second.Wagons;
import dev.mecs.behaviour.reload.second.WagonsView;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.schema.ComponentHandle;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest {
    private final Heard heard = new Heard();
    private final Simulation sim = Carts.builder(1).build();
    private final View view = CartsView.builder(heard).join(sim);

    @AfterEach
    void close() {
        view.close();
        sim.close();
    }

    private void play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            sim.tick();
            view.update(1);
        }
    }

    private Entity cart() {
        return sim.entities().with(Owner.class).get(0);
    }

    @Test
    void aRunnerAMirrorAndKeptEntitiesGoOnWithOtherTypes() {
        Entities entities = sim.entities();
        EntityLibrary library = sim.edit();
        Mirror mirror = Mirror.of(sim);
        try (Runner runner = Runner.of(sim)) {
            runner.update(3 / 60.0);
            sim.submit(1, new Carts.Push(cart(), 100));
            sim.reload(Wagons.builder(5));
            runner.update(2 / 60.0);
        }
        assertThat(sim.tickNumber()).isEqualTo(5);
        assertThat(entities.size()).isEqualTo(2);
        assertThat(entities.get(cart(), Wagons.Spot.class)).isEqualTo(new Wagons.Spot(103, 10));
        library.set(cart(), new Wagons.Axle(4));
        assertThat(mirror.with(mirror.schema().type("Axle"))).containsExactly(cart());
    }

    @Test
    void aComponentsHandleShowsThePresentValueAfterEachReload() {
        play(1);
        ComponentHandle spot = Mirror.of(sim).handle(cart(), "Spot");
        sim.reload(Carts.builder(0));
        spot.set("x", 40);
        sim.reload(Wagons.builder(0));
        spot.set("y", 2);
        assertThat(spot.get("x")).isEqualTo(40);
        assertThat(sim.entities().get(cart(), Wagons.Spot.class)).isEqualTo(new Wagons.Spot(40, 2));
    }

    @Test
    void aMirrorsInputThatAReloadOvertakesIsRefusedAndNotMisread() throws InterruptedException {
        play(1);
        Mirror mirror = Mirror.of(sim);
        Value push = new Value(mirror.schema().type("Push"), Map.of("cart", cart(), "amount", 100));
        FutureTask<?> submitted = new FutureTask<>(() -> mirror.submit(1, push), true);
        Thread tool = new Thread(submitted);
        // The tool has encoded its message in the old types by the time that it waits for the queue.
        Object queue = ((HostedSimulation) sim).world().inputQueue();
        synchronized (queue) {
            tool.start();
            while (tool.isAlive() && !isWaitingForTheQueue(tool)) Thread.sleep(1);
            sim.reload(Wagons.builder(0));
        }
        assertThat(assertThrows(ExecutionException.class, submitted::get))
                .hasCauseThat()
                .isInstanceOf(IllegalArgumentException.class);
        sim.tick();
        assertThat(sim.entities().get(cart(), Wagons.Spot.class).x()).isEqualTo(1);
    }

    private static boolean isWaitingForTheQueue(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(call -> call.getClassName().endsWith(".InputQueue"));
    }

    @Test
    void rowsThatSleptWakeForNewRules() {
        sim.reload(Carts.builder(0));
        play(5);
        sim.reload(Carts.builder(7));
        play(1);
        assertThat(view.entities().get(cart(), Carts.Spot.class).x()).isEqualTo(7);
    }

    @Test
    void aRefusalChangesNothing() {
        sim.reload(Wagons.builder(1));
        view.reload(WagonsView.builder(heard));
        play(3);
        sim.submit(1, new Wagons.Push(cart(), 100));
        Snapshot before = sim.snapshot();

        assertThrows(MigrationException.class, () -> sim.reload(Carts.builder(1)));
        assertThrows(IllegalStateException.class, () -> sim.reload(Simulation.builder(sim.game())));
        assertThrows(IllegalStateException.class, () -> view.reload(CartsView.builder(heard)));

        assertThat(sim.snapshot().differences(before, 5)).isEmpty();
        play(1);
        assertThat(view.entities().get(cart(), Wagons.Spot.class)).isEqualTo(new Wagons.Spot(100, 4));
    }

    @Test
    void aFingerprintChangesOnlyWithAMigrationAndAViewThatHasTheResourceWaits() {
        sim.reload(Carts.builder(1).resource(Carts.Rules.class, new Carts.Rules(1), "one"));
        view.reload(CartsView.builder(heard).resource(Carts.Rules.class, new Carts.Rules(1)));
        Simulation.Builder tuned = Carts.builder(2).resource(Carts.Rules.class, new Carts.Rules(2), "two");
        assertThrows(MigrationException.class, () -> sim.reload(tuned));

        sim.reload(tuned, Migration.none().allowResourceChange(Carts.Rules.class));
        assertThat(view.disconnected().orElseThrow()).contains("\"two\" in the simulation");
        view.reload(CartsView.builder(heard).resource(Carts.Rules.class, new Carts.Rules(2)));
        assertThat(view.disconnected()).isEmpty();
    }

    @Test
    void aViewThatIsLeftBehindSaysSoAndMissesNothing() {
        play(2);
        view.send(new Carts.Push(cart(), 1));
        sim.tick();
        sim.reload(Wagons.builder(1));
        view.send(new Carts.Push(cart(), 20));
        play(4);
        assertThat(view.disconnected().orElseThrow()).contains("view.reload");
        assertThat(view.tickNumber()).isEqualTo(3);

        view.reload(WagonsView.builder(heard));
        view.send(new Wagons.Push(cart(), 300));
        play(1);
        assertThat(view.disconnected()).isEmpty();
        assertThat(view.entities().get(cart(), Wagons.Spot.class)).isEqualTo(new Wagons.Spot(324, 5));
        assertThat(heard.pushed).isEqualTo(321);
        assertThat(view.entities().get(cart(), WagonsView.Mark.class).serial()).isEqualTo(2);
        assertThat(List.of(heard.starts, heard.added, heard.removed.size()))
                .containsExactly(1, 2, 0)
                .inOrder();
    }

    @Test
    void aViewLosesItsOwnComponentsOnlyWithAMigration() {
        play(2);
        View.Builder plain = View.builder(ViewMirror.plainView(sim.game()));
        assertThat(assertThrows(MigrationException.class, () -> view.reload(plain)))
                .hasMessageThat()
                .contains("Mark");
        assertThat(view.entities().with(CartsView.Mark.class)).hasSize(2);

        view.reload(plain, Migration.none().allowAnyLoss());
        play(1);
        assertThat(view.entities().get(cart(), Carts.Spot.class).x()).isEqualTo(3);
    }

    @Test
    void aRecordingEndsSaysWhyAndPlaysUpToThere(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run.rec");
        Recording recording = sim.record(file);
        play(4);
        try (Logged log = new Logged()) {
            sim.reload(Carts.builder(9));
            assertThat(log.lines().toString()).contains("reloaded");
        }
        play(4);
        assertThat(assertThrows(IOException.class, recording::close))
                .hasMessageThat()
                .contains("after tick 4");
        try (Replay replay = Replay.open(file, Carts.builder(1))) {
            assertThat(replay.lastTick()).isEqualTo(4);
            assertThat(replay.verify()).isEmpty();
            assertThrows(IllegalStateException.class, () -> replay.simulation().reload(Carts.builder(2)));
            try (View ghost = CartsView.builder(new Heard()).watch(replay.simulation())) {
                assertThat(assertThrows(IllegalStateException.class, () -> ghost.reload(WagonsView.builder(heard))))
                        .hasMessageThat()
                        .endsWith("than the simulation that it shows. Reload that first. A replay keeps its types, so"
                                + " open it again.");
            }
        }
    }

    @Test
    void aQueryFromBeforeAReloadThrowsInsteadOfReadingFreedMemory() {
        try (Simulation market = Market.busy()) {
            Iterator<MarketGame.Customer> kept =
                    market.entities().query(MarketGame.Customer.class).iterator();
            MarketGame.Customer first = kept.next();
            market.reload(Market.builder());
            assertThat(assertThrows(
                            IllegalStateException.class, () -> first.purse().coins()))
                    .hasMessageThat()
                    .contains("before a reload");
        }
    }

    /** The model is a second simulation and view, which get the same calls but no reloads. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void reloadsAtRandomMomentsAreInvisible(long seed) {
        Random random = new Random(seed);
        Heard modelHeard = new Heard();
        try (Simulation model = Carts.builder(1).build();
                View modelView = CartsView.builder(modelHeard).join(model)) {
            for (int round = 0; round < 300; round++) {
                List<Entity> all = sim.entities().with();
                Entity some = all.get(random.nextInt(all.size()));
                int amount = 1 + random.nextInt(9);
                int action = random.nextInt(9);
                BiConsumer<Simulation, View> call = (game, shown) -> {
                    switch (action) {
                        case 0 -> game.edit().spawn(new Carts.Spot(amount));
                        case 1 -> {
                            if (all.size() > 3) game.edit().destroy(some);
                        }
                        case 2 -> game.edit().setFor(some, new Carts.Glow(amount), amount);
                        case 3 -> shown.send(new Carts.Push(some, amount));
                        case 4, 5 -> shown.update(0.01);
                        default -> game.tick();
                    }
                    game.betweenTicks(() -> {});
                };
                call.accept(sim, view);
                call.accept(model, modelView);
                if (random.nextInt(6) == 0) sim.reload(Carts.builder(1).threads(1 + random.nextInt(2)));
                if (random.nextInt(6) == 0) view.reload(CartsView.builder(heard));
                assertThat(sim.checksum()).isEqualTo(model.checksum());
                assertThat(describe(view, heard)).isEqualTo(describe(modelView, modelHeard));
            }
        }
    }

    private static List<Object> describe(View view, Heard heard) {
        Entities entities = view.entities();
        List<Object> all = new ArrayList<>(List.of(heard.added, heard.removed, heard.pushed, entities.size()));
        for (Entity entity : entities.with(Carts.Spot.class)) {
            all.add(entities.get(entity, Carts.Spot.class));
            all.add(entities.find(entity, CartsView.Mark.class));
            all.add(entities.ticksLeft(entity, CartsView.Mark.class));
            all.add(entities.ticksLeft(entity, Carts.Glow.class));
            all.add(entities.referrers(entity, CartsView.Shadow.class).size());
        }
        return all;
    }
}
