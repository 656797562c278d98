package dev.mecs.behaviour.search;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.search.Sky.Altitude;
import dev.mecs.behaviour.search.Sky.ByIndex;
import dev.mecs.behaviour.search.Sky.ByLetter;
import dev.mecs.behaviour.search.Sky.ByThrust;
import dev.mecs.behaviour.search.Sky.Colour;
import dev.mecs.behaviour.search.Sky.Engine;
import dev.mecs.behaviour.search.Sky.Escort;
import dev.mecs.behaviour.search.Sky.Escorting;
import dev.mecs.behaviour.search.Sky.Formation;
import dev.mecs.behaviour.search.Sky.Grounded;
import dev.mecs.behaviour.search.Sky.Listed;
import dev.mecs.behaviour.search.Sky.Model;
import dev.mecs.behaviour.search.Sky.Named;
import dev.mecs.behaviour.search.Sky.Owned;
import dev.mecs.behaviour.search.Sky.Place;
import dev.mecs.behaviour.search.Sky.Plane;
import dev.mecs.behaviour.search.Sky.Serial;
import dev.mecs.behaviour.search.Sky.Sweep;
import dev.mecs.behaviour.search.Sky.Visitor;
import dev.mecs.behaviour.search.Sky.Wing;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.storage.Store;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class SearchTest {
    @RegisterExtension
    final Simulations sims = new Simulations(SkyRegistry.get());

    private Visitor visitor = (plane, library) -> {};

    private Simulation only(String... methods) {
        return sims.start(builder ->
                builder.only(methods).resource(Visitor.class, (plane, library) -> visitor.visit(plane, library)));
    }

    private static Place at(float x, float y, float z) {
        return new Place(x, 7, y, z, 99);
    }

    private static List<Entity> entities(Iterable<? extends Named> results) {
        List<Entity> entities = new ArrayList<>();
        results.forEach(result -> entities.add(result.entity()));
        return entities;
    }

    @Test
    void theBoundIsInclusiveAndTheLowerIndexWinsATie() {
        Simulation sim = only("sweep");
        Entity above = sim.edit().spawn(at(2, 3, 6));
        Entity below = sim.edit().spawn(at(-2, -3, -6));
        sim.edit().spawn(at(0, 0, Math.nextUp(7f)));
        sim.edit().spawn(at(0, 0, Float.NaN));
        EntityQuery<Plane> planes = sim.entities().query(Plane.class);

        assertThat(entities(planes.within(0, 0, 0, 7))).containsExactly(above, below);
        assertThat(planes.nearestOrNull(0, 0, 0, 7).entity()).isEqualTo(above);
        assertThat(planes.nearestOrNull(0, 0, 0, 6.9f)).isNull();
        assertThat(planes.within(0, 0, 0, Float.POSITIVE_INFINITY)).hasSize(3);
        assertThat(planes.within(Float.POSITIVE_INFINITY, 0, 0, Float.POSITIVE_INFINITY))
                .isEmpty();
    }

    @Test
    void aSearchIsMadeAgainForEachIteration() {
        Simulation sim = only("sweep");
        Iterable<Plane> near = sim.entities().query(Plane.class).within(0, 0, 0, 1);
        assertThat(near).isEmpty();

        Entity plane = sim.edit().spawn(at(1, 0, 0));

        assertThat(entities(near)).containsExactly(plane);
    }

    @Test
    void whereTakesEachKindOfKey() {
        Simulation sim = only("sweep");
        Entity leader = sim.edit()
                .spawn(new Formation(Wing.LEFT), new Serial(Long.MIN_VALUE), new Altitude((byte) -3), new Owner(2));
        Entity escort = sim.edit()
                .spawn(new Formation(Wing.RIGHT), new Serial(1L << 32), new Altitude((byte) -3), new Escort(leader, 5));
        EntityQuery<Listed> listed = sim.entities().query(Listed.class);

        assertThat(entities(listed.where(Formation.class, Wing.RIGHT))).containsExactly(escort);
        assertThat(entities(listed.where(Serial.class, Long.MIN_VALUE))).containsExactly(leader);
        assertThat(listed.where(Serial.class, 0)).isEmpty();
        assertThat(entities(listed.where(Altitude.class, -3)))
                .containsExactly(leader, escort)
                .inOrder();
        assertThat(listed.where(Altitude.class, 253)).isEmpty();
        assertThat(entities(sim.entities().query(Owned.class).where(Owner.class, 2)))
                .containsExactly(leader);
        assertThat(entities(sim.entities().query(Escorting.class).where(Escort.class, leader)))
                .containsExactly(escort);
    }

    @Test
    void whereEqualsAScanAsKeysComeAndGo() {
        Simulation sim = only("sweep");
        Random random = new Random(5);
        List<Entity> all = sim.edit().spawnMany(700, new Formation(Wing.LEFT), new Serial(0), new Altitude((byte) 0));
        for (int round = 0; round < 60; round++) {
            // The keys drift between a few large groups and hundreds of small ones.
            int keys = round / 10 % 2 == 0 ? 3 : 900;
            for (int i = 0; i < 300; i++) {
                sim.edit().set(all.get(random.nextInt(all.size())), new Serial(random.nextInt(keys)));
            }
            Map<Long, List<Entity>> scanned = all.stream()
                    .collect(groupingBy(
                            entity -> sim.entities().get(entity, Serial.class).number()));
            for (long key = 0; key < 900; key++) {
                assertThat(entities(sim.entities().query(Listed.class).where(Serial.class, key)))
                        .isEqualTo(scanned.getOrDefault(key, List.of()));
            }
        }
    }

    @Test
    void ordersGoByValueAndThenByIndex() {
        Simulation sim = only("sweep");
        Entity none = sim.edit().spawn(new Model(new Engine(Double.NaN, 'a')), new Grounded());
        Entity weak = sim.edit().spawn(new Model(new Engine(-2, '\uffff')));
        Entity strong = sim.edit().spawn(new Model(new Engine(1e300, 'a')), new Grounded());
        Entity weakest = sim.edit().spawn(new Model(new Engine(-3, 'a')));

        assertThat(entities(sim.entities().query(ByThrust.class))).isEqualTo(List.of(weakest, weak, strong, none));
        assertThat(entities(sim.entities().query(ByLetter.class))).isEqualTo(List.of(weak, none, strong, weakest));
        assertThat(entities(sim.entities().query(ByIndex.class))).isEqualTo(List.of(none, weak, strong, weakest));
    }

    @Test
    void anOrderCountsAsARead() {
        Simulation sim = only("announce", "invert");
        Entity low = sim.edit().spawn(new Altitude((byte) 1));
        Entity high = sim.edit().spawn(new Altitude((byte) 2));

        sim.advance(2);

        assertThat(sims.logged()).containsExactly(high, low, low, high).inOrder();
    }

    @Test
    void anInterpreterThatEditsVisitsThoseThatWereFoundAndStillWouldBe() {
        Simulation sim = only("sweep");
        List<Entity> planes = sim.edit().spawnMany(6, at(1, 1, 1));
        List<Entity> visited = new ArrayList<>();
        visitor = (plane, library) -> {
            visited.add(plane);
            library.destroy(planes.get(1));
            library.set(planes.get(2), new Grounded());
            library.set(planes.get(3), at(500, 0, 0));
            library.set(planes.get(4), new Serial(4));
            library.set(planes.get(5), at(-9, -9, -9));
            library.spawn(at(1, 1, 1));
        };

        sim.submit(new Sweep());
        sim.tick();

        assertThat(visited)
                .containsExactly(planes.get(0), planes.get(4), planes.get(5))
                .inOrder();
    }

    @Test
    void aSearchThatIsKeptPastItsCallThrows() {
        Simulation sim = only("leak");
        sim.edit().spawn(at(0, 0, 0));
        sim.tick();
        Iterator<?> kept = (Iterator<?>) sims.logged().get(0);

        assertThat(assertThrows(IllegalStateException.class, kept::hasNext))
                .hasMessageThat()
                .contains("Sky.leak");
        assertThrows(IllegalStateException.class, kept::next);
    }

    @Test
    void searchesThatAreLeftUnfinishedKeepTheirResults() {
        Simulation sim = only("sweep");
        List<List<Entity>> groups =
                List.of(sim.edit().spawnMany(300, at(0, 0, 0)), sim.edit().spawnMany(70, at(9, 0, 0)));
        List<Iterator<Plane>> begun = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            begun.add(
                    sim.entities().query(Plane.class).within(i % 2 * 9, 0, 0, 1).iterator());
        }

        for (int i = 0; i < begun.size(); i++) {
            Iterator<Plane> search = begun.get(i * 7 % 50);
            assertThat(entities((Iterable<Plane>) () -> search)).isEqualTo(groups.get(i % 2));
            assertThrows(NoSuchElementException.class, search::next);
            assertThat(sim.entities().query(Plane.class).within(0, 0, 0, 20)).hasSize(370);
        }
    }

    @Test
    void whatTheCompilerCouldNotSeeIsRefusedByName() {
        Entities entities = only("sweep").entities();
        EntityQuery<Plane> planes = entities.query(Plane.class);
        EntityQuery<Listed> listed = entities.query(Listed.class);

        assertRefused(() -> planes.within(0, 0, 0, -1), "Plane was searched with the radius -1.0");
        assertRefused(() -> planes.nearestOrNull(0, 0, 0, Float.NaN), "the radius NaN");
        assertRefused(() -> planes.within(0, 0, 1), "with 2 coordinates, but Place has 3");
        assertRefused(() -> entities.query(ByIndex.class).within(0, 0, 1), "ByIndex cannot be searched by place");
        assertRefused(() -> planes.where(Serial.class, 1), "Plane cannot be searched by Serial");
        assertRefused(() -> listed.where(null, 1), "cannot be searched by null");
        assertRefused(() -> listed.where(Formation.class, 1), "an integer, but Formation.wing is a constant of Wing");
        assertRefused(() -> listed.where(Formation.class, Colour.RED), "for a constant of Colour");
        assertRefused(() -> listed.where(Serial.class, Entity.NONE), "for an Entity, but Serial.number is an integer");
        assertRefused(() -> listed.where(Formation.class, (Wing) null), "is null");
    }

    private static void assertRefused(Executable search, String words) {
        assertThat(assertThrows(RuntimeException.class, search))
                .hasMessageThat()
                .contains(words);
    }

    @Test
    void nothingFollowsTheRowsUntilTheFirstSearch() {
        Simulation sim = only("sweep");
        Store store = ((HostedSimulation) sim).store();
        sim.edit().spawn(at(0, 0, 0));
        EntityQuery<Plane> planes = sim.entities().query(Plane.class);
        int followers = store.followerCount();
        sim.advance(3);
        assertThat(planes).hasSize(1);
        assertThat(store.followerCount()).isEqualTo(followers);

        assertThat(planes.within(0, 0, 0, 1)).hasSize(1);
        int searched = store.followerCount();
        sim.submit(new Sweep());
        sim.tick();

        assertThat(searched).isGreaterThan(followers);
        assertThat(store.followerCount()).isEqualTo(searched);
    }
}
