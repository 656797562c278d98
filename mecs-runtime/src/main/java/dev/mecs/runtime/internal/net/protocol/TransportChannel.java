package dev.mecs.runtime.internal.net.protocol;

import java.net.InetSocketAddress;

/**
 * One connection of a transport: a reliable stream of bytes each way, and datagrams that may be lost, duplicated or
 * reordered. No call blocks, any thread may make it, and the channel may keep the arrays that it is given, but not
 * change them.
 */
public interface TransportChannel {
    /** With QUIC's own headers this fits 1,200 bytes, which every path must carry. */
    int MAX_DATAGRAM = 1140;

    InetSocketAddress remote();

    /** Where all that arrives is put. */
    ReceiveBuffer receiveBuffer();

    void write(byte[] bytes);

    void writeDatagram(byte[] datagram);

    /** Sends the bytes and the datagrams that have been written. */
    void flush();

    /** The bytes of the stream that are still queued because the other end does not take them. */
    long unsent();

    /** Closes it at once. */
    void close();
}
