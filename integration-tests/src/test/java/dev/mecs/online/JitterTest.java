package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a path's faults show in the picture and in the client's figures. */
class JitterTest {
    /** The share of frames that do not move by about one step, and how many ticks the picture is behind. */
    private record Motion(double unevenFrames, double lag) {}

    private static Motion watch(long jitter, double loss, int updatesPerSecond, Duration buffer) throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(3)) {
            network.jitter = jitter * SimulatedNetwork.MILLI;
            network.loss = loss;
            Room room = network.start(Server.builder(Bazaar.builder()).updatesPerSecond(updatesPerSecond))
                    .open("main");
            Entity glider = room.simulation().edit().spawn(new Bazaar.Glide(0));
            Guest guest = network.own(Guest.join(network.client().jitterBuffer(buffer)));
            network.frames(200, guest);
            List<Float> drawn = guest.diary.drawn;
            drawn.clear();
            network.frames(1001, guest);
            long uneven = IntStream.range(0, 1000)
                    .filter(i -> Math.abs(drawn.get(i + 1) - drawn.get(i) - 1) > 0.25)
                    .count();
            return new Motion(
                    uneven / 1000.0,
                    room.simulation().entities().get(glider, Bazaar.Glide.class).x() - drawn.get(1000));
        }
    }

    @Test
    void theBufferEvensOutJitterAndLoss() throws Exception {
        Motion raw = watch(50, 0.1, 60, Duration.ZERO);
        Motion buffered = watch(50, 0.1, 60, Duration.ofMillis(250));

        assertThat(raw.unevenFrames).isGreaterThan(0.08);
        assertThat(buffered.unevenFrames).isLessThan(0.02);
        assertThat(buffered.lag).isLessThan(15);
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 20})
    void onAPerfectPathItAddsNoDelay(int updatesPerSecond) throws Exception {
        Motion motion = watch(0, 0, updatesPerSecond, Duration.ofMillis(250));

        assertThat(motion.unevenFrames).isLessThan(0.005);
        assertThat(motion.lag).isAtMost(60.0 / updatesPerSecond + 1);
    }

    @Test
    void theFiguresAreThoseOfThePath() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(3)) {
            network.latency = 40 * SimulatedNetwork.MILLI;
            network.duplication = 0.25;
            Server server = network.start(Server.builder(Bazaar.builder()));
            Guest guest = network.join();
            network.frames(600, guest);
            assertThat(guest.client.roundTrip().toMillis()).isEqualTo(80);
            assertThat(guest.client.loss()).isEqualTo(0);

            network.duplication = 0;
            network.loss = 0.2;
            int[] datagrams = {0};
            network.interceptor = (datagram, delivery) -> ++datagrams[0] < 0;
            network.frames(600, guest);
            assertThat(guest.client.loss()).isWithin(0.07).of(0.2);
            assertThat((double) server.stats().lostDatagrams()).isWithin(40).of(0.2 * datagrams[0]);
        }
    }
}
