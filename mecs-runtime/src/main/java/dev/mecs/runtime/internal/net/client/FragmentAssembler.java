package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.fragment.Parity;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.spi.BitArray;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reassembles one connection's deltas from their fragments, and passes them on in order. A delta that is older than the
 * last one passed on is dropped, and a chained one waits for the one before it. Receipts tell the server of such a
 * wait.
 *
 * <p>Parity makes up for lost fragments, except in a <i>repaired</i> delta: receipts list its fragments, and the server
 * resends the rest. There is at most one of those at a time.
 */
final class FragmentAssembler {
    /** Several deltas may be incomplete at once, since reordering mixes their fragments. */
    private static final int MAX_UNREPAIRED = 4;

    /** Reordering is short, so with more chained deltas waiting, the one that they wait for is lost. */
    private static final int MAX_WAITING = 8;

    private final NavigableMap<Long, byte[]> waiting = new TreeMap<>();
    private final NavigableMap<Long, Assembly> unrepaired = new TreeMap<>();
    private @Nullable Assembly repaired;
    private long newest;
    private int unreported;
    private boolean isGapUnreported;

    /** One incomplete delta. Memory is allocated as fragments arrive, and not for the count that they state. */
    private static final class Assembly {
        final long number;
        final BitArray present;
        final Map<Integer, byte[]> fragments = new HashMap<>();
        // The delta's bytes, as its parity fragments state them, or 0 before one has come.
        int size;

        Assembly(long number, int count) {
            // Space for the fragments, and for the delta that they are joined into.
            Heap.checkSpace(2L * count * TransportChannel.MAX_DATAGRAM, DeltaSource.CONTENTS);
            this.number = number;
            present = new BitArray(count);
        }

        byte @Nullable [] add(int count, int index, int statedSize, byte[] bytes) {
            ByteReader.require(count == present.length(), "The fragments of a delta disagree about their number.");
            if (index < count) present.set(index, true);
            size = Math.max(size, statedSize);
            fragments.put(index, bytes);
            if (fragments.size() < count) {
                return null;
            }
            if (present.count() < count) {
                return Parity.decode(size, fragments);
            }
            ByteBuffer whole = ByteBuffer.allocate(
                    fragments.values().stream().mapToInt(part -> part.length).sum());
            for (int i = 0; i < count; i++) {
                whole.put(Objects.requireNonNull(fragments.get(i)));
            }
            return whole.array();
        }
    }

    /** The number of the last delta that was passed on. */
    long newest() {
        return newest;
    }

    /** Returns the delta that this fragment completes, or null. After a delta, {@link #next} may have more. */
    byte @Nullable [] add(ByteReader fragment) {
        long number = fragment.varint();
        int count = fragment.upTo(Fragments.MAX_COUNT);
        int index = fragment.upTo(count > Parity.MAX_DATA ? count - 1 : Parity.MAX_TOTAL - 1);
        boolean isRepaired = fragment.flag();
        int size = index < count ? 0 : fragment.upTo(Fragments.MAX_STATE_BYTES);
        ByteReader.require(
                index < count || (!isRepaired && size > 0 && Fragments.count(size) == count),
                "A parity fragment does not fit its delta.");
        if (isNeedless(number, isRepaired)) {
            return null;
        }
        byte[] bytes = fragment.bytes(fragment.remaining());
        byte[] whole = count == 1 && index == 0
                ? bytes
                : assembly(number, count, isRepaired).add(count, index, size, bytes);
        if (isRepaired) {
            unreported += whole == null ? 1 : Fragments.REPORTED;
        }
        return whole != null && admit(number, whole) ? whole : null;
    }

    private boolean isNeedless(long number, boolean isRepaired) {
        return number <= newest
                || waiting.containsKey(number)
                || (isRepaired && repaired != null && number < repaired.number);
    }

    /** Returns whether a complete delta can be passed on, and otherwise holds it back. */
    private boolean admit(long number, byte[] delta) {
        if (number == newest + 1 || !DeltaHeader.isChained(delta)) {
            completed(number);
            return true;
        }
        isGapUnreported |= waiting.isEmpty();
        unrepaired.remove(number);
        waiting.put(number, delta);
        if (waiting.size() > MAX_WAITING) waiting.pollFirstEntry();
        return false;
    }

    /** The chained delta that was waiting for the last one, or null. */
    byte @Nullable [] next() {
        byte[] delta = waiting.get(newest + 1);
        if (delta != null) completed(newest + 1);
        return delta;
    }

    /** Notes that this delta has arrived, in fragments or on the stream, and drops the older ones. */
    void completed(long number) {
        newest = number;
        waiting.headMap(number, true).clear();
        unrepaired.headMap(number, true).clear();
        repaired = repaired != null && repaired.number > number ? repaired : null;
    }

    /** Frees the deltas that have not been passed on. */
    void discard() {
        waiting.clear();
        unrepaired.clear();
        repaired = null;
    }

    private Assembly assembly(long number, int count, boolean isRepaired) {
        if (isRepaired) {
            if (repaired == null || repaired.number != number) {
                repaired = new Assembly(number, count);
            }
            return repaired;
        }
        Assembly assembly = unrepaired.computeIfAbsent(number, unused -> new Assembly(number, count));
        if (unrepaired.size() > MAX_UNREPAIRED) {
            unrepaired.pollFirstEntry();
        }
        return assembly;
    }

    /** Whether the server is waiting for a receipt about a large delta or a gap, which must then be sent at once. */
    boolean isAwaited() {
        return unreported >= Long.SIZE || isGapUnreported;
    }

    void writeReceipt(ByteWriter out) {
        int firstMissing = repaired == null ? 0 : repaired.present.nextClear(0);
        out.varint(newest);
        out.varint(waiting.isEmpty() ? 0 : waiting.lastKey());
        out.varint(repaired == null ? 0 : repaired.number);
        out.varint(firstMissing);
        if (repaired != null) {
            byte[] bits = repaired.present.toBytes(firstMissing, Fragments.REPORTED);
            out.append(bits, 0, bits.length);
        }
        unreported = 0;
        isGapUnreported = false;
    }
}
