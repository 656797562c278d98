package dev.mecs.behaviour.skipping;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.skipping.SkippingGame.Assign;
import dev.mecs.behaviour.skipping.SkippingGame.Bonus;
import dev.mecs.behaviour.skipping.SkippingGame.Copy;
import dev.mecs.behaviour.skipping.SkippingGame.Echo;
import dev.mecs.behaviour.skipping.SkippingGame.Fuel;
import dev.mecs.behaviour.skipping.SkippingGame.Habit;
import dev.mecs.behaviour.skipping.SkippingGame.Level;
import dev.mecs.behaviour.skipping.SkippingGame.Noise;
import dev.mecs.behaviour.skipping.SkippingGame.Other;
import dev.mecs.behaviour.skipping.SkippingGame.Sample;
import dev.mecs.behaviour.skipping.SkippingGame.Source;
import dev.mecs.behaviour.skipping.SkippingGame.Total;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkippingTest {
    @RegisterExtension
    final Simulations games = new Simulations(SkippingGameRegistry.get());

    private Simulation sim = games.start();

    private int visited(String method) {
        return sim.report().visited("SkippingGame." + method);
    }

    private int skipped(String method) {
        return sim.report().skipped("SkippingGame." + method);
    }

    private List<Entity> settled(int count) {
        List<Entity> entities = sim.edit().spawnMany(count, new Source(5), new Level(0), new Copy(0), new Echo(0));
        sim.advance(4);
        return entities;
    }

    @Test
    void anUnchangedWorldIsSkipped() {
        settled(1_300);
        for (String system : List.of("level", "mirror", "echo", "watch")) {
            assertWithMessage(system).that(visited(system)).isEqualTo(0);
            assertWithMessage(system).that(skipped(system)).isEqualTo(1_300);
        }
        assertThat(visited("total")).isEqualTo(0);
        assertThat(skipped("total")).isEqualTo(1);
    }

    @Test
    void executeAllSystemsSkipsNothingAndChangesNothing() {
        settled(100);
        long withSkipping = sim.checksum();
        sim = games.start(builder -> builder.executeAllSystems(true));
        settled(100);

        assertThat(visited("mirror")).isEqualTo(100);
        assertThat(skipped("mirror")).isEqualTo(0);
        assertThat(visited("total")).isEqualTo(1);
        assertThat(sim.checksum()).isEqualTo(withSkipping);
    }

    @Test
    void writingFiveOverFiveWakesNoReader() {
        List<Entity> entities = settled(100);
        for (int tick = 0; tick < 10; tick++) {
            for (Entity entity : entities) {
                sim.edit().set(entity, new Source(5));
                sim.submit(new Assign(entity, 5));
            }
            sim.edit().setSingleton(new Bonus(0));
            sim.tick();
            assertThat(visited("assign")).isEqualTo(100);
            assertThat(visited("level") + visited("total")).isEqualTo(0);
        }
    }

    @Test
    void aSystemThatWritesEqualValuesWakesNoReader() {
        List<Entity> entities = settled(100);
        for (int tick = 1; tick <= 10; tick++) {
            for (Entity entity : entities) {
                sim.edit().set(entity, new Source(5 + tick));
            }
            sim.edit().setSingleton(new Bonus(-tick));
            sim.tick();
            assertThat(visited("level")).isEqualTo(100);
            assertThat(visited("mirror") + visited("echo")).isEqualTo(0);
        }
    }

    @Test
    void oneChangedRowWakesOneRowDownTheChain() {
        Entity entity = settled(2_000).get(700);
        sim.edit().set(entity, new Source(6));
        sim.tick();

        assertThat(sim.entities().get(entity, Copy.class)).isEqualTo(new Copy(6));
        assertThat(visited("level")).isEqualTo(1);
        assertThat(visited("mirror")).isEqualTo(1);
        assertThat(skipped("mirror")).isEqualTo(1_999);
    }

    @Test
    void aChangeToAnUnreadComponentWakesNothing() {
        Entity entity = sim.edit().spawn(new Source(5), new Level(0), new Other(0));
        sim.advance(3);
        sim.edit().set(entity, new Other(1));
        sim.tick();
        assertThat(visited("level") + visited("total")).isEqualTo(0);
    }

    @Test
    void aChangedSingletonWakesEveryRow() {
        List<Entity> entities = settled(1_300);
        sim.edit().setSingleton(new Bonus(1));
        sim.tick();
        assertThat(visited("level")).isEqualTo(1_300);
        assertThat(sim.entities().get(entities.get(1_299), Copy.class)).isEqualTo(new Copy(6));
    }

    @Test
    void anOutsideWriteToASystemsOutputIsCorrected() {
        Entity entity = settled(100).get(3);
        sim.edit().set(entity, new Copy(99));
        sim.tick();
        assertThat(sim.entities().get(entity, Copy.class)).isEqualTo(new Copy(5));
    }

    @Test
    void aSystemStaysAwakeWhileItChangesItsOwnOutput() {
        sim.edit().spawn(new Fuel(3));
        List<Integer> visits = new ArrayList<>();
        for (int tick = 0; tick < 6; tick++) {
            sim.tick();
            visits.add(visited("burn"));
        }
        assertThat(visits).containsExactly(1, 1, 1, 1, 0, 0).inOrder();
    }

    @ParameterizedTest
    @CsvSource({"false,false,false,0", "true,false,false,1", "false,true,false,1", "false,false,true,1"})
    void emittingDrawingOrReadingTheTickNumberKeepsARowAwake(
            boolean emits, boolean draws, boolean readsNumber, int awake) {
        sim.edit().spawnMany(300, new Habit(false, false, false));
        Entity entity = sim.edit().spawn(new Habit(emits, draws, readsNumber));
        sim.advance(5);
        assertThat(visited("habit")).isEqualTo(awake);

        sim.edit().set(entity, new Habit(false, false, false));
        sim.advance(2);
        assertThat(visited("habit")).isEqualTo(0);
    }

    @Test
    void anAwakeRowStaysAwakeWhenItMovesIntoAGap() {
        List<Entity> sleepers = sim.edit().spawnMany(1_300, new Habit(false, false, false));
        sim.edit().spawn(new Habit(true, false, false));
        sim.advance(3);
        sim.edit().destroy(sleepers.get(0));
        sim.advance(3);
        assertThat(sim.report().sent(Noise.class)).hasSize(1);
    }

    @Test
    void aPreviousReaderRunsOnTheNewValueInTheNextTick() {
        assertThat(SkippingGameRegistry.get().systems())
                .containsAtLeast("SkippingGame.echo", "SkippingGame.level")
                .inOrder();
        Entity entity = settled(100).get(40);
        sim.edit().set(entity, new Source(6));
        sim.tick();
        assertThat(sim.entities().get(entity, Echo.class)).isEqualTo(new Echo(5));
        sim.tick();
        assertThat(sim.entities().get(entity, Echo.class)).isEqualTo(new Echo(6));
    }

    @Test
    void aSlowSystemSeesAChangeOrRemovalBetweenItsRuns() {
        List<Entity> entities = sim.edit().spawnMany(100, new Source(5), new Sample(0));
        sim.advance(32);
        sim.edit().set(entities.get(1), new Source(6));
        sim.advance(7);
        assertThat(sim.entities().get(entities.get(1), Sample.class)).isEqualTo(new Sample(5));
        sim.tick();
        assertThat(sim.entities().get(entities.get(1), Sample.class)).isEqualTo(new Sample(6));

        sim.advance(22);
        sim.edit().remove(entities.get(2), Source.class);
        sim.advance(8);
        assertThat(sim.entities().get(entities.get(2), Sample.class)).isEqualTo(new Sample(-1));
    }

    @Test
    void aQueryWakesWhenARowChangesEntersOrLeaves() {
        List<Entity> entities = settled(10);
        List<Runnable> edits = List.of(
                () -> sim.edit().set(entities.get(0), new Source(6)),
                () -> sim.edit().spawn(new Source(100), new Other(0)),
                () -> sim.edit().destroy(entities.get(9)),
                () -> sim.edit().remove(entities.get(1), Source.class));
        List<Integer> totals = new ArrayList<>();
        for (Runnable edit : edits) {
            edit.run();
            sim.tick();
            totals.add(sim.entities().singleton(Total.class).value());
            sim.advance(3);
        }
        assertThat(totals).containsExactly(51, 151, 146, 141).inOrder();
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 31, 1L << 32})
    void aChangeIsSeenOnceAsCountersPassAPowerOfTwo(long boundary) {
        sim = games.start(builder -> {
            ((SimulationBuilder) builder).startAfterTick(boundary - 10);
            return builder;
        });
        List<Entity> entities = settled(100);
        for (Entity entity : entities.subList(0, 6)) {
            sim.edit().set(entity, new Source(6));
            for (int visits : List.of(1, 0, 0)) {
                sim.tick();
                assertThat(visited("watch")).isEqualTo(visits);
            }
            assertThat(sim.entities().get(entity, Echo.class)).isEqualTo(new Echo(6));
        }
        assertThat(sim.tickNumber()).isEqualTo(boundary + 12);
    }
}
