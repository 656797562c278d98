package dev.mecs.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link Decimals} and {@link Ascii}. */
class TextTest {
    /** JDK 17 gives more digits for the first three. */
    @ParameterizedTest
    @ValueSource(
            strings = {"2.0E23", "1.0E23", "8.41E21", "4.9E-324", "0.001", "9.0E-4", "9999999.0", "1.0E7", "-0.0", "NaN"
            })
    void aDoubleHasItsShortestText(String text) {
        assertThat(Decimals.toString(Double.parseDouble(text))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.1754944E-38", "1.0E10", "1.4E-45", "0.1", "-100.0", "3.4028235E38", "-Infinity"})
    void aFloatHasItsShortestText(String text) {
        assertThat(Decimals.toString(Float.parseFloat(text))).isEqualTo(text);
    }

    @Test
    void anyNumberParsesBack() {
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            double wide = Double.longBitsToDouble(random.nextLong());
            float narrow = Float.intBitsToFloat(random.nextInt());
            assertThat(Double.valueOf(Decimals.toString(wide))).isEqualTo(Double.valueOf(wide));
            assertThat(Float.valueOf(Decimals.toString(narrow))).isEqualTo(Float.valueOf(narrow));
        }
    }

    @Test
    void placesRoundTheExactValue() {
        assertThat(Decimals.toString(2.5, 2)).isEqualTo("2.50");
        assertThat(Decimals.toString(-2.5, 0)).isEqualTo("-3");
        assertThat(Decimals.toString(1.005, 2)).isEqualTo("1.00");
        assertThat(Decimals.toString(-0.001, 1)).isEqualTo("0.0");
        assertThat(Decimals.toString(Double.NaN, 1)).isEqualTo("NaN");
        assertThrows(IllegalArgumentException.class, () -> Decimals.toString(1, -1));
        assertThrows(IllegalArgumentException.class, () -> Decimals.toString(1, Integer.MAX_VALUE));
    }

    @Test
    void onlyAToZAreLetters() {
        assertThat(Ascii.toUpperCase("`az{ zoë")).isEqualTo("`AZ{ ZOë");
        assertThat(Ascii.toLowerCase("@AZ[ ZOË")).isEqualTo("@az[ zoË");
        assertThat(Ascii.equalsIgnoreCase("Zoë", "zOë")).isTrue();
        assertThat(Ascii.equalsIgnoreCase("ë", "Ë")).isFalse();
        assertThat("/09:aZë".chars().filter(Ascii::isLetterOrDigit).count()).isEqualTo(4);
    }
}
