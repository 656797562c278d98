package dev.mecs.runtime.internal.net.fragment;

/**
 * The limits for splitting a delta into datagrams. Each fragment has the delta's number, the count of fragments, its
 * own index, and whether lost fragments of this delta are sent again. If they are not, {@link Parity} may follow.
 */
public final class Fragments {
    /** The most bytes of a delta in a fragment. */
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

    /** The bytes in each fragment but the last. They are spread evenly, since parity is as long as the longest. */
    public static int length(int bytes) {
        int count = count(bytes);
        return (bytes + count - 1) / count;
    }
}
