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

    /** Adding this to a double rounds it to a whole number, which is then in its lowest bits. */
    private static final double ROUNDER = 0x1.8p52;

    /** It outweighs the error of multiplying by the inverse, so that a tie always goes up. */
    private static final double TIE_BREAK = 0x1p-28;

    private final float step;
    private final double inverse;
    // With an enormous step, fewer multiples are finite.
    private final double floatLimit;

    Rounding(float step) {
        this.step = step;
        inverse = 1.0 / step;
        floatLimit = Math.min(FLOAT_STEPS, Math.floor((double) Float.MAX_VALUE / step));
    }

    int encodeFloat(int bits) {
        float value = Float.intBitsToFloat(bits);
        double rounded = value * inverse + TIE_BREAK + ROUNDER;
        if (Math.abs(rounded - ROUNDER) < floatLimit) {
            return (int) Double.doubleToRawLongBits(rounded);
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
