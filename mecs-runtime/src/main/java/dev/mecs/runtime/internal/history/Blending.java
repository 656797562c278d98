package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Scalar;

/**
 * The rules by which two ticks of a component are blended. {@code @Interpolated} and {@code @AsSeen} share them, so
 * that the simulation finds an entity where a view drew it.
 */
public final class Blending {
    private static final double FULL_TURN = 2 * Math.PI;

    private final Column[] columns;
    // By blended column: whether it is an angle.
    private final boolean[] angles;
    private final float snap;

    public Blending(ComponentFactory<?> component, float snap) {
        this.snap = snap;
        columns = component.columns().stream()
                .filter(column ->
                        column.count() == 1 && (column.scalar() == Scalar.FLOAT || column.scalar() == Scalar.DOUBLE))
                .toArray(Column[]::new);
        angles = new boolean[columns.length];
        for (int i = 0; i < angles.length; i++) {
            angles[i] = component.angles().contains(columns[i]);
        }
    }

    /** The columns that are blended. Callers do not change the array. */
    public Column[] columns() {
        return columns;
    }

    /** How far the column with that number moves between two values. An angle goes the short way round. */
    public double distance(int number, double from, double to) {
        double jump = to - from;
        return angles[number] ? jump - FULL_TURN * Math.rint(jump / FULL_TURN) : jump;
    }

    /** The longest squared move over that many ticks that is blended. One that is not finite is past it. */
    public double limit(long ticks) {
        double longest = (double) snap * (double) ticks;
        return Math.min(longest * longest, Double.MAX_VALUE);
    }

    /** Moves a record back towards the one of that many ticks before. A share of 1 leaves it as it is. */
    public void mix(byte[] earlier, byte[] later, double share, long ticks) {
        double square = 0;
        for (int i = 0; i < columns.length; i++) {
            double jump = distance(i, read(earlier, columns[i]), read(later, columns[i]));
            square += jump * jump;
        }
        for (int i = 0; square > 0 && square <= limit(ticks) && i < columns.length; i++) {
            Column column = columns[i];
            double start = read(earlier, column);
            double value = start + distance(i, start, read(later, column)) * share;
            LittleEndian.put(later, column.offset(), column.size(), toBits(column, value));
        }
    }

    private static double read(byte[] record, Column column) {
        return fromBits(column, LittleEndian.get(record, column.offset(), column.size()));
    }

    public static double fromBits(Column column, long bits) {
        return column.size() == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    public static long toBits(Column column, double value) {
        return column.size() == Float.BYTES
                ? Float.floatToRawIntBits((float) value)
                : Double.doubleToRawLongBits(value);
    }
}
