package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnglesTest {
    /** The long way round is past the snap distance in the first three, so it would also count as a teleport. */
    @ParameterizedTest
    @CsvSource({"3, -3, 3.0708", "-3, 3, -3.0708", "6.2, 0.1, 6.2458", "0, 2, 0.5", "100, 0, 100.1327"})
    void anAngleTurnsTheShortWayAndEndsOnTheExactValue(float from, float to, float afterAQuarter) {
        Log log = new Log();
        try (Simulation sim = Simulation.builder(HarbourRegistry.get()).build();
                View view = View.builder(ChartRegistry.get())
                        .resource(Log.class, log)
                        .watch(sim)) {
            Entity ship = sim.edit().spawn(new Harbour.Pose(0, from, new Harbour.Turret(from)));
            sim.tick();
            view.update(1);
            Harbour.Pose last = new Harbour.Pose(4, to, new Harbour.Turret(to));
            sim.submit(new Harbour.Steer(ship, last));
            sim.tick();
            log.take();

            view.update(0.025);
            List<Object> drawn = log.take();
            Harbour.Pose between = (Harbour.Pose) drawn.get(0);
            assertThat(drawn.get(1)).isEqualTo(0.25f);
            assertThat(between.x()).isEqualTo(1f);
            assertThat(between.heading()).isWithin(1e-3f).of(afterAQuarter);
            assertThat(between.turret().aim()).isWithin(1e-3).of(afterAQuarter);

            view.update(1);
            assertThat(log.take()).containsExactly(last, 1f).inOrder();
        }
    }
}
