package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.MILLI;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** When a delta builds on the one before, and what happens if that one is lost or late. The round trip is 100 ms. */
class ChainedDeltasTest {
    private static final int CROWD = 600;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<Entity> crowd = new ArrayList<>();
    private Room room;
    private Guest guest;
    private long longestFreeze;

    @AfterEach
    void close() throws Exception {
        network.converge(room, guest);
        network.close();
    }

    private void join(int entities) throws IOException {
        network.latency = 50 * MILLI;
        room = network.start(Server.builder(Bazaar.builder()).updatesPerSecond(30))
                .open("main");
        for (int i = 0; i < entities; i++) {
            crowd.add(room.simulation().edit().spawn(new Bazaar.Spot(0), new Bazaar.Drift(1000 + i)));
        }
        guest = network.own(Guest.join(network.client().jitterBuffer(Duration.ZERO)));
        play(60);
        longestFreeze = 0;
    }

    /** Checks each state that is shown, and returns how many chained deltas were sent. */
    private int play(int frames) {
        int before = network.chainedDeltas;
        View view = guest.view;
        for (int frame = 0, frozen = 0; frame < frames; frame++) {
            long shown = view.tickNumber();
            network.frames(1, guest);
            frozen = view.tickNumber() == shown ? frozen + 1 : 0;
            longestFreeze = Math.max(longestFreeze, frozen * SimulatedNetwork.FRAME / MILLI);
            for (int i = 0; frozen == 0 && i < crowd.size(); i += 7) {
                assertThat(view.entities().get(crowd.get(i), Bazaar.Spot.class).x())
                        .isEqualTo((1000 + i) * view.tickNumber());
            }
        }
        return network.chainedDeltas - before;
    }

    /** Keeps the fragments of the next frames from the client, and returns what would deliver them. */
    private List<Runnable> withhold(int frames) {
        List<Runnable> held = new ArrayList<>();
        network.interceptor = (datagram, delivery) -> datagram[0] == 1 && held.add(delivery);
        play(frames);
        network.interceptor = (datagram, delivery) -> false;
        return held;
    }

    @Test
    void smallDeltasAreNotChainedSoALossCostsOneUpdate() throws IOException {
        join(50);
        withhold(2);
        play(60);

        assertThat(network.chainedDeltas).isEqualTo(0);
        assertThat(longestFreeze).isAtMost(70);
    }

    @Test
    void aLostDeltaCostsARoundTripAndTheChainGoesOn() throws IOException {
        join(CROWD);
        withhold(2);
        play(30);

        assertThat(longestFreeze).isGreaterThan(100);
        assertThat(longestFreeze).isAtMost(200);
        assertThat(play(60)).isEqualTo(30);
    }

    @Test
    void aDeltaThatOvertakesTheOneBeforeWaitsForIt() throws IOException {
        join(CROWD);
        List<Runnable> late = withhold(2);
        play(5);
        long stuckAt = guest.view.tickNumber();
        late.forEach(Runnable::run);
        guest.frame();

        assertThat(guest.view.tickNumber()).isAtLeast(stuckAt + 4);
        play(30);
    }

    @Test
    void aPathThatKeepsBreakingTheChainGetsNoneForAWhile() throws IOException {
        join(CROWD);
        for (int loss = 0; loss < 2; loss++) {
            withhold(12);
            play(48);
        }
        assertThat(play(60 * 10)).isEqualTo(0);

        play(60 * 10);
        assertThat(play(60)).isEqualTo(30);
    }

    @Test
    void aViewThatIsReloadedGoesOnWithTheChain() throws IOException {
        join(CROWD);
        guest.view.reload(Bazaar.window(guest.diary));

        assertThat(play(60)).isEqualTo(30);
        assertThat(longestFreeze).isAtMost(40);
    }
}
