package dev.mecs.behaviour.systems;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.systems.SystemsGame.Blue;
import dev.mecs.behaviour.systems.SystemsGame.Boost;
import dev.mecs.behaviour.systems.SystemsGame.Green;
import dev.mecs.behaviour.systems.SystemsGame.Position;
import dev.mecs.behaviour.systems.SystemsGame.Red;
import dev.mecs.behaviour.systems.SystemsGame.Shadow;
import dev.mecs.behaviour.systems.SystemsGame.Speed;
import dev.mecs.behaviour.systems.SystemsGame.Teleport;
import dev.mecs.behaviour.systems.SystemsGame.Trail;
import dev.mecs.behaviour.systems.SystemsGame.Velocity;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SystemsTest {
    @RegisterExtension
    final Simulations games = new Simulations(SystemsGameRegistry.get());

    /** Entity n is red, green and blue as the bits 1, 2 and 4 of n say. */
    private List<Integer> indicesVisitedBy(String system) {
        Simulation sim = games.only(system);
        List<Object> colours = List.of(new Red(), new Green(), new Blue());
        for (int bits = 0; bits < 8; bits++) {
            sim.edit()
                    .spawn(BitSet.valueOf(new long[] {bits}).stream()
                            .mapToObj(colours::get)
                            .toArray());
        }
        sim.tick();
        return games.logged().stream().map(entity -> ((Entity) entity).index()).toList();
    }

    @Test
    void withNeedsAll() {
        assertThat(indicesVisitedBy("SystemsGame.with")).containsExactly(3, 7);
    }

    @Test
    void withoutAllowsNone() {
        assertThat(indicesVisitedBy("SystemsGame.without")).containsExactly(0, 4);
    }

    @Test
    void withAnyNeedsOneAndCombinesWithOtherFilters() {
        assertThat(indicesVisitedBy("SystemsGame.withAny")).containsExactly(1, 2, 3);
    }

    @Test
    void aFilterAloneMakesASystemPerEntity() {
        Simulation sim = games.only("SystemsGame.filterAlone");
        sim.edit().spawnMany(3, new Blue());
        sim.edit().spawn(new Red());
        sim.tick();
        assertThat(games.logged()).hasSize(3);
    }

    @Test
    void aSystemVisitsEachEntityThatHasAllItsComponentsOnce() {
        Simulation sim = games.only("SystemsGame.move");
        Entity still = sim.edit().spawn(new Position(7));
        List<Entity> movers = IntStream.range(0, 1_300)
                .mapToObj(i -> sim.edit().spawn(new Position(i), new Velocity(i), i % 5 == 0 ? new Red() : new Blue()))
                .toList();
        sim.advance(2);

        assertThat(sim.report().visited("SystemsGame.move")).isEqualTo(1_300);
        assertThat(sim.entities().get(still, Position.class)).isEqualTo(new Position(7));
        for (int i = 0; i < movers.size(); i++) {
            assertThat(sim.entities().get(movers.get(i), Position.class)).isEqualTo(new Position(3 * i));
        }
    }

    @Test
    void aReaderSeesWhatWasWrittenInThisTickWhateverTheNames() {
        Simulation sim = games.start();
        Entity entity = sim.edit().spawn(new Position(1), new Velocity(10), new Shadow(0));
        sim.tick();

        assertThat(sim.entities().get(entity, Shadow.class)).isEqualTo(new Shadow(111));
        assertThat(sim.report().visited("SystemsGame.storm")).isEqualTo(1);
        assertThat(SystemsGameRegistry.get().systems())
                .containsAtLeast("SystemsGame.storm", "SystemsGame.move", "SystemsGame.castShadow")
                .inOrder();
    }

    @Test
    void previousGivesTheValueBeforeAnySystemRanEvenAfterTheWriter() {
        assertThat(SystemsGameRegistry.get().systems())
                .containsAtLeast("SystemsGame.move", "SystemsGame.trail")
                .inOrder();
        Simulation sim = games.start();
        Entity entity = sim.edit().spawn(new Position(1), new Velocity(10), new Trail(0));
        sim.tick();
        assertThat(sim.entities().get(entity, Trail.class)).isEqualTo(new Trail(1));
        sim.tick();
        assertThat(sim.entities().get(entity, Trail.class)).isEqualTo(new Trail(111 + 100));
    }

    @Test
    void previousIncludesThisTicksMessages() {
        Simulation sim = games.only("SystemsGame.move", "SystemsGame.trail", "SystemsGame.teleport");
        Entity entity = sim.edit().spawn(new Position(1), new Velocity(10), new Trail(0));
        sim.tick();
        sim.submit(new Teleport(entity, 500));
        sim.tick();
        assertThat(sim.entities().get(entity, Trail.class)).isEqualTo(new Trail(500));
    }

    @Test
    void maybeIsNullWhereTheEntityLacksIt() {
        Simulation sim = games.only("SystemsGame.speed");
        Entity neither = sim.edit().spawn(new Speed(0));
        Entity both = sim.edit().spawn(new Speed(0), new Velocity(3), new Boost(5));
        Entity one = sim.edit().spawn(new Speed(0), new Velocity(3));
        sim.tick();

        assertThat(sim.entities().get(neither, Speed.class)).isEqualTo(new Speed(-1));
        assertThat(sim.entities().get(both, Speed.class)).isEqualTo(new Speed(15));
        assertThat(sim.entities().get(one, Speed.class)).isEqualTo(new Speed(3));
        assertThat(sim.entities().get(both, Boost.class)).isEqualTo(new Boost(1));
        assertThat(sim.entities().has(one, Boost.class)).isFalse();
    }

    @Test
    void startUpRunsOnceAsTickZeroAndTicksCountFromOne() {
        Simulation sim = games.only("SystemsGame.begin", "SystemsGame.clock");
        assertThat(sim.tickNumber()).isEqualTo(0);
        assertThat(sim.report().visited("SystemsGame.begin")).isEqualTo(1);
        sim.advance(0);
        assertThat(games.logged()).containsExactly("start 0");

        sim.advance(2);
        assertThat(games.logged()).containsExactly("1 0.05", "2 0.05").inOrder();
        assertThat(sim.tickNumber()).isEqualTo(2);
    }

    @Test
    void everyAndOffsetPickTheTicksAndStretchTheSeconds() {
        Simulation sim = games.only("SystemsGame.slowClock");
        sim.advance(10);
        assertThat(games.logged()).containsExactly("1 0.2", "5 0.2", "9 0.2").inOrder();
        assertThat(sim.report().visited("SystemsGame.slowClock")).isEqualTo(0);
        assertThat(sim.report().skipped("SystemsGame.slowClock")).isEqualTo(0);
    }

    @Test
    void onlyLeavesOutEveryOtherKindOfMethod() {
        Simulation sim = games.only("SystemsGame.castShadow");
        Entity entity = sim.edit().spawn(new Position(1), new Velocity(10), new Shadow(0));
        sim.submit(new Teleport(entity, 500));
        sim.tick();

        assertThat(sim.entities().get(entity, Shadow.class)).isEqualTo(new Shadow(1));
        assertThat(games.logged()).isEmpty();
    }

    @Test
    void aReportKeepsTellingOfItsOwnTick() {
        Simulation sim = games.only("SystemsGame.move");
        sim.edit().spawn(new Position(1), new Velocity(10));
        sim.tick();
        TickReport first = sim.report();
        sim.edit().spawn(new Position(1), new Velocity(10));
        sim.tick();

        assertThat(first.visited("SystemsGame.move")).isEqualTo(1);
        assertThat(sim.report().visited("dev.mecs.behaviour.systems.SystemsGame.move"))
                .isEqualTo(2);
    }
}
