package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest extends Views {
    @Test
    void viewSystemsRunInEveryFrameByOrder() {
        Entity entity = sim.edit().spawn(new Field.Position(7, 0));
        View view = join();
        script = (commands, frame) -> commands.set(entity, new Field.Glow(0));
        view.update(0);
        script = (commands, frame) -> log.add(frame.totalSeconds());
        log.take();
        view.update(0.5);
        view.update(0.25);

        assertThat(log.take())
                .containsExactly(new Field.Glow(1), 7f, 0.5, new Field.Glow(2), 7f, 0.75)
                .inOrder();
        assertThat(ScreenRegistry.get().systems())
                .containsExactly("Screen.fade", "Screen.draw", "Screen.script")
                .inOrder();
    }

    @Test
    void aViewsOwnEntitiesNeverCollideWithTheSimulations() {
        View view = join();
        script = (commands, frame) -> commands.spawn(new Field.Glow(0));
        for (int frame = 0; frame < 600; frame++) {
            sim.edit().spawn(new Field.Velocity(frame));
            sim.tick();
            view.update(0);
        }

        assertThat(view.entities().with(Field.Velocity.class))
                .isEqualTo(sim.entities().with());
        assertThat(view.entities().with(Field.Glow.class)).hasSize(599);
        assertThat(view.entities().with(Field.Glow.class).stream().filter(sim.entities()::isAlive))
                .isEmpty();
    }

    @Test
    void aViewThatTriesToChangeTheSimulationsStateFailsAlone() {
        Entity entity = mover(1);
        Map<Field.Script, String> attempts = Map.of(
                (commands, frame) -> commands.destroy(entity), "cannot destroy",
                (commands, frame) -> commands.set(entity, disguised(new Field.Velocity(0))),
                        "Velocity is the simulation's",
                (commands, frame) -> commands.spawn(disguised(new Owner(1))), "Owner is the simulation's");
        attempts.forEach((attempt, words) -> {
            View view = join();
            script = attempt;
            assertNames(assertThrows(TickException.class, () -> view.update(0)), "Screen.script", words);
            assertThat(view.disconnected().orElseThrow()).contains(words);
            assertThat(view.entities().isAlive(entity)).isTrue();
            assertThrows(IllegalStateException.class, () -> view.update(0));
        });
        sim.tick();

        assertThat(sim.entities().get(entity, Field.Position.class).x()).isEqualTo(1f);
        assertThat(sim.report().sent(PlayerLeft.class)).hasSize(3);
    }

    /** Hides a component's type from the compiler's check, so that the runtime's is tested. */
    private static Object disguised(Object component) {
        return component;
    }

    @ParameterizedTest
    @ValueSource(doubles = {144, 25, 13, 7})
    void motionIsEvenAtAnyFrameRate(double framesPerSecond) {
        for (double speed : new double[] {1, 0.25}) {
            Entity entity = mover(10);
            try (View view = screen().watch(sim);
                    Runner runner = Runner.of(sim).speed(speed)) {
                for (int frame = 0; frame < 20 * framesPerSecond; frame++) {
                    runner.update(1 / framesPerSecond);
                    view.update(1 / framesPerSecond);
                }
            }
            sim.edit().destroy(entity);
            List<Object> drawn = log.take();
            for (int frame = drawn.size() / 2; frame < drawn.size(); frame++) {
                assertThat((float) drawn.get(frame) - (float) drawn.get(frame - 1))
                        .isWithin(0.01f)
                        .of((float) (100 * speed / framesPerSecond));
            }
        }
    }

    @Test
    void aJumpPastTheSnapDistanceAndANewEntityAreShownAtOnce() {
        Entity entity = sim.edit().spawn(new Field.Position(0, 0));
        View view = join();
        sim.edit().set(entity, new Field.Position(30, 40));
        sim.tick();
        view.update(0.05);
        view.update(0.05);
        assertThat(log.take()).containsExactly(15f, 30f).inOrder();

        sim.edit().set(entity, new Field.Position(60, 81));
        sim.edit().spawn(new Field.Position(9, 0));
        sim.tick();
        view.update(0.05);
        assertThat(log.take()).containsExactly(60f, 9f);
    }

    @Test
    void aRestoreTakesTheViewBackWithoutBlending() {
        Entity entity = mover(1);
        View view = join();
        Snapshot start = sim.snapshot();
        Entity later = mover(0);
        sim.advance(5);
        view.update(1);
        log.take();
        sim.restore(start);
        view.update(0.01);

        assertThat(view.tickNumber()).isEqualTo(0);
        assertThat(view.entities().isAlive(later)).isFalse();
        assertThat(view.entities().isAlive(entity)).isTrue();
        assertThat(log.take()).containsExactly(0f);
    }

    @Test
    void aTickThatThrowsPublishesNothing() {
        Entity entity = mover(1);
        View view = join();
        sim.edit().set(entity, new Field.Position(5, 0));
        sim.submit(new Field.Fail());
        assertThrows(TickException.class, sim::tick);
        sim.betweenTicks(sim::tickNumber);
        view.update(1);

        assertThat(view.entities().get(entity, Field.Position.class).x()).isEqualTo(0f);
    }

    @Test
    void aViewOnAnotherThreadAlwaysShowsOneWholeTick() throws Exception {
        List<Entity> entities = sim.edit().spawnMany(1200, new Field.Position(0, 0), new Field.Velocity(1));
        CompletableFuture<Void> ticking = CompletableFuture.runAsync(() -> sim.advance(3000));
        View view = keep(View.builder(BlankRegistry.get()).watch(sim));
        while (view.tickNumber() < 3000 && !ticking.isCompletedExceptionally()) {
            view.update(0);
            for (Entity entity : List.of(entities.get(0), entities.get(600), entities.get(1199))) {
                assertThat(view.entities().get(entity, Field.Position.class).x())
                        .isEqualTo((float) view.tickNumber());
            }
        }
        ticking.get();
    }
}
