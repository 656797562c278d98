package dev.mecs.runtime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Predicate;

/**
 * Floating-point numbers as text, the same under every JDK and locale. The JDK's own conversions give other digits
 * since JDK 19, so the simulation may not use them.
 *
 * <p>Every method gives {@code NaN}, {@code Infinity} or {@code -Infinity} for a value that is not finite.
 */
public final class Decimals {
    /** The exact value of a {@code double} has no more. */
    private static final int MAX_PLACES = 1074;

    private Decimals() {}

    /** The shortest text that parses back to the value, such as {@code 0.1} or {@code 1.0E10}. */
    public static String toString(float value) {
        return shortest(value, decimal -> Float.parseFloat(decimal.toString()) == Math.abs(value));
    }

    /** The shortest text that parses back to the value, such as {@code 0.1} or {@code 1.0E10}. */
    public static String toString(double value) {
        return shortest(value, decimal -> Double.parseDouble(decimal.toString()) == Math.abs(value));
    }

    /**
     * The exact value rounded to a number of decimal places, such as {@code 2.50}. A half rounds away from zero, and
     * what rounds to zero has no sign.
     *
     * @throws IllegalArgumentException unless {@code places} is from 0 to 1,074
     */
    public static String toString(double value, int places) {
        if (places < 0 || places > MAX_PLACES) {
            throw new IllegalArgumentException(
                    "A number cannot have " + places + " decimal places. Give 0 to " + MAX_PLACES + ".");
        }
        return Double.isFinite(value)
                ? new BigDecimal(value).setScale(places, RoundingMode.HALF_UP).toPlainString()
                : Double.toString(value);
    }

    /** Chooses the digits as {@code Double.toString} is specified to since JDK 19: at least two, and the closest. */
    private static String shortest(double value, Predicate<BigDecimal> parsesBack) {
        if (value == 0 || !Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal exact = new BigDecimal(Math.abs(value));
        for (int digits = 2; ; digits++) {
            BigDecimal closest = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            // At a power of two, the next value up is farther away than the next one down.
            BigDecimal chosen =
                    parsesBack.test(closest) ? closest : exact.round(new MathContext(digits, RoundingMode.UP));
            if (parsesBack.test(chosen)) {
                return (value < 0 ? "-" : "") + format(chosen.stripTrailingZeros());
            }
        }
    }

    private static String format(BigDecimal decimal) {
        int exponent = decimal.precision() - decimal.scale() - 1;
        boolean plain = exponent >= -3 && exponent < 7;
        BigDecimal shown = plain ? decimal : decimal.scaleByPowerOfTen(-exponent);
        return shown.setScale(Math.max(1, shown.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString()
                + (plain ? "" : "E" + exponent);
    }
}
