package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An input whose interpreter throws costs only its sender. */
class ThrowingInputTest {
    private final Events events = new Events();
    private final Server.Builder builder = Server.builder(Mine.builder()).listener(events);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSenderIsToldAndTheOthersNoticeNothing(boolean lockstep) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Client.Builder client = network.client();
            if (lockstep) {
                builder.lockstep(folder).revealHiddenState();
                client.lockstep(Mine.builder(), folder);
            }
            Server server = network.start(builder);
            Miner honest = network.own(new Miner(client));
            Miner clumsy = network.own(new Miner(client));
            for (int gold = 1; gold <= 40; gold++) {
                honest.view.send(new Mine.Dig(gold));
                if (gold == 20) clumsy.view.send(new Mine.Dig(-1));
                Miner.play(network, 1, honest, clumsy);
            }
            Miner.play(network, 10, honest, clumsy);

            assertThat(clumsy.reason())
                    .matches("The game could not take this player's input: Mine.dig threw in tick \\d+\\.");
            assertThat(honest.reason()).isEmpty();
            assertThat(honest.log.finds)
                    .isEqualTo(IntStream.rangeClosed(1, 40)
                            .mapToObj(gold -> new Mine.Found(1, gold))
                            .toList());
            assertThat(honest.log.heroesAdded).isEqualTo(1);
            assertThat(honest.view.entities().singleton(Mine.Totals.class)).isEqualTo(new Mine.Totals(40, 80));
            assertThat(honest.view.entities().with(Mine.Trap.class)).isEmpty();
            assertThat(events.warnings).hasSize(1);
            assertThat(events.warnings.get(0)).containsMatch("an input of player 2 threw.*under the third rock");
            assertThat(server.stats().droppedClients()).isEqualTo(1);
            assertThat(server.stats().failedRooms()).isEqualTo(0);
        }
    }

    /** The plain model is a simulation that gets the same edits and inputs, except those that throw. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void theRoomPlaysOnAsIfItHadNeverBeenSent(long seed) throws Exception {
        Random random = new Random(seed);
        Path file = folder.resolve("room.rec");
        try (SimulatedNetwork network = new SimulatedNetwork(seed);
                Simulation model = Mine.builder().build()) {
            Room room = network.start(builder).open("main");
            room.runner().pause();
            Miner watcher = network.own(new Miner(network.client().jitterBuffer(Duration.ZERO)));
            Simulation sim = room.simulation();
            Recording recording = sim.record(file);
            model.submit(new PlayerJoined(1));
            for (int player = 2; player <= 4; player++) {
                sim.submit(new PlayerJoined(player));
                model.submit(new PlayerJoined(player));
            }
            List<Mine.Found> finds = new ArrayList<>();
            for (int tick = 0; tick < 300; tick++) {
                if (random.nextInt(4) == 0) {
                    int count = 1 + random.nextInt(3);
                    sim.edit().spawnMany(count, new Mine.Rubble(15), new Mine.Ore(tick));
                    model.edit().spawnMany(count, new Mine.Rubble(15), new Mine.Ore(tick));
                }
                submitRandomDigs(random, sim, model);
                room.runner().step();
                Miner.play(network, 2, watcher);
                model.tick();
                finds.addAll(model.report().sent(Mine.Found.class));

                assertThat(sim.checksum()).isEqualTo(model.checksum());
            }
            Miner.play(network, 10, watcher);
            recording.close();

            assertThat(sim.snapshot().differences(model.snapshot(), 5)).isEmpty();
            assertThat(rubble(watcher.view.entities())).isEqualTo(rubble(model.entities()));
            assertThat(watcher.log.finds).isEqualTo(finds);
            assertThat(watcher.log.heroesAdded).isEqualTo(1);
            assertThat(events.warnings.size()).isGreaterThan(10);
        }
        try (Replay replay = Replay.open(file, Mine.builder())) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.lastTick()).isEqualTo(300);
        }
    }

    private static Map<Entity, Mine.Rubble> rubble(Entities entities) {
        return entities.with(Mine.Rubble.class).stream()
                .collect(Collectors.toMap(entity -> entity, entity -> entities.get(entity, Mine.Rubble.class)));
    }

    private static void submitRandomDigs(Random random, Simulation sim, Simulation model) {
        Set<Integer> dropped = new HashSet<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            int player = 2 + random.nextInt(3);
            Mine.Dig dig = new Mine.Dig(random.nextInt(12) - 1);
            sim.submit(player, dig);
            if (dig.gold() < 0) dropped.add(player);
            if (!dropped.contains(player)) model.submit(player, dig);
        }
    }

    @Test
    void aBotIsDisconnectedLikeAClient() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server server = network.start(builder);
            View bot = network.own(
                    Mine.view(new Mine.Log()).join(server.open("main").simulation()));

            bot.send(new Mine.Dig(-1));
            network.frames(3);
            bot.update(0.05);

            assertThat(bot.disconnected().orElseThrow()).contains("Mine.dig threw in tick 1.");
            assertThat(server.rooms()).hasSize(1);
        }
    }

    @Test
    void whatTheHostSubmitsStillEndsTheRoomAndItsLastSaveStays() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room = network.start(builder.authenticator(Login::credentials).saveIn(folder))
                    .open("main");
            Miner miner = Miner.join(network, "ada", 5);
            room.save();
            network.frames(2);

            miner.view.send(new Mine.Dig(100));
            Miner.play(network, 2, miner);
            room.simulation().submit(new Mine.Dig(1));
            Miner.play(network, 5, miner);

            assertThat(miner.reason()).startsWith("The room failed: Mine.dig threw");
            assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(6L);
        }
    }
}
