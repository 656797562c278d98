package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.transport.SimulatedTransport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Eight bots play the arena's last wave, in which the most is in sight, at a simulated round trip of 100 ms. */
class ArenaOnlineTest {
    /** By then the horde has come, and has begun to thin out. */
    private static final int SECONDS = 17;

    private static final int FRAMES_PER_SECOND = 60;
    private static final long SEED = Long.getLong("mecs.seed", 1);

    private final ArenaGame game = new ArenaGame();
    private final SimulatedTransport network = new SimulatedTransport(SEED);
    private final List<Client> clients = new ArrayList<>();
    private final List<View> views = new ArrayList<>();
    private final List<Long> queueMillis = new ArrayList<>();
    private Room room;
    private Simulation sim;

    @BeforeEach
    void open() throws IOException {
        network.latency = 50 * SimulatedTransport.MILLI;
        room = network.start(game.server(SEED).updatesPerSecond(SampleGame.UPDATES_PER_SECOND))
                .open("main");
        sim = room.simulation();
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    /** The first so many players join through the network, and the rest in the server's process. */
    private void start(int remote, boolean predicting) throws IOException {
        while (clients.size() < remote) {
            Client.Builder builder = network.client().jitterBuffer(Duration.ZERO);
            if (predicting) builder.predict(game.simulation());
            Client client = network.own(builder.join(game.bots()));
            clients.add(client);
            views.add(client.view());
        }
        while (views.size() < Arena.MAX_PLAYERS) {
            views.add(network.own(game.bots().join(sim)));
        }
        sim.edit().setSingleton(new Match(Phase.PLAYING, Arena.WAVES.size() - 1, 0, 0));
    }

    /** Returns how many states the first player was shown. */
    private int playSecond() {
        int states = 0;
        for (int frame = 0; frame < FRAMES_PER_SECOND; frame++) {
            long shown = views.get(0).tickNumber();
            network.pass(SimulatedTransport.FRAME);
            views.forEach(view -> view.update(1.0 / FRAMES_PER_SECOND));
            if (views.get(0).tickNumber() != shown) states++;
            queueMillis.add(network.queueDelay() / SimulatedTransport.MILLI);
        }
        return states;
    }

    @Test
    void eachPlayerTakesAtMost50KilobytesInEverySecondThoughItPredicts() throws IOException {
        start(Arena.MAX_PLAYERS, true);
        int mostInSight = 0;
        for (int second = 0; second < SECONDS; second++) {
            List<Long> before = clients.stream().map(Client::bytesReceived).toList();
            assertThat(playSecond()).isAtLeast(29);
            for (int i = 0; i < clients.size(); i++) {
                assertThat(clients.get(i).bytesReceived() - before.get(i)).isAtMost(50_000);
                mostInSight = Math.max(
                        mostInSight,
                        views.get(i).entities().with(Position.class).size());
            }
        }

        assertThat(mostInSight).isAtLeast(1800);
        checkEnemiesWithin(20);
    }

    @Test
    void throughAPathOf30KilobytesWhatIsNearStaysFreshAndNothingQueues() throws IOException {
        network.bytesPerSecond = 30_000;
        network.queueBytes = 60_000;
        start(1, false);
        int states = 0;
        for (int second = 0; second < SECONDS; second++) {
            int ofSecond = playSecond();
            assertThat(ofSecond).isAtLeast(20);
            states += ofSecond;
        }
        queueMillis.sort(null);

        assertThat(states).isAtLeast(29 * SECONDS);
        // One datagram takes up to 40 ms on this path.
        assertThat(queueMillis.get(queueMillis.size() * 95 / 100)).isAtMost(80);
        assertThat(queueMillis.get(queueMillis.size() - 1)).isAtMost(200);
        checkEnemiesWithin(8);
    }

    /** Once the room has stopped, the first player has every enemy that is so near, at the right pixel. */
    private void checkEnemiesWithin(double tiles) {
        room.runner().pause();
        playSecond();
        Entities world = sim.entities();
        Position hero = world.with(Hero.class).stream()
                .filter(entity ->
                        world.get(entity, Owner.class).player() == views.get(0).player())
                .map(entity -> world.get(entity, Position.class))
                .findFirst()
                .orElseThrow();
        int near = 0;
        for (Entity enemy : world.with(Enemy.class)) {
            Position at = world.get(enemy, Position.class);
            if (Math.hypot(at.x() - hero.x(), at.y() - hero.y()) > tiles) continue;
            near++;
            assertThat(views.get(0).entities().find(enemy, Position.class))
                    .hasValue(new Position(Math.round(at.x() * 16) / 16f, Math.round(at.y() * 16) / 16f));
        }
        assertThat(near).isAtLeast(50);
    }
}
