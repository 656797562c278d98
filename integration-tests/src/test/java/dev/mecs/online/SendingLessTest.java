package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.replication.ByteCounts;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client is sent at a round trip of 100 ms, and what happens when that does not fit. */
class SendingLessTest {
    private static final int RADIUS = 400;

    private final SimulatedNetwork network = new SimulatedNetwork(Long.getLong("mecs.seed", 1));
    private final Server.Builder builder = Server.builder(Simulation.builder(PrairieRegistry.get()));
    private final Prairie.Tally tally = new Prairie.Tally();
    private Simulation sim;
    private LocalView view;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    /** Fills a circle round the player evenly. Within a small radius all are in sight. */
    private void join(int entities, double spread, float speed) throws IOException {
        network.latency = 50 * SimulatedNetwork.MILLI;
        sim = network.start(builder).open("main").simulation();
        Random random = new Random(1);
        sim.edit().spawn(new Prairie.Stand(0, 0), new Prairie.Watch(RADIUS), new Owner(1));
        for (int i = 0; i < entities; i++) {
            double distance = spread * Math.sqrt(random.nextDouble());
            double angle = random.nextDouble(2 * Math.PI);
            double heading = random.nextDouble(2 * Math.PI);
            sim.edit()
                    .spawn(
                            new Prairie.Stand(
                                    (float) (distance * Math.cos(angle)), (float) (distance * Math.sin(angle))),
                            new Prairie.Gait(speed * (float) Math.cos(heading), speed * (float) Math.sin(heading)),
                            new Prairie.Brand(i, 0));
        }
        View.Builder ranch = View.builder(RanchRegistry.get()).resource(Prairie.Tally.class, tally);
        view = (LocalView) network.own(network.client().join(ranch)).view();
    }

    /** Returns how many states the view showed in a second. */
    private double play(int seconds) {
        int states = 0;
        for (int frame = 0; frame < 60 * seconds; frame++) {
            long tick = view.tickNumber();
            network.pass(SimulatedNetwork.FRAME);
            view.update(1.0 / 60);
            if (view.tickNumber() != tick) states++;
        }
        return (double) states / seconds;
    }

    private int seen() {
        return view.entities().with(Prairie.Brand.class).size();
    }

    private static double distance(Entities entities, Entity entity) {
        Prairie.Stand stand = entities.get(entity, Prairie.Stand.class);
        return Math.hypot(stand.x(), stand.y());
    }

    @ParameterizedTest
    @CsvSource({"2000, 380, 5, 0", "2000, 380, 10, 0.02", "4000, 1300, 10, 0", "10000, 2800, 5, 0"})
    void aMovingPositionTakesAtMostTwoAndAHalfBytes(int entities, double spread, float speed, double loss)
            throws IOException {
        network.loss = loss;
        join(entities, spread, speed);
        play(2);
        long before = view.deltaBytes();
        double states = 2 * play(2);
        double bytes = (double) (view.deltaBytes() - before) / states / seen();

        assertThat(states).isAtLeast(56);
        assertThat(bytes).isIn(Range.closed(0.25, network.chainedDeltas > 0 ? 0.6 : 2.5));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void overBudgetTheFarthestLeaveWithoutFlickerAndComeBackWhenThereIsRoom(boolean narrowPath) throws IOException {
        if (narrowPath) network.bytesPerSecond = 30_000;
        else builder.bytesPerSecond(30_000);
        join(3000, 380, 5);
        play(8);
        int removed = tally.removed;

        assertThat(play(20)).isAtLeast(27);
        assertThat(seen()).isIn(Range.closed(900, 2000));
        // Whether a path has become wider can be found out only by trying, now and then.
        assertThat(tally.removed - removed).isAtMost(narrowPath ? seen() : 0);
        List<Entity> herd = sim.entities().with(Prairie.Brand.class);
        double farthestSeen = herd.stream()
                .filter(view.entities()::isAlive)
                .mapToDouble(cow -> distance(sim.entities(), cow))
                .max()
                .orElseThrow();
        assertThat(herd.stream()
                        .filter(cow -> !view.entities().isAlive(cow)
                                && distance(sim.entities(), cow) < farthestSeen / 1.1 - 5))
                .isEmpty();

        if (narrowPath) network.bytesPerSecond = 0;
        else herd.subList(100, herd.size()).forEach(cow -> sim.edit().remove(cow, Prairie.Gait.class));
        for (int second = 0; second < (narrowPath ? 60 : 10) && seen() < herd.size(); second++) {
            play(1);
        }
        assertThat(seen()).isEqualTo(herd.size());
    }

    @ParameterizedTest
    @CsvSource({"30, 0", "30, 0.05", "80, 0.1", "0, 0.1"})
    void jitterAndRandomLossTakeNothingOutOfSight(int jitterMillis, double loss) throws IOException {
        network.jitter = jitterMillis * SimulatedNetwork.MILLI;
        network.loss = loss;
        // They stay within the radius for as long as the test lasts.
        join(600, 200, 3);
        play(30);

        assertThat(seen()).isEqualTo(600);
        assertThat(tally.removed).isEqualTo(0);
    }

    @Test
    void whatIsNearestStaysAndUpdatesGetFewer() throws IOException {
        builder.bytesPerSecond(20_000);
        join(2000, 20, 5);
        sim.edit().spawn(new Prairie.Stand(RADIUS, 0), new Prairie.Brand(0, 0));
        play(6);

        assertThat(play(4)).isIn(Range.closed(3.0, 15.0));
        assertThat(seen()).isEqualTo(2000);
    }

    @Test
    void bytesAreCountedByFieldOnlyWhenAskedFor() throws IOException {
        join(300, 380, 5);
        play(1);
        HostedSimulation hosted = (HostedSimulation) sim;
        int stand = hosted.typeRegistry().component(Prairie.Stand.class);
        int brand = hosted.typeRegistry().component(Prairie.Brand.class);
        assertThat(hosted.publisher().byteCounts()).isEmpty();

        hosted.publisher().countBytes(true);
        long before = view.deltaBytes();
        for (Entity cow : sim.entities().with(Prairie.Brand.class)) {
            sim.edit()
                    .set(
                            cow,
                            new Prairie.Brand(
                                    sim.entities().get(cow, Prairie.Brand.class).herd(), 1000));
        }
        play(2);
        ByteCounts counts = hosted.publisher().byteCounts().get(0);

        assertThat(counts.player()).isEqualTo(1);
        assertThat((double) counts.total()).isWithin(0.05 * counts.total()).of(view.deltaBytes() - before);
        assertThat(counts.ofType(stand) + counts.ofType(brand))
                .isIn(Range.closed(0.98 * counts.total(), 1.0 * counts.total()));
        assertThat(counts.ofField(stand, 0))
                .isWithin(0.1 * counts.ofField(stand, 0))
                .of(counts.ofField(stand, 1));
        assertThat(counts.ofField(brand, 1)).isGreaterThan(500);
        assertThat(counts.ofField(brand, 0)).isLessThan(counts.ofField(brand, 1) / 100);

        hosted.publisher().countBytes(false);
        assertThat(hosted.publisher().byteCounts()).isEmpty();
    }
}
