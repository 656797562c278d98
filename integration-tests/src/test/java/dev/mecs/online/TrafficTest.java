package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.inspector.Regatta;
import dev.mecs.inspector.RegattaRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.PlayerTraffic;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a room reports of the bytes that it sends. */
class TrafficTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private Room room;
    private Client client;

    @BeforeEach
    void join() throws IOException {
        room = network.start(Server.builder(Simulation.builder(RegattaRegistry.get())))
                .open("main");
        client = network.own(network.client().join(View.builder(ViewMirror.plainView(RegattaRegistry.get()))));
        play(30);
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private PlayerTraffic play(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            network.frames(1);
            client.view().update(1 / 60.0);
        }
        return room.traffic().get(1);
    }

    @Test
    void bytesGoToTheFieldThatChangesAndToTheMessage() {
        long before = play(0).bytesSent();
        room.profileTraffic();
        PlayerTraffic traffic = play(120);

        List<PlayerTraffic.TypeBytes> types = traffic.types();
        assertThat(types.stream().map(PlayerTraffic.TypeBytes::type))
                .containsExactly(Regatta.class.getName() + ".Boat", Regatta.class.getName() + ".Horn")
                .inOrder();
        PlayerTraffic.TypeBytes boat = types.get(0);
        // A field that no boat changes costs a few bits in each delta, which say so.
        assertThat(boat.fields().get("lane")).isAtMost(60.0);
        assertThat(boat.fields().get("heading")).isAtMost(60.0);
        // In each of sixty ticks every boat moves by several steps, which takes from four bits to four bytes.
        assertThat(boat.fields().get("x")).isAtLeast(60 * Regatta.BOATS / 2.0);
        assertThat(boat.fields().get("x")).isAtMost(Math.min(boat.bytes(), 60 * Regatta.BOATS * 4.0));
        assertThat(types.get(1).fields()).isEmpty();
        assertThat(boat.bytes() + types.get(1).bytes()).isLessThan((double) (traffic.bytesSent() - before));
        assertThat(traffic.datagrams()).isAtLeast(60);
        assertThat(traffic.lostDatagrams()).isEqualTo(0);
    }

    @Test
    void typesAreCountedUntilTheLastProfileIsClosed() {
        assertThat(play(0).types()).isEmpty();
        Simulation.Profiling first = room.profileTraffic();
        Simulation.Profiling second = room.profileTraffic();
        double counted = play(10).types().get(0).bytes();

        first.close();
        first.close();
        assertThat(play(10).types().get(0).bytes()).isGreaterThan(counted);
        second.close();
        assertThat(play(10).types()).isEmpty();
    }
}
