package dev.mecs.online;

import java.nio.file.Path;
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
    void roomSaves(@TempDir Path folder) throws Exception {
        new RoomSaveFuzzer(folder).runSeeded(150);
    }
}
