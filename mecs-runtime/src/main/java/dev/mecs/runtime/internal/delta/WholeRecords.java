package dev.mecs.runtime.internal.delta;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes records for a view that holds no earlier value of them. Entities that come together are often alike, so each
 * lane is compared with that of the last record of its type in the same run of bits. Both ends use one of these.
 */
public final class WholeRecords {
    private static final int ZERO = 0b01;
    private static final int OTHER = 0b11;

    // By a type's number: the codes of its last record, and the run which that was in.
    private final int[] @Nullable [] last;
    private final long[] lastRuns;
    private long run;

    /** The types have numbers below that. */
    public WholeRecords(int numbers) {
        last = new int[numbers][];
        lastRuns = new long[numbers];
    }

    /** Starts a run of bits, in which the first record of each type is compared with zeros. */
    public void begin() {
        run++;
    }

    private int[] lastOf(RecordLanes type) {
        int[] codes = last[type.number()];
        if (codes == null) {
            codes = new int[type.count()];
            last[type.number()] = codes;
        } else if (lastRuns[type.number()] != run) {
            Arrays.fill(codes, 0);
        }
        lastRuns[type.number()] = run;
        return codes;
    }

    /** Writes the next lane of a record. */
    public void write(BitWriter out, RecordLanes type, int lane, int code) {
        int[] before = lastOf(type);
        int difference = code - before[lane];
        before[lane] = code;
        if (difference == 0) {
            out.flag(false);
        } else if (code == 0) {
            out.write(ZERO, 2);
        } else if (type.holdsCounts(lane)) {
            out.write(OTHER, 2);
            out.signed(difference);
        } else {
            out.write((long) code << 2 | OTHER, 2 + type.width(lane));
        }
    }

    /** Reads all lanes of a record, into the first slot of an array of codes. */
    public void read(BitReader in, RecordLanes type, int[] codes) {
        int[] before = lastOf(type);
        for (int lane = 0; lane < before.length; lane++) {
            if (in.flag()) before[lane] = readOther(in, type, lane, before[lane]);
            codes[lane * RecordLanes.SLOTS] = before[lane];
        }
    }

    private static int readOther(BitReader in, RecordLanes type, int lane, int before) {
        if (!in.flag()) return 0;
        return type.holdsCounts(lane) ? before + in.signed() : (int) in.read(type.width(lane));
    }
}
