package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.net.Room;
import dev.mecs.transport.SimulatedTransport;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** A simulated transport that also plays the frames of {@link Guest}s. */
final class SimulatedNetwork extends SimulatedTransport {
    SimulatedNetwork(long seed) {
        super(seed);
    }

    Guest join() throws IOException {
        return own(Guest.join(client()));
    }

    /** Lets the time of that many frames pass, with a frame for each guest. */
    void frames(int count, Guest... guests) {
        for (int i = 0; i < count; i++) {
            pass(FRAME);
            Arrays.stream(guests).forEach(Guest::frame);
        }
    }

    void until(BooleanSupplier condition, Guest... guests) {
        for (int frame = 0; !condition.getAsBoolean(); frame++) {
            assertWithMessage("Frames waited").that(frame).isLessThan(60 * 120);
            frames(1, guests);
        }
    }

    /** Pauses the room, and waits until each guest sees just what it should. */
    void converge(Room room, Guest... guests) {
        room.runner().pause();
        for (Guest guest : guests) {
            Sight expected = Sight.of(room.simulation(), guest.view.player());
            until(
                    () -> !guest.reason().isEmpty()
                            || (guest.view.tickNumber() == room.simulation().tickNumber()
                                    && Sight.of(guest.view).equals(expected)),
                    guests);
            assertThat(guest.reason()).isEmpty();
        }
        room.runner().resume();
    }
}
