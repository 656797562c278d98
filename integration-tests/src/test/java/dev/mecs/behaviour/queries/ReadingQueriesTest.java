package dev.mecs.behaviour.queries;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.queries.QueriesGame.Charge;
import dev.mecs.behaviour.queries.QueriesGame.Heat;
import dev.mecs.behaviour.queries.QueriesGame.Hidden;
import dev.mecs.behaviour.queries.QueriesGame.Leads;
import dev.mecs.behaviour.queries.QueriesGame.Mass;
import dev.mecs.behaviour.queries.QueriesGame.Rank;
import dev.mecs.behaviour.queries.QueriesGame.Run;
import dev.mecs.behaviour.queries.QueriesGame.Script;
import dev.mecs.behaviour.queries.QueriesGame.Visible;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A query reads alike wherever it is used. */
@ParameterizedClass
@ValueSource(strings = {"once", "perEntity", "interpreter", "host"})
class ReadingQueriesTest {
    @RegisterExtension
    final Simulations games = new Simulations(QueriesGameRegistry.get());

    private final String user;
    private final Simulation sim;
    private final Entity a;
    private final Entity b;
    private final Entity c;
    private final Entity hidden;
    private Script script;

    ReadingQueriesTest(String user) {
        this.user = user;
        sim = games.start(builder -> builder.only("QueriesGame." + (user.equals("host") ? "once" : user))
                .resource(Script.class, visible -> script.run(visible)));
        a = sim.edit().spawn(new Mass(1), new Leads());
        b = sim.edit().spawn(new Mass(2), new Heat(20));
        c = sim.edit().spawn(new Mass(3), new Heat(30));
        hidden = sim.edit().spawn(new Mass(4), new Hidden());
    }

    private void run(Script next) {
        if (user.equals("host")) {
            next.run(sim.entities().query(Visible.class));
            return;
        }
        script = next;
        sim.submit(new Run());
        sim.tick();
        assertThat(sim.report().visited("QueriesGame." + user)).isEqualTo(1);
    }

    @Test
    void anIterationGivesEachMatchOnce() {
        Map<Entity, String> seen = new HashMap<>();
        run(visible -> {
            visible.forEach(each -> seen.merge(each.entity(), each.mass().value() + " " + each.heat(), String::concat));
            assertThat(visible.count()).isEqualTo(3);
        });
        assertThat(seen).containsExactly(a, "1 null", b, "2 Heat[value=20]", c, "3 Heat[value=30]");
    }

    @Test
    void anIterationCrossesPagesAndEmptyTables() {
        sim.edit().destroy(sim.edit().spawn(new Mass(9), new Rank(0)));
        sim.edit().spawnMany(1_024, new Mass(10), new Charge(0));
        AtomicInteger total = new AtomicInteger();
        run(visible -> visible.forEach(each -> total.addAndGet(each.mass().value())));
        assertThat(total.get()).isEqualTo(10_246);
    }

    @Test
    void aQueryInsideItselfGivesNinePairsAndLeavesTheOuterAccessorAlone() {
        List<Integer> pairs = new ArrayList<>();
        run(visible -> {
            for (Visible outer : visible) {
                MassReader mass = outer.mass();
                for (Visible inner : visible) {
                    pairs.add(mass.value() * 10 + inner.mass().value());
                }
            }
        });
        assertThat(pairs).containsExactly(11, 12, 13, 21, 22, 23, 31, 32, 33);
    }

    @Test
    void anAbandonedIterationDisturbsNoOther() {
        run(visible -> {
            Visible first = visible.iterator().next();
            Entity entity = first.entity();
            List<Entity> all = new ArrayList<>();
            visible.forEach(each -> all.add(each.entity()));
            assertThat(all).containsExactly(a, b, c);
            assertThat(first.entity()).isEqualTo(entity);
        });
    }

    @Test
    void aFinishedIteratorStaysFinishedWhileOthersRun() {
        run(visible -> {
            Iterator<Visible> finished = visible.iterator();
            finished.forEachRemaining(each -> {});
            Iterator<Visible> next = visible.iterator();
            assertThat(finished.hasNext()).isFalse();
            assertThrows(NoSuchElementException.class, finished::next);
            assertThat(next.hasNext()).isTrue();
        });
    }

    @Test
    void hasNextDoesNotMoveTheCurrentResult() {
        run(visible -> {
            Iterator<Visible> iterator = visible.iterator();
            for (int i = 0; i < 3; i++) {
                Visible current = iterator.next();
                int mass = current.mass().value();
                assertThat(iterator.hasNext()).isEqualTo(i < 2);
                assertThat(current.mass().value()).isEqualTo(mass);
            }
        });
    }

    @Test
    void lookupsAreIndependentOfEachOtherAndOfIterations() {
        run(visible -> {
            Visible first = visible.findOrNull(a);
            MassReader second = visible.findOrNull(b).mass();
            for (Visible each : visible) {
                assertThat(visible.findOrNull(c).mass().value()).isEqualTo(3);
                assertThat(each.mass().value()).isEqualTo(each.entity().index() + 1);
            }
            assertThat(first.mass().value()).isEqualTo(1);
            assertThat(second.value()).isEqualTo(2);
        });
    }

    @Test
    void aLookupGivesNullForWhatIsDeadOrDoesNotMatch() {
        sim.edit().destroy(c);
        sim.edit().spawn(new Mass(5));
        Entity massless = sim.edit().spawn(new Heat(0));
        run(visible -> {
            for (Entity entity : List.of(c, hidden, massless, Entity.NONE, Entity.fromBits(-1))) {
                assertThat(visible.findOrNull(entity)).isNull();
            }
        });
    }
}
