package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Diagnostic;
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
 */
record Row(String table, long number, Map<String, String> cells) {
    static final int MAX_TEXT = 10_000;

    /** Three lists make a system's parameters, of which a method may have 255. */
    private static final int MAX_LIST = 80;

    String text(String column) {
        String text = Objects.requireNonNull(cells.get(column), column);
        if (text.length() > MAX_TEXT) {
            throw new AssetException(
                    "The column " + column + " holds more than " + MAX_TEXT + " characters.", "Shorten it.");
        }
        return strip(text);
    }

    boolean flag(String column) {
        return switch (text(column).toLowerCase(Locale.ROOT)) {
            case "", "0", "false", "no" -> false;
            case "1", "true", "yes" -> true;
            default -> throw wrong(column, "is no flag", "Give 0 or 1.");
        };
    }

    /** One of a few words, as the name of the enum constant that it stands for. */
    Optional<String> choice(String column, String... words) {
        String word = text(column).toLowerCase(Locale.ROOT);
        if (word.isEmpty()) return Optional.empty();
        if (!List.of(words).contains(word)) {
            throw wrong(
                    column, "is none of " + Diagnostic.list(List.of(words)), "Give one of those, or leave it empty.");
        }
        return Optional.of(word.toUpperCase(Locale.ROOT));
    }

    OptionalInt integer(String column) {
        try {
            return text(column).isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text(column)));
        } catch (NumberFormatException e) {
            throw wrong(column, "is no whole number of 32 bits", "Give one, such as 1.");
        }
    }

    int position() {
        return integer("position")
                .orElseThrow(() -> wrong("position", "is no number", "Give one. Lower numbers come first."));
    }

    List<String> list(String column) {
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

    AssetException wrong(String column, String problem, String fix) {
        return new AssetException(
                "The column " + column + " holds " + AssetException.quote(text(column)) + ", which " + problem + ".",
                fix);
    }

    /** Spreadsheets and web pages leave no-break spaces and byte order marks in what is pasted from them. */
    static String strip(String text) {
        return text.replace('\u00a0', ' ').replace('\ufeff', ' ').strip();
    }
}
