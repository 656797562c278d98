package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * On a path that loses, doubles, reorders, delays and breaks, every view converges and no message is lost or doubled.
 */
class BadWeatherTest {
    private static final long SECOND = 1000 * SimulatedNetwork.MILLI;

    @TempDir
    Path folder;

    private final List<Entity> known = new ArrayList<>(List.of(Entity.NONE));
    private final Map<Long, Sight> history = new HashMap<>();
    private Random random;

    static LongStream seeds() {
        Long only = Long.getLong("mecs.seed");
        return only != null ? LongStream.of(only) : LongStream.rangeClosed(1, Long.getLong("mecs.seeds", 8));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyViewConverges(long seed) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            play(network, seed, false);
        } catch (AssertionError | Exception failure) {
            throw new AssertionError("Replay this failure with -Dmecs.seed=" + seed, failure);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 4})
    void soDoesEveryViewWithRollback(long seed) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            play(network, seed, true);
        }
    }

    @Test
    void aSeedReplaysExactly() throws Exception {
        List<String> runs = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            known.subList(1, known.size()).clear();
            history.clear();
            try (SimulatedNetwork network = new SimulatedNetwork(1)) {
                play(network, 1, false);
                runs.add(network.now() + " " + ProtocolText.sha256(network.toClients.toByteArray()));
            }
        }
        assertThat(runs.get(1)).isEqualTo(runs.get(0));
    }

    private void play(SimulatedNetwork network, long seed, boolean rollback) throws IOException {
        random = new Random(seed);
        network.loss = 0.25;
        network.duplication = 0.25;
        network.latency = seed % 2 == 1 ? SECOND : SECOND / 20;
        network.jitter = network.latency / 5;
        boolean lockstep = rollback || seed % 4 == 3;
        Events events = new Events();
        Server.Builder builder = Server.builder(Bazaar.builder())
                .listener(events)
                .timeout(Duration.ofSeconds(30))
                .holdSeats(Duration.ofMinutes(2));
        Supplier<Client.Builder> clients = () -> {
            Client.Builder client =
                    network.client().timeout(Duration.ofSeconds(30)).reconnectFor(Duration.ofMinutes(2));
            if (rollback) client.rollback(8);
            return lockstep ? client.lockstep(Bazaar.builder(), folder) : client;
        };
        Room room = network.start(lockstep ? builder.lockstep(folder).revealHiddenState() : builder)
                .open("main");
        Simulation sim = room.simulation();
        // In some games the state, and each delta, takes many fragments.
        known.addAll(sim.edit().spawnMany(seed % 4 == 2 ? 400 : 0, new Bazaar.Spot(0), new Bazaar.Drift(1)));

        Guest early = network.own(Guest.join(clients.get()));
        Guest watcher = network.own(Guest.watch(clients.get()));
        room.runner().beforeTick(() -> edit(sim));
        room.runner().afterTick(() -> history.put(sim.tickNumber(), Sight.of(sim, 1)));
        for (int frame = 0; frame < 500; frame++) {
            if (random.nextInt(3) == 0) early.call();
            if (random.nextInt(250) == 0) network.cut();
            network.frames(1, early, watcher);
            // Whatever has been lost, a view shows one whole tick. A peer also has the edits that came after it.
            if (!lockstep && history.containsKey(early.view.tickNumber())) {
                assertThat(Sight.of(early.view)).isEqualTo(history.get(early.view.tickNumber()));
            }
        }
        Guest late = network.own(Guest.join(clients.get()));
        late.call();
        network.until(() -> early.isAnswered() && late.isAnswered(), early, watcher, late);
        network.converge(room, early, watcher, late);

        early.checkCalls();
        late.checkCalls();
        assertThat(sim.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(2, 0));
        assertThat(sim.entities().with(Bazaar.Stall.class).stream()
                        .map(stall -> sim.entities().get(stall, Bazaar.Stall.class)))
                .containsExactly(new Bazaar.Stall(early.calls, 0), new Bazaar.Stall(1, 0));
        assertThat(events.warnings).isEmpty();
    }

    private void edit(Simulation sim) {
        Entity entity = known.get(Math.max(0, known.size() - 1 - random.nextInt(20)));
        Entity other = known.get(Math.max(0, known.size() - 1 - random.nextInt(20)));
        int small = random.nextInt(3);
        List<Object> components = List.of(
                new Bazaar.Spot(small),
                new Bazaar.Drift(small),
                new Bazaar.Shield(),
                new Bazaar.Aim(other),
                new Bazaar.Purse(small),
                new Bazaar.Secret(small),
                new Owner(small),
                new VisibleTo(random.nextInt(4)));
        Object component = components.get(random.nextInt(components.size()));
        switch (random.nextInt(12)) {
            case 0 -> known.add(sim.edit().spawn(new Bazaar.Spot(small), new Owner(small), new Bazaar.Purse(1)));
            case 1, 2 -> sim.edit().destroy(random.nextBoolean() ? entity : known.get(random.nextInt(known.size())));
            case 3, 4 -> sim.edit().remove(entity, component.getClass());
            default -> sim.edit().set(entity, component);
        }
    }
}
