package dev.mecs.runtime.internal.storage;

import java.util.Arrays;

/** Which rows of a store have one toggled component, as a bit for each location. An unused row's bit is clear. */
final class Presence {
    private long[] words = {};

    /** A bit for each of the 64 locations around this one. */
    long word(int location) {
        return location >>> 6 < words.length ? words[location >>> 6] : 0;
    }

    boolean has(int location) {
        return (word(location) >>> location & 1) != 0;
    }

    /** Makes room for a page's bits. */
    void reserve(Page page) {
        int needed = (page.location(Page.ROWS - 1) >>> 6) + 1;
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, words.length + words.length / 4));
        }
    }

    void add(int location) {
        words[location >>> 6] |= 1L << location;
    }

    void remove(int location) {
        words[location >>> 6] &= ~(1L << location);
    }

    void clear(Page page) {
        Arrays.fill(words, page.location(0) >>> 6, (page.location(Page.ROWS - 1) >>> 6) + 1, 0);
    }
}
