package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemovalCauseTest {
    private final Log log = new Log();
    private final Simulation sim = Simulation.builder(HarbourRegistry.get()).build();
    private final Entity ship = sim.edit().spawn(new Harbour.Ship(), new Harbour.Docked());
    private final View view =
            View.builder(LookoutRegistry.get()).resource(Log.class, log).join(sim);

    @BeforeEach
    void launch() {
        assertThat(told()).isEmpty();
    }

    @AfterEach
    void close() {
        view.close();
        sim.close();
    }

    /** The second frame observes what the observers of the first have changed. */
    private List<Object> told() {
        sim.tick();
        view.update(1);
        view.update(1);
        return log.take();
    }

    @Test
    void aComponentThatALiveEntityLosesIsRemoved() {
        sim.edit().remove(ship, Harbour.Docked.class);
        assertThat(told()).containsExactly("Docked REMOVED", "Wake REMOVED");

        sim.edit().remove(ship, Harbour.Ship.class);
        assertThat(told()).containsExactly("Ship REMOVED");
    }

    @Test
    void whatIsDestroyedWithAnEntityHasItsCause() {
        sim.edit().destroy(ship);

        assertThat(told())
                .containsExactly(
                        "Docked DESTROYED", "Ship DESTROYED", "Wake DESTROYED", "Label DESTROYED", "Camera REMOVED");
    }

    @Test
    void anEntityThatIsHiddenTakesItsLabelOutOfSight() {
        sim.edit().set(ship, VisibleTo.of(2));

        assertThat(told())
                .containsExactly(
                        "Docked OUT_OF_SIGHT",
                        "Ship OUT_OF_SIGHT",
                        "Wake OUT_OF_SIGHT",
                        "Label OUT_OF_SIGHT",
                        "Camera REMOVED");
    }

    @Test
    void aRestoreAndClosingAreResets() {
        List<String> reset = List.of("Docked RESET", "Ship RESET", "Wake RESET", "Label RESET");
        sim.restore(sim.snapshot());
        assertThat(told()).containsAtLeastElementsIn(reset);

        view.close();
        assertThat(log.take()).containsAtLeastElementsIn(reset);
    }

    @Test
    void anEntityWhoseIndexIsTakenAgainInTheSameTickWasDestroyed() {
        sim.edit().destroy(ship);
        assertThat(sim.edit().spawn(new Harbour.Ship()).index()).isEqualTo(ship.index());

        assertThat(told()).containsAtLeast("Ship DESTROYED", "Label DESTROYED");
    }

    @Test
    void eachEntityOfOneUpdateHasItsOwnCause() {
        Entity other = sim.edit().spawn(new Harbour.Ship());
        told();
        sim.edit().remove(ship, Harbour.Ship.class);
        sim.edit().destroy(other);

        assertThat(told()).containsAtLeast("Ship REMOVED", "Ship DESTROYED").inOrder();
    }
}
