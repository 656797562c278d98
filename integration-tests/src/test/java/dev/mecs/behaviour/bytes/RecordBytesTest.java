package dev.mecs.behaviour.bytes;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.bytes.Stores.MARKET;
import static dev.mecs.behaviour.bytes.Stores.RECORDS;
import static dev.mecs.behaviour.bytes.Stores.STALL;
import static dev.mecs.behaviour.bytes.Stores.encode;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.bytes.first.Post;
import dev.mecs.behaviour.bytes.first.PostRegistry;
import dev.mecs.behaviour.bytes.second.Courier;
import dev.mecs.behaviour.bytes.second.CourierRegistry;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Bell;
import dev.mecs.behaviour.market.MarketGame.Cry;
import dev.mecs.behaviour.market.MarketGame.Pay;
import dev.mecs.behaviour.market.MarketGame.Stall;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.bytes.RecordBytes;
import dev.mecs.runtime.bytes.SnapshotBytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferOverflowException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import net.openhft.chronicle.bytes.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordBytesTest {
    private static final RecordBytes POST = RecordBytes.of(PostRegistry.get());
    private static final RecordBytes COURIER = RecordBytes.of(CourierRegistry.get());

    @ParameterizedTest(name = "{index}")
    @MethodSource("dev.mecs.behaviour.bytes.Stores#all")
    void everyKindOfRecordComesBackAmongAHostsOwnBytes(Bytes<?> bytes) throws IOException {
        for (Object record : RECORDS) {
            bytes.writeByte((byte) 7);
            MARKET.write(bytes, record);
        }
        MARKET.write(bytes, STALL);

        for (Object record : RECORDS) {
            assertThat(bytes.readByte()).isEqualTo(7);
            assertThat(MARKET.read(bytes)).isEqualTo(record);
        }
        Stall stall = MARKET.read(bytes, Stall.class);
        assertThat(new Stall(stall.name(), stall.best(), stall.offer(), STALL.lots(), STALL.prices()))
                .isEqualTo(STALL);
        assertThat(stall.lots()).isEqualTo(STALL.lots());
        assertThat(stall.prices()).isEqualTo(STALL.prices());
        assertNames(assertThrows(EOFException.class, () -> MARKET.read(bytes)), "There is no record");
        bytes.releaseLast();
    }

    @Test
    void aMessageHasTheFrameThatItHasInASnapshot() {
        Pay pay = new Pay(Entity.fromBits(0x0123456789L), 0x5EED);
        Bytes<?> snapshot = Bytes.allocateElasticOnHeap();
        try (Simulation sim = Market.builder().build()) {
            sim.submit(pay);
            SnapshotBytes.write(snapshot, sim.snapshot());
        }
        byte[] record = encode(MARKET, pay);

        assertThat(HexFormat.of().formatHex(snapshot.toByteArray()))
                .contains(HexFormat.of().formatHex(record, 0, record.length - 8));
    }

    /** Every later release must read these bytes. They were worked out from docs/formats.md. */
    @Test
    void theFormatStaysAsItIs() throws IOException {
        byte[] stored = HexFormat.of().parseHex("00000500000000001400000001b090d2ba7e23a6e7");

        assertThat(POST.read(Bytes.wrapForRead(stored))).isEqualTo(new Post.Letter(20, true));
    }

    @Test
    void aRecordThatArrivesByteByByteIsReadOnceItIsWhole() throws IOException {
        Bytes<?> arrived = Bytes.allocateElasticOnHeap().writeInt(0).readSkip(Integer.BYTES);
        for (byte next : encode(MARKET, new Cry("hear ye"))) {
            assertNames(assertThrows(EOFException.class, () -> MARKET.read(arrived)), "at byte 4");
            assertThrows(EOFException.class, () -> RecordBytes.skip(arrived));
            assertThat(arrived.readPosition()).isEqualTo(Integer.BYTES);
            arrived.writeByte(next);
        }

        assertThat(MARKET.read(arrived)).isEqualTo(new Cry("hear ye"));
    }

    @Test
    void everyFlippedBitIsReportedAsDamage() {
        byte[] good = encode(MARKET, STALL);
        for (int bit = 0; bit < good.length * Byte.SIZE; bit++) {
            // With enough bytes after it, a false length cannot pass for a cut.
            byte[] damaged = Arrays.copyOf(good, 1024);
            damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            Bytes<?> bytes = Bytes.wrapForRead(damaged);

            assertNames(assertThrows(IOException.class, () -> MARKET.read(bytes)), "at byte 0 is damaged");
            assertThrows(IOException.class, () -> RecordBytes.skip(bytes));
            assertThat(bytes.readPosition()).isEqualTo(0);
        }
    }

    @Test
    void anImpossibleValueIsRefusedThoughItsChecksumIsRight() {
        byte[] letter = encode(POST, new Post.Letter(20, true));
        letter[12] = 2;

        assertNames(
                assertThrows(IOException.class, () -> POST.read(Bytes.wrapForRead(BytesFuzzer.withRightCrc(letter)))),
                "A Letter holds an impossible");
    }

    @Test
    void aLaterVersionReadsWhatIsUnchangedAndCanSkipTheRest() throws IOException {
        Bytes<?> queue = Bytes.allocateElasticOnHeap();
        POST.write(queue, new Post.Parcel(1, 2));
        POST.write(queue, new Post.Stamp(-1));
        POST.write(queue, new Post.Letter(20, true));
        assertThat(Arrays.copyOf(encode(POST, new Post.Letter(20, true)), 13))
                .isEqualTo(Arrays.copyOf(encode(COURIER, new Courier.Address(20, true)), 13));

        assertNames(assertThrows(IOException.class, () -> COURIER.read(queue)), "has other fields");
        RecordBytes.skip(queue);
        assertNames(assertThrows(IOException.class, () -> COURIER.read(queue)), "Stamp refuses", "never negative");
        RecordBytes.skip(queue);
        assertThat(COURIER.read(queue)).isEqualTo(new Courier.Mail(20, true));
    }

    @Test
    void aRecordOfAnotherTypeThanExpectedStaysUnread() throws IOException {
        Bytes<?> bytes = Bytes.wrapForRead(encode(MARKET, new Bell(3)));

        assertNames(assertThrows(IOException.class, () -> MARKET.read(bytes, Pay.class)), "a Bell, not a Pay");
        assertThat(MARKET.read(bytes, Bell.class)).isEqualTo(new Bell(3));
    }

    @Test
    void aWriteThatFailsAddsNothing() {
        Bytes<?> bytes = Bytes.wrapForWrite(new byte[30]);
        MARKET.write(bytes, new Bell(1));

        assertThrows(BufferOverflowException.class, () -> MARKET.write(bytes, new Bell(2)));
        assertNames(
                assertThrows(IllegalArgumentException.class, () -> MARKET.write(bytes, new Cry("far too long"))),
                "Cry.text");
        assertNames(
                assertThrows(IllegalArgumentException.class, () -> MARKET.write(bytes, new Post.Stamp(1))),
                "is not in the game");
        assertNames(assertThrows(IllegalArgumentException.class, () -> MARKET.write(bytes, null)), "is null");
        assertThat(bytes.toByteArray()).isEqualTo(encode(MARKET, new Bell(1)));
    }

    @Test
    void nativeBytesThatWereReleasedAreNeverTouched() {
        Bytes<?> bytes = Bytes.allocateElasticDirect();
        MARKET.write(bytes, new Bell(1));
        bytes.releaseLast();

        assertThrows(RuntimeException.class, () -> MARKET.read(bytes));
        assertThrows(RuntimeException.class, () -> MARKET.write(bytes, new Bell(2)));
    }

    @Test
    void threadsShareACodec() {
        assertThat(IntStream.range(0, 100_000).parallel().allMatch(rings -> {
                    try {
                        return MARKET.read(Bytes.wrapForRead(encode(MARKET, new Bell(rings))))
                                .equals(new Bell(rings));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }))
                .isTrue();
    }

    @Test
    void mutatedBytesAreReadExactlyOrRefused() throws Exception {
        new BytesFuzzer().runSeeded(3000);
    }
}
