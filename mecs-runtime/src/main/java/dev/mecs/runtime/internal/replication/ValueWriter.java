package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.delta.BitWriter;
import dev.mecs.runtime.internal.delta.Extrapolator;
import dev.mecs.runtime.internal.delta.LaneChanges;
import dev.mecs.runtime.internal.delta.LowBits;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.delta.Subsets;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sorting.IdList;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one type's changed values for a view, as a section of a delta.
 *
 * <p>The section names entities by their rank among the <i>candidates</i>: those of which the view has the component,
 * less those that the delta restates. These are the same in every state since the baseline. So entities that the view
 * does not have cost no bits.
 */
final class ValueWriter {
    /** A section of the last refresh's changes. Views that have the same entities get a copy of it. */
    private static final class Shared {
        final ByteWriter bytes = new ByteWriter();
        LongList selection = new LongList();
        long refresh = -1;
    }

    /** A selection has this many numbers for each block: its first index, its candidates, and those that changed. */
    private static final int STRIDE = 3;

    private final ReplicatedState state;
    private final @Nullable Shared[] shared;
    private final BitWriter bits = new BitWriter();
    private final LowBits lowBits = new LowBits();
    private LongList selection = new LongList();
    // A group of entities that are not neighbours is gathered into these.
    private int[] codes = {};
    private int[] distances = {};
    private @Nullable ByteCounts counts;
    // A view in this process always gets just the last refresh's changes, and time matters more to it than bytes.
    private boolean local;
    // These serve only a chained delta: the chosen entities, and how many of them have been written.
    private @Nullable Extrapolator chain;
    private final IdList indices = new IdList();
    private int written;

    ValueWriter(ReplicatedState state, int typeCount) {
        this.state = state;
        shared = new Shared[2 * typeCount];
    }

    /** Writes nothing if none of the changes is for this view. Only a chained delta has an extrapolator. */
    void write(
            ByteWriter out,
            ComponentRecords records,
            LaneChanges changes,
            RowSet restated,
            Subscriber subscriber,
            @Nullable Extrapolator extrapolator) {
        chain = extrapolator;
        select(records, changes, restated, subscriber.interest);
        counts = subscriber.counts;
        local = subscriber instanceof LocalSubscriber;
        if (selection.size() == 0) {
            return;
        }
        if (!local || counts != null) {
            encode(out, records, changes);
            return;
        }
        Shared section = shared[records.lanes.number()];
        if (section == null) {
            section = new Shared();
            shared[records.lanes.number()] = section;
        }
        if (section.refresh != state.refreshes() || !section.selection.sameAs(selection)) {
            section.refresh = -1;
            section.bytes.clear();
            encode(section.bytes, records, changes);
            LongList spare = section.selection;
            section.selection = selection;
            selection = spare;
            section.refresh = state.refreshes();
        }
        out.append(section.bytes);
    }

    private void select(ComponentRecords records, LaneChanges changes, RowSet restated, Interest interest) {
        RowSet changed = changes.entities();
        selection.clear();
        indices.clear();
        written = 0;
        for (int base = changed.nextWord(0); base >= 0; base = changed.nextWord(base + Long.SIZE)) {
            long candidates = interest.holders(records, base) & ~(records.singleton ? 0 : restated.word(base));
            long chosen = candidates & changed.word(base);
            if (chosen == 0) continue;
            if (chain != null) {
                // A lane at rest takes about one bit, so sending a few is cheaper than a bit for each candidate.
                long resting = candidates & ~chosen;
                if (Long.bitCount(resting) * records.lanes.count() < Long.bitCount(candidates)) {
                    changes.zero(base, resting);
                    chosen = candidates;
                }
                indices.addBits(base, chosen);
            }
            selection.add(base);
            selection.add(candidates);
            selection.add(chosen);
        }
    }

    private void encode(ByteWriter out, ComponentRecords records, LaneChanges changes) {
        out.varint(records.lanes.number() + 1L);
        long start = bits.into(out).position();
        for (int at = 0, last = -1; at < selection.size(); at += STRIDE) {
            int block = (int) selection.get(at) / RecordLanes.SLOTS;
            bits.number(block - last - 1);
            Subsets.write(bits, selection.get(at + 2), selection.get(at + 1));
            last = block;
        }
        // A block without any chosen entity ends the list.
        bits.number(0);
        Subsets.write(bits, 0, -1);
        if (counts != null) counts.addIndices(records.lanes, bits.position() - start);
        writeGroups(records, changes);
        bits.finish();
    }

    /** Writes the chosen entities' lanes, for 64 of them at a time. */
    private void writeGroups(ComponentRecords records, LaneChanges changes) {
        int size = records.lanes.count() * RecordLanes.SLOTS;
        if (codes.length < size) {
            distances = new int[size];
            codes = new int[size];
        }
        int count = 0;
        for (int at = 0; at < selection.size(); at += STRIDE) {
            int base = (int) selection.get(at);
            int[] ofBlock = records.block(base);
            int[] distancesOfBlock = changes.distances(base);
            long left = selection.get(at + 2);
            if (left == -1 && count == 0) {
                writeGroup(records.lanes, ofBlock, distancesOfBlock, RecordLanes.SLOTS);
                continue;
            }
            while (left != 0) {
                int first = Long.numberOfTrailingZeros(left);
                int run = Math.min(Long.numberOfTrailingZeros(~(left >>> first)), RecordLanes.SLOTS - count);
                gather(ofBlock, distancesOfBlock, first, count, run);
                left &= ~(-1L >>> -run << first);
                count = (count + run) % RecordLanes.SLOTS;
                if (count == 0) writeGroup(records.lanes, codes, distances, RecordLanes.SLOTS);
            }
        }
        if (count > 0) writeGroup(records.lanes, codes, distances, count);
    }

    private void gather(int[] ofBlock, int[] distancesOfBlock, int from, int to, int run) {
        for (int lane = 0; lane < ofBlock.length; lane = RecordLanes.nextLane(lane)) {
            if (run == 1) {
                codes[lane + to] = ofBlock[lane + from];
                distances[lane + to] = distancesOfBlock[lane + from];
            } else {
                System.arraycopy(ofBlock, lane + from, codes, lane + to, run);
                System.arraycopy(distancesOfBlock, lane + from, distances, lane + to, run);
            }
        }
    }

    private void writeGroup(RecordLanes lanes, int[] ofGroup, int[] distancesOfGroup, int count) {
        if (chain != null) chain.select(lanes.number(), lanes.count(), indices, written, count);
        written += count;
        for (int lane = 0; lane < lanes.count(); lane++) {
            long start = bits.position();
            int from = lane * RecordLanes.SLOTS;
            if (chain != null) {
                chain.write(bits, distancesOfGroup, lane);
            } else if (local && !lanes.isRounded(lane)) {
                LowBits.writeInFull(bits, ofGroup, distancesOfGroup, from, count, lanes.width(lane));
            } else {
                lowBits.write(bits, ofGroup, distancesOfGroup, from, count, lanes.width(lane));
            }
            if (counts != null) counts.addLane(lanes, lane, bits.position() - start);
        }
    }
}
