package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom.PlayerNumber;
import dev.mecs.runtime.internal.net.server.seat.SavedSeat;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzTest {
    @Test
    void packets() throws Exception {
        new PacketFuzzer().runSeeded(300);
    }

    @Test
    void deltas() throws Exception {
        new DeltaFuzzer().runSeeded(1000);
    }

    @Test
    void whatAPlayerPredictsFrom() throws Exception {
        new PredictionFuzzer().runSeeded(150);
    }

    @Test
    void roomSaves(@TempDir Path folder) throws Exception {
        new RoomSaveFuzzer(folder).runSeeded(150);
    }

    @Test
    void aRoomWhoseSeatsContradictEachOtherIsRefusedAsDamaged(@TempDir Path folder) throws Exception {
        RoomSaveFuzzer fuzzer = new RoomSaveFuzzer(folder);
        SavedSeat seat = new SavedSeat(1, "ada", "ticket", 0, new ReliableChannel(), false, new byte[0]);
        PlayerNumber number = new PlayerNumber(1, "ada", false);

        assertThat(fuzzer.feed(new SavedRoom(List.of(seat), List.of(number), false).encode()))
                .isTrue();
        for (SavedRoom room : List.of(
                new SavedRoom(List.of(seat, seat), List.of(number), false),
                new SavedRoom(List.of(seat), List.of(number, number), false),
                new SavedRoom(List.of(), List.of(new PlayerNumber(0, "ada", false)), false),
                new SavedRoom(
                        List.of(new SavedSeat(0, "", "ticket", 0, new ReliableChannel(), true, new byte[0])),
                        List.of(),
                        false))) {
            assertWithMessage("%s", room).that(fuzzer.feed(room.encode())).isFalse();
        }
    }
}
