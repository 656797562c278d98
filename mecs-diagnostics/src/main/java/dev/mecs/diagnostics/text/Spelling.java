package dev.mecs.diagnostics.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that someone most likely meant, for an error message. */
public final class Spelling {
    /** Only this many characters are compared, so that a huge word costs no more than a long one. */
    private static final int MAX_LENGTH = 200;

    private Spelling() {}

    /**
     * The name that the fewest edits lead to, whatever the case. The first wins a tie. It is empty if there is none.
     */
    public static Optional<String> nearest(String given, Collection<String> names) {
        return names.stream().min(Comparator.comparingInt(name -> distance(fold(given), fold(name))));
    }

    private static String fold(String word) {
        return word.substring(0, Math.min(word.length(), MAX_LENGTH)).toUpperCase(Locale.ROOT);
    }

    /** The Levenshtein distance, computed a row at a time. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
