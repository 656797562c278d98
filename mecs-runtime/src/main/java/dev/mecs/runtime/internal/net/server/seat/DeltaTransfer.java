package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Fragments;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.spi.BitArray;

/**
 * A large delta that is sent in rounds, each with the fragments that are still unconfirmed, until the client has it or
 * a later one.
 */
final class DeltaTransfer {
    final long number;
    private final byte[] bytes;
    private final BitArray confirmed;
    private int next;
    private int roundEnd;
    private long lastDatagram;

    DeltaTransfer(long number, byte[] bytes) {
        this.number = number;
        this.bytes = bytes;
        confirmed = new BitArray(Fragments.count(bytes.length));
        startRound();
    }

    static void sendFragment(Connection connection, long number, boolean repaired, byte[] bytes, int size, int index) {
        ByteWriter out = connection.beginFragment();
        out.varint(number);
        out.varint(Fragments.count(size));
        out.varint(index);
        out.flag(repaired);
        out.append(bytes, index * Fragments.SIZE, Math.min(Fragments.SIZE, size - index * Fragments.SIZE));
        connection.writeDatagram();
    }

    private int fragments() {
        return confirmed.length();
    }

    private void startRound() {
        next = confirmed.nextClear(0);
        roundEnd = Math.min(fragments(), next + Fragments.REPORTED);
    }

    /** Sends as much of this round as the connection's window allows. */
    void send(Connection connection, long now) {
        while (next < roundEnd && connection.statistics().canSend(now)) {
            sendFragment(connection, number, true, bytes, bytes.length, next);
            lastDatagram = connection.statistics().sent();
            next = confirmed.nextClear(next + 1);
        }
    }

    void confirm(int firstMissing, byte[] bits) {
        confirmed.include(firstMissing, bits);
        next = confirmed.nextClear(next);
    }

    /** Once the client has seen the round's last datagram or a later one, what it still lacks is lost. */
    void repair(LinkStatistics statistics) {
        if (next >= roundEnd && statistics.confirmed() >= lastDatagram) {
            startRound();
        }
    }
}
