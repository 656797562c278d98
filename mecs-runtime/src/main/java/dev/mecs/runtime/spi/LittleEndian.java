package dev.mecs.runtime.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Scalars of 1, 2, 4 or 8 bytes in a byte array. They travel as their bits, sign-extended. */
public final class LittleEndian {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static byte getByte(byte[] bytes, int position) {
        return bytes[position];
    }

    public static void putByte(byte[] bytes, int position, byte value) {
        bytes[position] = value;
    }

    public static short getShort(byte[] bytes, int position) {
        return (short) SHORTS.get(bytes, position);
    }

    public static void putShort(byte[] bytes, int position, short value) {
        SHORTS.set(bytes, position, value);
    }

    public static int getInt(byte[] bytes, int position) {
        return (int) INTS.get(bytes, position);
    }

    public static void putInt(byte[] bytes, int position, int value) {
        INTS.set(bytes, position, value);
    }

    public static long getLong(byte[] bytes, int position) {
        return (long) LONGS.get(bytes, position);
    }

    public static void putLong(byte[] bytes, int position, long value) {
        LONGS.set(bytes, position, value);
    }

    public static long get(byte[] bytes, int position, int size) {
        return switch (size) {
            case 4 -> getInt(bytes, position);
            case 8 -> getLong(bytes, position);
            case 1 -> bytes[position];
            default -> getShort(bytes, position);
        };
    }

    public static void put(byte[] bytes, int position, int size, long bits) {
        switch (size) {
            case 4 -> putInt(bytes, position, (int) bits);
            case 8 -> putLong(bytes, position, bits);
            case 1 -> bytes[position] = (byte) bits;
            default -> putShort(bytes, position, (short) bits);
        }
    }
}
