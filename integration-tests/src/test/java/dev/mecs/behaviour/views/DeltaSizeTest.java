package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.view.LocalView;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeltaSizeTest extends Views {
    private LocalView view;

    private long bytesOf(Runnable change) {
        if (view == null) {
            view = (LocalView) keep(View.builder(BlankRegistry.get()).join(sim));
        }
        long before = view.deltaBytes();
        change.run();
        view.update(0);
        return view.deltaBytes() - before;
    }

    @Test
    void anIdleTickTakesAtMostSixteenBytesAndAMovingPositionOnlyTheFieldThatChanged() {
        sim.edit().spawnMany(5000, new Field.Position(5, 5), new Field.Velocity(0));
        long idle = bytesOf(sim::tick);
        assertThat(idle).isAtMost(16);

        sim.edit().spawnMany(10_000, new Field.Position(0, 0), new Field.Velocity(1));
        bytesOf(sim::tick);
        assertThat(bytesOf(sim::tick)).isIn(Range.closed(40_000L, 41_000L));
    }

    @Test
    void writingAnEqualValueSendsNothing() {
        List<Entity> entities = sim.edit().spawnMany(100, new Field.Position(5, Float.NaN));
        long idle = bytesOf(sim::tick);
        for (int tick = 0; tick < 10; tick++) {
            entities.forEach(entity -> sim.edit().set(entity, new Field.Position(6, 0)));
            entities.forEach(entity -> sim.edit().set(entity, new Field.Position(5, Float.NaN)));
            assertThat(bytesOf(sim::tick)).isEqualTo(idle);
        }
    }

    @Test
    void hiddenChangesDoNotShowEvenInTheSize() {
        Entity theirs = sim.edit().spawn(new Field.Position(0, 0), new Owner(2));
        long idle = bytesOf(sim::tick);
        sim.edit().set(theirs, new Field.Plan(1));
        sim.edit().set(theirs, new Field.Purse(1));
        Entity unseen = sim.edit().spawn(new Field.Position(0, 0), new Field.Velocity(1), new VisibleTo(2));
        assertThat(bytesOf(sim::tick)).isEqualTo(idle);

        sim.edit().set(theirs, new Field.Purse(2));
        sim.edit().remove(theirs, Field.Plan.class);
        assertThat(bytesOf(sim::tick)).isEqualTo(idle);
        sim.edit().destroy(unseen);
        assertThat(bytesOf(sim::tick)).isEqualTo(idle);
    }

    @Test
    void aStalledViewsDeltasStayBoundedAndEndAtThePresent() {
        List<Entity> entities = sim.edit().spawnMany(1000, new Field.Position(0, 0), new Field.Velocity(1));
        assertThat(bytesOf(() -> sim.advance(5000))).isLessThan(300_000);
        assertThat(view.entities().get(entities.get(999), Field.Position.class).x())
                .isEqualTo(5000f);
        assertThat(view.disconnected()).isEmpty();
    }
}
