package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.laws.Dice;
import dev.mecs.laws.sight.Moor;
import dev.mecs.laws.sight.MoorRegistry;
import dev.mecs.laws.sight.PlayerModel;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In every frame, whatever the network does, a client shows one whole tick of what is in its sight. */
class SightOnlineTest {
    private record Player(View view, Moor.Diary diary, PlayerModel model) {}

    private final List<Player> players = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "1, 60, 0.1, 20, false",
        "2, 20, 0.3, 60, false",
        "3, 30, 0.05, 200, false",
        "4, 60, 0.02, 20, true",
        "5, 60, 0.1, 100, true"
    })
    void underLossReorderingRestoresAndReconnection(long seed, int updates, double loss, long latency, boolean chained)
            throws Exception {
        Dice dice = new Dice(Long.getLong("mecs.seed", seed));
        try (Simulation unwatched = Simulation.builder(MoorRegistry.get()).build();
                SimulatedNetwork network = new SimulatedNetwork(Long.getLong("mecs.seed", seed))) {
            Server.Builder server = Server.builder(Simulation.builder(MoorRegistry.get()));
            // Under a cap, even this small game's deltas are worth chaining.
            if (chained) server.bytesPerSecond(20_000);
            Room room = network.start(server.updatesPerSecond(updates)).open("main");
            Simulation sim = room.simulation();
            room.runner().pause();
            for (int player = 1; player <= 2; player++) {
                Moor.Diary diary = new Moor.Diary();
                View view = network.own(network.client().join(PlayerModel.view(diary)))
                        .view();
                players.add(new Player(view, diary, new PlayerModel(sim, player)));
            }
            network.pass(10 * SimulatedNetwork.FRAME);
            Snapshot saved = sim.snapshot();
            unwatched.restore(saved);
            // A bad path may pass for a narrow one. The model cannot know that, and is told where the horizon is.
            Publisher publisher = ((HostedSimulation) sim).publisher();
            publisher.countBytes(true);
            room.runner().afterTick(() -> {
                publisher
                        .byteCounts()
                        .forEach(sent -> players.get(sent.player() - 1).model.ticked(sent.horizon()));
                unwatched.tick();
            });
            room.runner().resume();
            network.loss = loss;
            network.duplication = 0.05;
            network.latency = latency * SimulatedNetwork.MILLI;
            network.jitter = 40 * SimulatedNetwork.MILLI;
            for (int frame = 0; frame < 450; frame++) {
                // The connection then breaks with deltas confirmed whose messages have not come.
                network.streamsStalled = frame >= 90 && frame < 120;
                if (frame == 280) {
                    sim.restore(saved);
                    unwatched.restore(saved);
                    players.forEach(player -> player.model.restored());
                } else if (frame == 120 || dice.oneIn(400)) {
                    network.cut();
                }
                frame(network);
                assertThat(sim.checksum()).isEqualTo(unwatched.checksum());
            }
            if (chained) assertThat(network.chainedDeltas).isGreaterThan(100);
            room.runner().pause();
            network.loss = 0;
            for (int frame = 0; frame < 300; frame++) {
                frame(network);
            }
            for (Player player : players) {
                assertThat(player.view.disconnected()).isEmpty();
                assertThat(player.view.tickNumber()).isEqualTo(sim.tickNumber());
                player.model.checkMessages(player.diary);
                player.model.checkEventful();
            }
        }
    }

    private void frame(SimulatedNetwork network) {
        network.pass(SimulatedNetwork.FRAME);
        for (Player player : players) {
            long before = ((LocalView) player.view).deltaBytes();
            player.view.update(1.0 / 60);
            if (((LocalView) player.view).deltaBytes() != before) player.model.check(player.view, player.diary);
        }
    }
}
