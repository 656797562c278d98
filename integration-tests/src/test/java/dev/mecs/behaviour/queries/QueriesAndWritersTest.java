package dev.mecs.behaviour.queries;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.queries.QueriesGame.Charge;
import dev.mecs.behaviour.queries.QueriesGame.Chases;
import dev.mecs.behaviour.queries.QueriesGame.Heat;
import dev.mecs.behaviour.queries.QueriesGame.Leads;
import dev.mecs.behaviour.queries.QueriesGame.Mass;
import dev.mecs.behaviour.queries.QueriesGame.Rank;
import dev.mecs.behaviour.queries.QueriesGame.Script;
import dev.mecs.behaviour.queries.QueriesGame.Visible;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueriesAndWritersTest {
    @RegisterExtension
    final Simulations games = new Simulations(QueriesGameRegistry.get());

    private final Simulation sim = games.start(builder -> builder.resource(Script.class, visible -> {}));
    private final EntityLibrary world = sim.edit();

    @Test
    void aPreviousLookupMovesAValueOneLinkPerTick() {
        List<Entity> chain = new ArrayList<>(List.of(world.spawn(new Heat(9))));
        for (int i = 0; i < 4; i++) {
            chain.add(world.spawn(new Heat(0), new Chases(chain.get(i))));
        }
        for (int tick = 1; tick <= 4; tick++) {
            sim.tick();
            assertThat(chain.stream()
                            .filter(link -> world.get(link, Heat.class).value() == 9)
                            .toList())
                    .isEqualTo(chain.subList(0, tick + 1));
        }
    }

    @Test
    void aSleepingLookupWakesWhenItsTargetChangesOrDies() {
        Entity prey = world.spawn(new Heat(1));
        Entity hunter = world.spawn(new Heat(0), new Chases(prey));
        sim.advance(5);
        assertThat(sim.report().visited("QueriesGame.conduct")).isEqualTo(0);

        world.set(prey, new Heat(2));
        sim.tick();
        assertThat(world.get(hunter, Heat.class)).isEqualTo(new Heat(2));
        sim.advance(5);
        world.destroy(prey);
        sim.tick();
        assertThat(world.get(hunter, Heat.class)).isEqualTo(new Heat(-1));
    }

    @Test
    void writesThroughAQueryWakeReadersUntilTheyAreEqual() {
        world.spawn(new Charge(3));
        for (int visits : List.of(1, 1, 1, 0, 0)) {
            sim.tick();
            assertThat(sim.report().visited("QueriesGame.gauge")).isEqualTo(visits);
        }
        assertThat(sim.report().visited("QueriesGame.drain")).isEqualTo(0);
    }

    @Test
    void aWriterMayLookUpItsTypeWhereTheFiltersExcludeEachOther() {
        Entity leader = world.spawn(new Rank(10), new Leads());
        Entity follower = world.spawn(new Rank(0));
        sim.advance(3);
        world.set(leader, new Rank(20));
        sim.tick();
        assertThat(world.get(follower, Rank.class)).isEqualTo(new Rank(19));
    }

    @Test
    void theHostsQueryStaysCurrentAndMayEditWhileIterating() {
        EntityQuery<Visible> visible = sim.entities().query(Visible.class);
        world.spawnMany(600, new Mass(1));
        sim.tick();
        assertThat(visible.count()).isEqualTo(600);

        visible.forEach(each -> world.destroy(each.entity()));
        assertThat(world.size()).isEqualTo(0);
    }

    @Test
    void theHostsResultFollowsItsEntityAndThrowsOnceItIsGone() {
        Entity entity = world.spawn(new Mass(1));
        MassReader mass = sim.entities().query(Visible.class).findOrNull(entity).mass();
        world.set(entity, new Heat(0));
        world.spawn(new Mass(2));
        assertThat(mass.value()).isEqualTo(1);

        world.destroy(entity);
        assertNames(assertThrows(IllegalStateException.class, mass::value), entity.toString());
    }
}
