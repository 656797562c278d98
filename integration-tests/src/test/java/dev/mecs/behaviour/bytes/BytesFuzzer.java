package dev.mecs.behaviour.bytes;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.bytes.Stores.MARKET;

import dev.mecs.behaviour.files.Blocks;
import dev.mecs.runtime.bytes.SnapshotBytes;
import dev.mecs.testing.Fuzzer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.Bytes;

/** Reads a record or a snapshot from Chronicle Bytes, with its checksums made right so that damage gets past them. */
public final class BytesFuzzer extends Fuzzer {
    private static final int HEADER_SIZE = 8;
    private static final int TRAILER_SIZE = 8;

    public static void main(String[] args) throws Exception {
        new BytesFuzzer().writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        new BytesFuzzer().feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        seeds.add(SnapshotBytesTest.encode(SnapshotBytesTest.small()));
        seeds.add(Stores.encode(MARKET, Stores.STALL));
        Stores.RECORDS.forEach(record -> seeds.add(Stores.encode(MARKET, record)));
        return seeds;
    }

    @Override
    protected boolean feed(byte[] input) {
        boolean snapshot = input.length > 0 && input[0] == 'M';
        Bytes<?> bytes = Bytes.wrapForRead(snapshot ? Blocks.withRightCrcs(input) : withRightCrc(input));
        try {
            if (snapshot) {
                SnapshotBytes.read(bytes);
            } else {
                // Whatever is accepted must be a record that a game could have written.
                assertThat(Stores.encode(MARKET, MARKET.read(bytes))).hasLength((int) bytes.readPosition());
            }
            return true;
        } catch (IOException refusal) {
            assertThat(refusal).hasMessageThat().contains("at byte 0");
            assertThat(refusal).hasMessageThat().doesNotContain("-Xmx");
            assertThat(bytes.readPosition()).isEqualTo(0);
            return false;
        }
    }

    /** A copy of a record whose checksum is right, if it is as long as it claims. */
    static byte[] withRightCrc(byte[] record) {
        ByteBuffer copy = ByteBuffer.wrap(record.clone()).order(ByteOrder.LITTLE_ENDIAN);
        int length = record.length < HEADER_SIZE ? 0 : Short.toUnsignedInt(copy.getShort(2));
        int end = HEADER_SIZE + length + TRAILER_SIZE;
        if (end <= record.length) {
            CRC32C crc = new CRC32C();
            crc.update(record, 0, end - Integer.BYTES);
            copy.putInt(end - Integer.BYTES, (int) crc.getValue());
        }
        return copy.array();
    }
}
