package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 refuses text that differs between JDKs: floating-point numbers, and what consults Unicode. */
class TextTest {
    @TestFactory
    Stream<DynamicTest> floatsAndUnicode(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > use("at " + n() * 0.5f); // <- Float.toString => Decimals.toString
                > String text = "at "; text += n() * 0.5; use(text); // <- Double.toString
                > use(String.valueOf(n() * 0.5f)); // <- String.valueOf
                > use(new StringBuilder().append(n() * 0.5)); // <- StringBuilder.append
                > use(String.format(Locale.ROOT, "%.1f", n() * 0.5)); // <- Double.toString => places
                > use(Arrays.toString(new float[n()])); // <- Arrays.toString
                > use(java.math.BigDecimal.valueOf(n() * 0.5)); // <- BigDecimal.valueOf
                > use("at " + List.of(n() * 0.5f)); // <- Float.toString
                > use(DoubleStream.of(n()).boxed().map(Object::toString).toList()); // <- Double.toString
                == a record with a float
                record Spot(float x) {} record Route(List<Spot> spots) {}
                public static void run() { use(new Route(List.of(new Spot(n()))).toString()); } // <- Spot.toString
                == a float that generic code shows
                static String show(Object value) { return "<" + value + ">"; } // <- Float.toString
                public static void run() { use(show(n())); use(show(n() * 0.5f)); }
                > use(Character.isLetter(n())); // <- Character.isLetter, Unicode => Ascii
                > use(Character.toUpperCase((char) n())); // <- Character.toUpperCase
                > use(Character.toString(n()).toLowerCase(Locale.ROOT)); // <- String.toLowerCase
                > use(Character.toString(n()).equalsIgnoreCase(Character.toString(1))); // <- equalsIgnoreCase
                > use(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)); // <- CASE_INSENSITIVE_ORDER
                > use(java.text.Normalizer.normalize("a", java.text.Normalizer.Form.NFC)); // <- Normalizer
                > use("a b".split("\\\\b")); // <- pattern, String.split => [A-Za-z]
                > use(java.util.regex.Pattern.compile("a", 64)); // <- pattern, Pattern.compile
                == a pattern that is handed on
                static boolean is(String text, String pattern) { return text.matches(pattern + "+"); } // <- pattern
                public static void run() { use(is("a", "\\\\p{L}")); }
                > use("at " + n() + 1L + 'c' + true + (int) (n() * 0.5f) + Math.round(n() * 0.5) + List.of(n()));
                > use(Integer.toString(n()) + String.valueOf(5L) + Integer.parseInt("12") + Long.toHexString(n()));
                > use(Decimals.toString(n() * 0.5f) + Decimals.toString(n() * 0.5, 2)); use(Float.parseFloat("0.5"));
                > if (n() < 0) throw new IllegalStateException("at " + n() * 0.5f + Character.getName(n()));
                > use(Ascii.toUpperCase(Character.toString(n())) + Kind.A.name().toLowerCase(Locale.ROOT));
                > use("quit".equalsIgnoreCase(Character.toString(n())) || Character.isDigit((char) n()));
                > use("a, b".strip().split("\\\\s*,\\\\s*")[0].matches("[a-z]\\\\w*\\\\p{Alpha}"));
                == a helper for exceptions that also makes real text
                static String show(float x) { return "" + x; } // <- Float.toString
                static void later() { use(show(1)); }
                public static void run() { if (n() < 0) throw new IllegalStateException(show(2)); later(); }
                """, folder);
    }
}
