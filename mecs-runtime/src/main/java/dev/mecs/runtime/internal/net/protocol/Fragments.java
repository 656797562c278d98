package dev.mecs.runtime.internal.net.protocol;

/**
 * The limits for splitting a delta into datagrams. Each fragment has the delta's number, the count of fragments, its
 * own index, and whether lost fragments of this delta are sent again.
 */
public final class Fragments {
    /** The bytes of a delta in each fragment but the last. */
    public static final int SIZE = 1100;

    /** The largest delta or snapshot. */
    public static final int MAX_STATE_BYTES = 128 << 20;

    public static final int MAX_COUNT = count(MAX_STATE_BYTES);

    /** How many fragments, from the first that is missing, a receipt reports. */
    public static final int REPORTED = 4096;

    private Fragments() {}

    public static int count(int bytes) {
        return (bytes + SIZE - 1) / SIZE;
    }
}
