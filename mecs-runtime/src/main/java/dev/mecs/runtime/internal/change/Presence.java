package dev.mecs.runtime.internal.change;

import java.util.Arrays;

/** Which rows of a store have one toggled component, as a bit for each location. An unused row's bit is clear. */
public final class Presence {
    private static final int WORDS_PER_PAGE = (1 << RowSet.PAGE_SHIFT) / Long.SIZE;

    private long[] words = {};

    /** A bit for each of the 64 locations around this one. */
    public long word(int location) {
        return location >>> 6 < words.length ? words[location >>> 6] : 0;
    }

    public boolean has(int location) {
        return (word(location) >>> location & 1) != 0;
    }

    /** Makes room for a page's bits. */
    public void reserve(int pageId) {
        int needed = (pageId + 1) * WORDS_PER_PAGE;
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, words.length + words.length / 4));
        }
    }

    public void add(int location) {
        words[location >>> 6] |= 1L << location;
    }

    public void remove(int location) {
        words[location >>> 6] &= ~(1L << location);
    }

    /** Inverts those of the 64 bits around a location that are set in {@code bits}. */
    public void flip(int location, long bits) {
        words[location >>> 6] ^= bits;
    }

    public void clear(int pageId) {
        Arrays.fill(words, pageId * WORDS_PER_PAGE, (pageId + 1) * WORDS_PER_PAGE, 0);
    }
}
