package dev.mecs.online;

import org.junit.jupiter.api.Test;

class FuzzTest {
    @Test
    void packets() throws Exception {
        new PacketFuzzer().runSeeded(300);
    }

    @Test
    void deltas() throws Exception {
        new DeltaFuzzer().runSeeded(1000);
    }
}
