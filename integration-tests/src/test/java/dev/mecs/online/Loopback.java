package dev.mecs.online;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Real sockets and real time. A wait ends when its condition holds; the deadline only keeps a fault from hanging. */
final class Loopback {
    private Loopback() {}

    static Client.Builder client(Server server) {
        return Client.builder(server.address()).pin(server.fingerprint()).timeout(Duration.ofSeconds(60));
    }

    static Server.Builder server(Server.Builder builder) {
        return builder.port(0).timeout(Duration.ofSeconds(60));
    }

    static void until(BooleanSupplier condition, Guest... guests) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.getAsBoolean()) {
            assertWithMessage("The wait is over in time")
                    .that(System.nanoTime() - deadline)
                    .isLessThan(0);
            LockSupport.parkNanos(5_000_000);
            Arrays.stream(guests).forEach(Guest::frame);
        }
    }

    /** Pauses the room, and waits until each guest sees just what it should. */
    static void converge(Room room, Guest... guests) {
        room.runner().pause();
        for (Guest guest : guests) {
            until(
                    () -> guest.view.tickNumber() == room.simulation().tickNumber()
                            || !guest.reason().isEmpty(),
                    guests);
            guest.checkSees(room);
        }
        room.runner().resume();
    }
}
