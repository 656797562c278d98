package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.mecs.online.SimulatedNetwork.FRAME;
import static dev.mecs.online.SimulatedNetwork.MILLI;

import dev.mecs.online.race.Race;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** A room of the {@link Race} on a simulated network, with its drivers. */
final class RaceTrack implements AutoCloseable {
    static final Race.Rules RULES = new Race.Rules(7, false);
    static final long SEED = 0x1234_5678_9ABC_DEF1L;

    final SimulatedNetwork network;
    final Random random;
    final Race.Rules rules;
    final Server.Builder builder;
    final List<Driver> drivers = new ArrayList<>();
    Server server;
    Room room;

    RaceTrack(long seed, int roundTripMillis, Race.Rules rules, UnaryOperator<Server.Builder> options)
            throws IOException {
        network = new SimulatedNetwork(seed);
        network.latency = roundTripMillis * MILLI / 2;
        random = new Random(seed);
        this.rules = rules;
        builder = options.apply(Server.builder(Race.builder(rules).seed(SEED).predictableSeed(~SEED * 31)));
        start();
    }

    RaceTrack(long seed, int roundTripMillis) throws IOException {
        this(seed, roundTripMillis, RULES, options -> options);
    }

    void start() throws IOException {
        server = network.start(builder);
        room = server.open("main");
    }

    /** Joins, and waits until the clock has settled. */
    Driver join(Race.Rules ofClient) throws IOException {
        Driver driver = network.own(new Driver(network.client(), ofClient));
        drivers.add(driver);
        until(driver::isPredicting);
        frames(90);
        return driver;
    }

    Driver join() throws IOException {
        return join(rules);
    }

    void frames(int count) {
        for (int i = 0; i < count; i++) {
            network.pass(FRAME);
            drivers.forEach(Driver::frame);
        }
    }

    void play(int frames) {
        for (int i = 0; i < frames; i++) {
            drivers.forEach(driver -> driver.play(random));
            frames(1);
        }
    }

    /** Returns how many frames it took. */
    int until(BooleanSupplier condition) {
        int frames = 0;
        for (; !condition.getAsBoolean(); frames++) {
            assertWithMessage("Frames waited").that(frames).isLessThan(60 * 30);
            frames(1);
        }
        return frames;
    }

    /**
     * Lets go of all keys, and checks that every driver comes to rest just where the server has it, still predicting.
     */
    void finish() {
        drivers.forEach(driver -> driver.steer(0, 0, false));
        frames(600);
        for (Driver driver : drivers) {
            until(driver::isPredicting);
            driver.checkEquals(room);
            assertThat(driver.prediction.lastFailure().isPresent()).isEqualTo(driver.isFaulty);
        }
    }

    Race.Pedal pedalOnServer(Driver driver) {
        return room.simulation().entities().get(driver.car(), Race.Pedal.class);
    }

    @Override
    public void close() throws Exception {
        network.close();
    }
}
