package dev.mecs.behaviour.bytes;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.bytes.Stores.MARKET;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Bell;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.bytes.SnapshotBytes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.openhft.chronicle.bytes.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotBytesTest {
    static Snapshot small() {
        try (Simulation sim = Market.busy()) {
            return sim.snapshot();
        }
    }

    static byte[] encode(Snapshot snapshot) {
        Bytes<?> bytes = Bytes.allocateElasticOnHeap();
        SnapshotBytes.write(bytes, snapshot);
        return bytes.toByteArray();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("dev.mecs.behaviour.bytes.Stores#all")
    void snapshotsAndRecordsFollowOneAnother(Bytes<?> bytes) throws IOException {
        try (Simulation sim = Market.busy();
                Simulation copy = Market.builder().build()) {
            // These take several blocks, and more than is read at once.
            sim.edit().spawnMany(30_000, new Purse(1));
            SnapshotBytes.write(bytes, small());
            SnapshotBytes.write(bytes, sim.snapshot());
            MARKET.write(bytes, new Bell(3));

            assertThat(SnapshotBytes.read(bytes).differences(small(), 1)).isEmpty();
            copy.restore(SnapshotBytes.read(bytes));
            assertThat(MARKET.read(bytes)).isEqualTo(new Bell(3));
            assertThat(Market.play(copy, 3)).isEqualTo(Market.play(sim, 3));
        }
        bytes.releaseLast();
    }

    @Test
    void theBytesAreThoseOfTheFile(@TempDir Path folder) throws IOException {
        small().writeTo(folder.resolve("file"));

        assertThat(encode(small())).isEqualTo(Files.readAllBytes(folder.resolve("file")));
    }

    @Test
    void aSnapshotThatArrivesByteByByteIsReadOnceItIsWhole() throws IOException {
        Bytes<?> arrived = Bytes.allocateElasticOnHeap().writeInt(0).readSkip(Integer.BYTES);
        for (byte next : encode(small())) {
            assertNames(assertThrows(EOFException.class, () -> SnapshotBytes.read(arrived)), "at byte 4");
            assertThat(arrived.readPosition()).isEqualTo(Integer.BYTES);
            arrived.writeByte(next);
        }

        assertThat(SnapshotBytes.read(arrived).tickNumber()).isEqualTo(6);
        assertThat(arrived.readRemaining()).isEqualTo(0);
    }

    @Test
    void damageToAnyByteIsRefused() {
        byte[] good = encode(small());
        for (int at = 0; at < good.length; at++) {
            byte[] damaged = good.clone();
            damaged[at] ^= 0x10;
            Bytes<?> bytes = Bytes.wrapForRead(damaged);

            assertThat(assertThrows(IOException.class, () -> SnapshotBytes.read(bytes)))
                    .hasMessageThat()
                    .containsMatch("^The data at byte 0 .*(damaged|cut short|not a MECS snapshot)");
            assertThat(bytes.readPosition()).isEqualTo(0);
        }
    }

    @Test
    void aSnapshotThatDoesNotFitAddsNothing() {
        Bytes<?> bytes = Bytes.wrapForWrite(new byte[encode(small()).length]).writeByte((byte) 7);

        assertThrows(BufferOverflowException.class, () -> SnapshotBytes.write(bytes, small()));
        assertThat(bytes.toByteArray()).isEqualTo(new byte[] {7});
    }
}
