package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.Diagnostic;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One row of an asset database, read leniently: spaces around a value are ignored, and null is empty.
 *
 * @param number its {@code rowid}
 * @param line where a script inserts it, from 1, or 0 in a database
 */
public record Row(String table, long number, int line, Map<String, String> cells) {
    private static final int MAX_TEXT = 10_000;
    private static final int MAX_DEFINITION = 1_000_000;

    /** Three lists make a system's parameters, of which a method may have 255. */
    private static final int MAX_LIST = 80;

    static int maxLength(String column) {
        return column.equals("definition") ? MAX_DEFINITION : MAX_TEXT;
    }

    public String text(String column) {
        return strip(verbatim(column));
    }

    /** A value with its spaces, for text that has a syntax of its own. */
    public String verbatim(String column) {
        String text = Objects.requireNonNull(cells.get(column), column);
        if (text.length() > maxLength(column)) {
            throw new AssetException(
                    "The column " + column + " holds more than " + maxLength(column) + " characters.", "Shorten it.");
        }
        return text;
    }

    public boolean flag(String column) {
        return switch (text(column).toLowerCase(Locale.ROOT)) {
            case "", "0", "false", "no" -> false;
            case "1", "true", "yes" -> true;
            default -> throw wrong(column, "is no flag", "Give 0 or 1.");
        };
    }

    /** One of a few words, as the name of the enum constant that it stands for. */
    public Optional<String> choice(String column, String... words) {
        String word = text(column).toLowerCase(Locale.ROOT);
        if (word.isEmpty()) return Optional.empty();
        if (!List.of(words).contains(word)) {
            throw wrong(
                    column, "is none of " + Diagnostic.list(List.of(words)), "Give one of those, or leave it empty.");
        }
        return Optional.of(word.toUpperCase(Locale.ROOT));
    }

    public OptionalInt integer(String column) {
        try {
            return text(column).isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text(column)));
        } catch (NumberFormatException e) {
            throw wrong(column, "is no whole number of 32 bits", "Give one, such as 1.");
        }
    }

    /** A decimal number as the nearest float, or 0 if the cell is empty. */
    public float decimal(String column) {
        try {
            BigDecimal number = text(column).isEmpty() ? BigDecimal.ZERO : new BigDecimal(text(column));
            float nearest = number.floatValue();
            if (Float.isFinite(nearest) && (nearest != 0 || number.signum() == 0)) return nearest;
        } catch (NumberFormatException e) {
            // It gets the same error as a number that is out of range.
        }
        throw wrong(column, "is no number that a float can hold", "Give one with a decimal point, such as 0.01.");
    }

    public int position() {
        return integer("position")
                .orElseThrow(() -> wrong("position", "is no number", "Give one. Lower numbers come first."));
    }

    public List<String> list(String column) {
        List<String> items = Arrays.stream(text(column).split(",", -1))
                .map(Row::strip)
                .filter(item -> !item.isEmpty())
                .toList();
        if (items.size() > MAX_LIST) {
            throw new AssetException(
                    "The column " + column + " lists " + items.size() + " names, over the limit of " + MAX_LIST + ".",
                    "Split the row into several.");
        }
        return items;
    }

    public AssetException wrong(String column, String problem, String fix) {
        return new AssetException(
                "The column " + column + " holds " + AssetException.quote(text(column)) + ", which " + problem + ".",
                fix);
    }

    /** Spreadsheets and web pages leave no-break spaces and byte order marks in what is pasted from them. */
    public static String strip(String text) {
        return text.replace('\u00a0', ' ').replace('\ufeff', ' ').strip();
    }
}
