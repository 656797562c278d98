package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the start of a delta: its kind, its tick, the simulation's speed, and the messages that it must not
 * overtake. A reader reuses one instance, which holds the header that it read last.
 */
public final class DeltaHeader {
    /** Set in the first byte if the speed follows the tick. */
    private static final int HAS_SPEED = 0x80;

    /** Set in the first byte if the number of a fence follows the tick and the speed. */
    private static final int HAS_FENCE = 0x40;

    /** Set in the first byte if the header ends with the bytes of a {@link RemoteSubscriber.Attachment}. */
    private static final int HAS_ATTACHMENT = 0x20;

    /** Set in the first byte if the delta {@linkplain #isChained() is chained}. */
    private static final int CHAINED = 0x10;

    private final ByteReader attachment = new ByteReader(new byte[0], 0, 0);
    private DeltaKind kind = DeltaKind.CHANGES;
    private boolean chained;
    private long tick;
    private float speed = 1;
    private long fence;

    static void write(ByteWriter out, DeltaKind kind, long tick, float speed) {
        write(out, kind, false, tick, speed, 0, null);
    }

    @SuppressWarnings("EnumOrdinal")
    static void write(
            ByteWriter out,
            DeltaKind kind,
            boolean chained,
            long tick,
            float speed,
            long fence,
            @Nullable ByteWriter attached) {
        out.fixed(
                1,
                kind.ordinal()
                        | (chained ? CHAINED : 0)
                        | (speed == 1 ? 0 : HAS_SPEED)
                        | (fence == 0 ? 0 : HAS_FENCE)
                        | (attached == null ? 0 : HAS_ATTACHMENT));
        out.varint(tick);
        if (speed != 1) {
            out.fixed(Float.BYTES, Float.floatToIntBits(speed));
        }
        if (fence != 0) {
            out.varint(fence);
        }
        if (attached != null) {
            out.sized(attached);
        }
    }

    /** Reads a speed from an untrusted source, and checks it. */
    public static float readSpeed(ByteReader in) {
        float factor = Float.intBitsToFloat((int) in.fixed(Float.BYTES));
        ByteReader.require(factor > 0 && Float.isFinite(factor), "A speed is not positive.");
        return factor;
    }

    public void read(ByteReader in) {
        int first = (int) in.fixed(1) & 0xFF;
        int code = first & ~(HAS_SPEED | HAS_FENCE | HAS_ATTACHMENT | CHAINED);
        ByteReader.require(code < DeltaKind.BY_CODE.length, "A delta is of an unknown kind.");
        kind = DeltaKind.BY_CODE[code];
        chained = (first & CHAINED) != 0;
        ByteReader.require(!chained || continues(), "A whole state is chained.");
        tick = in.varint();
        speed = (first & HAS_SPEED) == 0 ? 1 : readSpeed(in);
        fence = (first & HAS_FENCE) == 0 ? 0 : in.varint();
        int length = (first & HAS_ATTACHMENT) == 0 ? 0 : in.count();
        int start = in.take(length);
        attachment.wrap(in.array(), start, start + length);
    }

    /** What a {@link RemoteSubscriber.Attachment} added, or the moves of a {@link Publisher#revoke}, or nothing. */
    public ByteReader attachment() {
        return attachment;
    }

    public DeltaKind kind() {
        return kind;
    }

    /** Whether the delta carries on from the one before, instead of stating everything. */
    public boolean continues() {
        return kind == DeltaKind.CHANGES;
    }

    /** Whether the delta applies only to the state of the one just before it, and not to any since its baseline. */
    public boolean isChained() {
        return chained;
    }

    /** Like {@link #isChained()}, for a delta that has not been read or checked. */
    public static boolean isChained(byte[] delta) {
        return delta.length > 0 && (delta[0] & CHAINED) != 0;
    }

    public long tick() {
        return tick;
    }

    public float speed() {
        return speed;
    }

    /** The {@link MessageReader#FENCE} that must have arrived before the delta is applied, or 0. */
    public long fence() {
        return fence;
    }
}
