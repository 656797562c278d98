package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.fragment.Parity;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.LinkStatistics;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.spi.BitArray;

/**
 * A delta that is being sent, as fast as the connection allows. Most go once, with parity. A <i>repaired</i> one goes
 * in rounds instead, each with the fragments that are still unconfirmed, until the client has it.
 */
final class DeltaTransfer {
    final long number;
    final boolean isRepaired;
    final boolean isChained;
    private final byte[] bytes;
    private final int count;
    private final BitArray confirmed;
    private int next;
    private int roundEnd;
    private long lastDatagram;

    /** A delta that must arrive is repaired, and so is one that is too large for parity at that loss. */
    DeltaTransfer(long number, byte[] bytes, boolean mustArrive, double loss) {
        this.number = number;
        this.bytes = bytes;
        count = Fragments.count(bytes.length);
        isChained = DeltaHeader.isChained(bytes);
        int parity = Parity.needed(count, loss, isChained);
        isRepaired = mustArrive || parity == Parity.IMPOSSIBLE;
        confirmed = new BitArray(isRepaired ? count : count + parity);
        startRound();
    }

    private void startRound() {
        next = confirmed.nextClear(0);
        roundEnd = Math.min(confirmed.length(), next + Fragments.REPORTED);
    }

    /** Sends as much of this round as the connection allows, and says whether the delta needs nothing more. */
    boolean send(Connection connection, long now) {
        while (next < roundEnd && connection.canSendFragment(now)) {
            sendFragment(connection, next);
            lastDatagram = connection.statistics().sent();
            next = confirmed.nextClear(next + 1);
        }
        return !isRepaired && next >= roundEnd;
    }

    /** Sends the rest of this round at once. */
    void sendRest(Connection connection) {
        for (; next < roundEnd; next++) {
            sendFragment(connection, next);
        }
    }

    private void sendFragment(Connection connection, int index) {
        ByteWriter out = connection.beginFragment();
        out.varint(number);
        out.varint(count);
        out.varint(index);
        out.flag(isRepaired);
        int length = Fragments.length(bytes.length);
        if (index < count) {
            out.append(bytes, index * length, Math.min(length, bytes.length - index * length));
        } else {
            out.varint(bytes.length);
            out.append(Parity.encode(bytes, index), 0, length);
        }
        connection.writeDatagram();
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
