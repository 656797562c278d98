package dev.mecs.runtime.spi;

/**
 * Tells the accessors of a generated loop where their columns are. There is one array for each kind of scalar, and
 * columns follow each other in it, in the order of the parameters and then of the fields.
 *
 * <p>It is made for one block, so the JIT removes it and is left with constant offsets into one array. Loops over those
 * are several times faster than over offsets that it must load.
 */
public final class StagedColumns {
    /** The most rows in a block. */
    public static final int ROWS = 512;

    /** The method's name, for messages. */
    public final String method;

    private final Object[] arrays;
    private int bytesTaken;
    private int shortsTaken;
    private int intsTaken;
    private int longsTaken;
    private int floatsTaken;
    private int doublesTaken;

    public StagedColumns(Call call) {
        method = call.method();
        arrays = call.arrays();
    }

    public byte[] bytes() {
        return (byte[]) arrays[0];
    }

    public short[] shorts() {
        return (short[]) arrays[1];
    }

    public int[] ints() {
        return (int[]) arrays[2];
    }

    public long[] longs() {
        return (long[]) arrays[3];
    }

    public float[] floats() {
        return (float[]) arrays[4];
    }

    public double[] doubles() {
        return (double[]) arrays[5];
    }

    /** Where the next column of bytes starts, which has {@code count} for each row. The others are alike. */
    public int takeBytes(int count) {
        bytesTaken += count;
        return (bytesTaken - count) * ROWS;
    }

    public int takeShorts(int count) {
        shortsTaken += count;
        return (shortsTaken - count) * ROWS;
    }

    public int takeInts(int count) {
        intsTaken += count;
        return (intsTaken - count) * ROWS;
    }

    public int takeLongs(int count) {
        longsTaken += count;
        return (longsTaken - count) * ROWS;
    }

    public int takeFloats(int count) {
        floatsTaken += count;
        return (floatsTaken - count) * ROWS;
    }

    public int takeDoubles(int count) {
        doublesTaken += count;
        return (doublesTaken - count) * ROWS;
    }
}
