package dev.mecs.behaviour.sharing;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mecs.behaviour.sharing.Drip.Basin;
import dev.mecs.behaviour.sharing.Drip.Gauge;
import dev.mecs.behaviour.sharing.Drip.Tap;
import dev.mecs.behaviour.sharing.Drip.Wet;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Simulations share their staged accessors, and what is known of their methods. None may see another's state. */
class SharingTest {
    private static final int TICKS = 30;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private record Room(Simulation sim, int flow, List<Entity> entities) {
        static Room of(Simulation.Builder builder, int flow, int size) {
            Simulation sim = builder.build();
            List<Entity> entities = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                entities.add(sim.edit().spawn(new Tap(flow, 0), new Basin(0, 100 * flow), new Gauge(-1)));
            }
            return new Room(sim, flow, entities);
        }

        Void tick() {
            sim.tick();
            return null;
        }
    }

    @Test
    void roomsOfAnySizeThatChangeThreadsEachGetTheirOwnResult() throws Exception {
        List<Room> rooms = new ArrayList<>();
        for (int flow = 1; flow <= 8; flow++) {
            Simulation.Builder builder =
                    Simulation.builder(flow % 2 == 0 ? KitchenRegistry.get() : CellarRegistry.get());
            rooms.add(Room.of(builder, flow, flow % 3 == 0 ? 5 : 100 * flow));
        }
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            Random random = new Random(3);
            for (int tick = 0; tick < TICKS; tick++) {
                Collections.shuffle(rooms, random);
                List<Callable<Void>> turns =
                        rooms.stream().<Callable<Void>>map(room -> room::tick).toList();
                for (Future<Void> turn : threads.invokeAll(turns)) turn.get();
            }
            rooms.forEach(SharingTest::assertPlayed);
        } finally {
            threads.shutdown();
            rooms.forEach(room -> room.sim().close());
        }
    }

    /** A server may have more threads than rooms, so each room leaves some threads idle. */
    @Test
    void aRoomThatReturnsToAThreadAfterACollectionAllocatesNoMore() throws Exception {
        ExecutorService first = Executors.newSingleThreadExecutor();
        ExecutorService second = Executors.newSingleThreadExecutor();
        try (Simulation sim = Room.of(Simulation.builder(CellarRegistry.get()).only("Drip.fill"), 1, 5)
                .sim()) {
            Callable<Long> tick = () -> {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                sim.tick();
                return THREADS.getCurrentThreadAllocatedBytes() - before;
            };
            long fewest = Long.MAX_VALUE;
            for (int turn = 0; turn < 4; turn++) {
                fewest = Math.min(fewest, first.submit(tick).get());
                second.submit(tick).get();
                System.gc();
            }
            assertThat(fewest).isEqualTo(0);
        } finally {
            first.shutdown();
            second.shutdown();
        }
    }

    /** Without the writer, {@code @Previous} reads the values themselves and no copy. */
    @Test
    void simulationsThatRunDifferentSystemsReadTheirOwnColumns() {
        Room all = Room.of(Simulation.builder(KitchenRegistry.get()), 2, 300);
        Room some = Room.of(Simulation.builder(KitchenRegistry.get()).only("Drip.measure"), 3, 300);
        try (Simulation first = all.sim();
                Simulation second = some.sim()) {
            for (int tick = 0; tick < TICKS; tick++) {
                first.tick();
                second.edit().set(some.entities().get(0), new Basin(tick, 0));
                second.tick();
            }

            assertPlayed(all);
            assertThat(second.entities().get(some.entities().get(0), Gauge.class))
                    .isEqualTo(new Gauge(TICKS - 1));
            assertThat(second.entities().get(some.entities().get(1), Gauge.class))
                    .isEqualTo(new Gauge(0));
        }
    }

    private static void assertPlayed(Room room) {
        int flow = room.flow();
        for (Entity entity : room.entities()) {
            assertThat(room.sim().entities().get(entity, Basin.class))
                    .isEqualTo(new Basin(TICKS * flow, 100 * flow + TICKS - 20 / flow));
            assertThat(room.sim().entities().get(entity, Gauge.class)).isEqualTo(new Gauge((TICKS - 1) * flow));
            assertThat(room.sim().entities().get(entity, Tap.class)).isEqualTo(new Tap(flow, (TICKS - 1) * flow));
            assertThat(room.sim().entities().get(entity, Wet.class)).isEqualTo(new Wet(flow));
        }
    }
}
