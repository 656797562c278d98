package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a {@link TransportChannel} has received until its {@link Connection} is polled, which may be on another
 * thread. Its size is bounded, whatever the other end sends.
 */
public final class ReceiveBuffer {
    /** A correct client never has this much unconfirmed. A client polls as bytes arrive, so it never holds as much. */
    static final int MAX_STREAM_BYTES = 2 << 20;

    private static final int MAX_DATAGRAMS = 256;

    /** A datagram, and when it arrived. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Datagram(byte[] bytes, long arrived) {}

    private final Queue<Datagram> datagrams = new ArrayDeque<>();
    private final ByteWriter stream = new ByteWriter();
    private final CompletableFuture<CloseReason> ended = new CompletableFuture<>();
    private volatile Runnable wake = () -> {};
    // Positions in the stream: how far it has been delivered, and how far it is known, with the copies that overtook
    // it.
    private long delivered;
    private long known;
    private boolean overflowed;
    private boolean discarding;

    /** Sets what runs, on the transport's thread, after each arrival and at the end. */
    public void onArrival(Runnable action) {
        wake = action;
    }

    /** Completes when the transport has let go of the connection. */
    public CompletableFuture<CloseReason> ended() {
        return ended;
    }

    public void deliverStream(byte[] bytes) {
        synchronized (this) {
            merge(delivered, bytes);
            delivered += bytes.length;
        }
        wake.run();
    }

    /** Takes the bytes at that position of the stream, and says whether they continue what is known of it. */
    synchronized boolean merge(long position, byte[] bytes) {
        if (position < 0 || position > known || position + bytes.length <= known) {
            return false;
        }
        int fresh = (int) (position + bytes.length - known);
        known += fresh;
        overflowed |= fresh > MAX_STREAM_BYTES - stream.size();
        if (!overflowed && !discarding) {
            stream.append(bytes, bytes.length - fresh, fresh);
        }
        return true;
    }

    public void deliverDatagram(byte[] bytes, long now) {
        synchronized (this) {
            if (datagrams.size() < MAX_DATAGRAMS && !discarding) {
                datagrams.add(new Datagram(bytes, now));
            }
        }
        wake.run();
    }

    /** Notes that the transport has closed the connection. Only the first call counts. */
    public void end(CloseReason closeReason) {
        if (ended.complete(closeReason)) {
            wake.run();
        }
    }

    /** How many bytes of the stream have arrived, by either way. */
    synchronized long streamPosition() {
        return known;
    }

    synchronized void takeStream(ByteWriter into) {
        ByteReader.require(!overflowed, "More than " + (MAX_STREAM_BYTES >> 20) + " MiB arrived at once.");
        into.takeFrom(stream);
    }

    synchronized @Nullable Datagram takeDatagram() {
        return datagrams.poll();
    }

    /** Drops all that arrives from now on. */
    synchronized void discardArrivals() {
        discarding = true;
        datagrams.clear();
    }
}
