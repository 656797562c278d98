package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteWriter;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * The last bytes written to a stream, which are repeated in datagrams for a few rounds. QUIC takes over a round trip to
 * resend a lost packet, and holds back all behind it. With the copies, the other end has the bytes in a few
 * milliseconds.
 */
final class StreamCopies {
    /** The least time between two rounds. It is under a frame at 60 Hz, and apart enough that few losses take both. */
    static final long SPACING_NANOS = 12_000_000;

    private static final double TOLERATED_LOSS = 0.001;
    private static final int MAX_ROUNDS = 6;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Write(byte[] bytes, long lastRound) {}

    // They are always the end of the stream, with no gap.
    private final Queue<Write> writes = new ArrayDeque<>();
    private final ByteWriter joined = new ByteWriter();
    private int size;
    private long round;
    private long lastRoundAt;

    StreamCopies(long now) {
        lastRoundAt = now - SPACING_NANOS;
    }

    /** How many copies a path with that loss calls for. A clean one needs none. */
    static int roundsFor(double loss) {
        int rounds = 0;
        while (rounds < MAX_ROUNDS && loss > TOLERATED_LOSS && Math.pow(loss, rounds) > TOLERATED_LOSS) {
            rounds++;
        }
        return rounds;
    }

    /** Notes a write to the stream, to be repeated that often. The oldest give way if all take more than the limit. */
    void wrote(byte[] bytes, int rounds, int limit) {
        writes.add(new Write(bytes, round + rounds));
        size += bytes.length;
        while (size > (rounds == 0 ? 0 : limit)) {
            size -= writes.remove().bytes.length;
        }
    }

    boolean isEmpty() {
        return writes.isEmpty();
    }

    boolean isDue(long now) {
        return !writes.isEmpty() && now - lastRoundAt >= SPACING_NANOS;
    }

    /** The bytes for one round, which end where the stream does. */
    ByteWriter takeRound(long now) {
        lastRoundAt = now;
        round++;
        joined.clear();
        writes.forEach(write -> joined.append(write.bytes, 0, write.bytes.length));
        while (!writes.isEmpty() && writes.element().lastRound <= round) {
            size -= writes.remove().bytes.length;
        }
        return joined;
    }
}
