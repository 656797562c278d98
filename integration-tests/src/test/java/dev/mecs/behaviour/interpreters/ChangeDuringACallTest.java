package dev.mecs.behaviour.interpreters;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.interpreters.InterpretersGame.Body;
import dev.mecs.behaviour.interpreters.InterpretersGame.Marked;
import dev.mecs.behaviour.interpreters.InterpretersGame.Point;
import dev.mecs.behaviour.interpreters.InterpretersGame.Run;
import dev.mecs.behaviour.interpreters.InterpretersGame.Script;
import dev.mecs.behaviour.interpreters.InterpretersGame.Trap;
import dev.mecs.behaviour.interpreters.InterpretersGame.Tripwire;
import dev.mecs.behaviour.interpreters.InterpretersGame.Unmarked;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class ChangeDuringACallTest {
    @RegisterExtension
    final Simulations games = new Simulations(InterpretersGameRegistry.get());

    private Script script;
    private final Simulation sim = games.start(builder ->
            builder.resource(Script.class, (body, library, unmarked) -> script.run(body, library, unmarked)));
    private final List<Entity> crowd =
            IntStream.range(0, 1_025).mapToObj(i -> sim.edit().spawn(body(i))).toList();
    private final Entity last = crowd.get(1_024);

    private static Body body(int mass) {
        return new Body(mass, new Point(0, 0));
    }

    private void runForLast(Script next) {
        script = next;
        sim.submit(new Run(last));
        sim.tick();
        assertThat(sim.report().visited("InterpretersGame.run")).isEqualTo(1);
    }

    @Test
    void anAccessorFollowsItsEntityToAnotherTable() {
        runForLast((body, library, unmarked) -> {
            var at = body.at();
            library.set(last, new Marked());
            body.mass(body.mass() + 1);
            at.y(7);
        });
        assertThat(sim.entities().get(last, Body.class)).isEqualTo(new Body(1_025, new Point(0, 7)));
    }

    @Test
    void anAccessorFollowsItsEntityIntoAGap() {
        runForLast((body, library, unmarked) -> {
            body.mass();
            library.destroy(crowd.get(0));
            library.spawn(body(-1));
            body.mass(body.mass() + 1);
        });
        assertThat(sim.entities().get(last, Body.class)).isEqualTo(body(1_025));
    }

    @Test
    void anAccessorAndTheLibrarySeeEachOthersWrites() {
        runForLast((body, library, unmarked) -> {
            body.mass(1);
            assertThat(library.get(last, Body.class).mass()).isEqualTo(1);
            library.set(last, body(2));
            assertThat(body.mass()).isEqualTo(2);
            unmarked.findOrNull(last).body().mass(3);
            assertThat(body.mass()).isEqualTo(3);
        });
    }

    @Test
    void anAccessorThrowsOnceItsEntityIsGoneAndSparesTheSuccessor() {
        runForLast((body, library, unmarked) -> {
            Unmarked found = unmarked.findOrNull(last);
            library.destroy(last);
            Entity successor = library.spawn(body(-1));
            List<Executable> uses = List.of(
                    body::mass,
                    () -> body.mass(9),
                    body::toRecord,
                    () -> found.body().mass(9));
            uses.forEach(use -> assertNames(assertThrows(IllegalStateException.class, use), last.toString()));
            assertThat(library.get(successor, Body.class)).isEqualTo(body(-1));
        });
    }

    @Test
    void anAccessorThrowsOnceItsComponentIsGone() {
        runForLast((body, library, unmarked) -> {
            library.remove(last, Body.class);
            assertNames(assertThrows(IllegalStateException.class, body::mass), last.toString(), "Body");
        });
    }

    @Test
    void aQueryWritesEveryMatch() {
        sim.edit().set(crowd.get(5), new Marked());
        runForLast((body, library, unmarked) ->
                unmarked.forEach(each -> each.body().mass(-each.body().mass())));
        for (int i = 0; i < crowd.size(); i++) {
            assertThat(sim.entities().get(crowd.get(i), Body.class).mass()).isEqualTo(i == 5 ? 5 : -i);
        }
    }

    @Test
    void destroyingEachVisitedEntityMissesNone() {
        List<Entity> visited = new ArrayList<>();
        runForLast((body, library, unmarked) -> {
            for (Unmarked each : unmarked) {
                visited.add(each.entity());
                library.destroy(each.entity());
            }
            assertThat(unmarked.count()).isEqualTo(0);
        });
        assertThat(visited).containsExactlyElementsIn(crowd);
    }

    @Test
    void entitiesSpawnedDuringAnIterationAreNotVisited() {
        runForLast((body, library, unmarked) -> unmarked.forEach(each -> library.spawn(body(0))));
        assertThat(sim.entities().size()).isEqualTo(2 * crowd.size());
    }

    @Test
    void entitiesThatStopMatchingAreNotVisited() {
        List<Entity> visited = new ArrayList<>();
        runForLast((body, library, unmarked) -> {
            for (Unmarked each : unmarked) {
                Entity current = each.entity();
                visited.add(current);
                crowd.stream()
                        .filter(other -> !other.equals(current))
                        .forEach(other -> library.set(other, new Marked()));
            }
        });
        assertThat(visited).hasSize(1);
    }

    @Test
    void entitiesThatMoveButStillMatchAreVisitedOnce() {
        List<Integer> masses = new ArrayList<>();
        runForLast((body, library, unmarked) -> {
            for (Unmarked each : unmarked) {
                library.set(each.entity(), new Owner(1));
                library.set(crowd.get(1_024 - masses.size()), new Owner(1));
                masses.add(each.body().mass());
            }
        });
        assertThat(masses)
                .containsExactlyElementsIn(IntStream.range(0, 1_025).boxed().toList());
    }

    @Test
    void anEntityDestroyedBetweenHasNextAndNextIsNotGivenOut() {
        runForLast((body, library, unmarked) -> {
            Entity first = unmarked.iterator().next().entity();
            Iterator<Unmarked> iterator = unmarked.iterator();
            assertThat(iterator.hasNext()).isTrue();
            library.destroy(first);
            assertThat(library.isAlive(iterator.next().entity())).isTrue();
        });
    }

    @Test
    void aConstructorThatDestroysWhatIsBeingReadCannotMakeItReadFreedRows() {
        Entity trapped =
                sim.edit().spawnMany(2_000, new Trap(new Tripwire(0), 7)).get(1_999);
        runForLast((body, library, unmarked) -> {
            Tripwire.onConstruction = () -> library.with(Trap.class).forEach(library::destroy);
            try {
                assertThat(library.get(trapped, Trap.class).after()).isEqualTo(7);
                assertThat(library.isAlive(trapped)).isFalse();
            } finally {
                Tripwire.onConstruction = () -> {};
            }
        });
    }
}
