package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;

/** The start of a delta: its kind, its tick, and how fast ticks come. */
public final class DeltaHeader {
    private DeltaKind kind = DeltaKind.CHANGES;
    private long tick;
    private float speed = 1;

    @SuppressWarnings("EnumOrdinal")
    static void write(ByteWriter out, DeltaKind kind, long tick, float speed) {
        out.fixed(1, kind.ordinal() | (speed == 1 ? 0 : DeltaKind.PACED));
        out.varint(tick);
        if (speed != 1) {
            out.fixed(Float.BYTES, Float.floatToIntBits(speed));
        }
    }

    /** Reads a speed that came from outside. */
    public static float readSpeed(ByteReader in) {
        float factor = Float.intBitsToFloat((int) in.fixed(Float.BYTES));
        ByteReader.require(factor > 0 && Float.isFinite(factor), "A speed is not positive.");
        return factor;
    }

    public void read(ByteReader in) {
        int first = (int) in.fixed(1) & 0xFF;
        ByteReader.require((first & ~DeltaKind.PACED) < DeltaKind.BY_CODE.length, "A delta is of an unknown kind.");
        kind = DeltaKind.BY_CODE[first & ~DeltaKind.PACED];
        tick = in.varint();
        speed = (first & DeltaKind.PACED) == 0 ? 1 : readSpeed(in);
    }

    DeltaKind kind() {
        return kind;
    }

    /** Whether the delta carries on from the one before, instead of stating everything. */
    public boolean continues() {
        return kind == DeltaKind.CHANGES;
    }

    public long tick() {
        return tick;
    }

    public float speed() {
        return speed;
    }
}
