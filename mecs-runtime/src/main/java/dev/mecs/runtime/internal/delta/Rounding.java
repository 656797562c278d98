package dev.mecs.runtime.internal.delta;

/**
 * Converts between a {@code @Precision} field and its code, which counts steps. A value that is huge or not finite has
 * the bits of its magnitude as its code instead, with its sign, and those are larger than any count.
 *
 * <p>Encoding a decoded value gives the same code again. A view relies on that, since it keeps only the values.
 */
final class Rounding {
    // Below these counts, the type's own rounding moves a multiple by less than half a step.
    private static final int FLOAT_STEPS = 1 << 23;
    private static final long DOUBLE_STEPS = 1L << 50;

    private final float step;
    // With an enormous step, fewer multiples are finite.
    private final double floatLimit;

    Rounding(float step) {
        this.step = step;
        floatLimit = Math.min(FLOAT_STEPS, Math.floor((double) Float.MAX_VALUE / step));
    }

    int encodeFloat(int bits) {
        float value = Float.intBitsToFloat(bits);
        double steps = Math.floor((double) value / step + 0.5);
        if (Math.abs(steps) < floatLimit) {
            return (int) steps;
        }
        int magnitude = Float.floatToIntBits(Math.abs(value));
        return value < 0 ? -magnitude : magnitude;
    }

    int decodeFloat(int code) {
        if (code > -FLOAT_STEPS && code < FLOAT_STEPS) {
            return Float.floatToRawIntBits(code * step);
        }
        return code < 0 ? -code | Integer.MIN_VALUE : code;
    }

    long encodeDouble(long bits) {
        double value = Double.longBitsToDouble(bits);
        double steps = Math.floor(value / step + 0.5);
        if (Math.abs(steps) < (double) DOUBLE_STEPS) {
            return (long) steps;
        }
        long magnitude = Double.doubleToLongBits(Math.abs(value));
        return value < 0 ? -magnitude : magnitude;
    }

    long decodeDouble(long code) {
        if (code > -DOUBLE_STEPS && code < DOUBLE_STEPS) {
            return Double.doubleToRawLongBits((double) code * step);
        }
        return code < 0 ? -code | Long.MIN_VALUE : code;
    }
}
