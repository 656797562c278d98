package dev.mecs.runtime.spi;

import java.util.Iterator;

/**
 * Walks the results of a search. A generated subclass makes the result objects. This is never passed to another object,
 * so the JIT can remove it.
 */
public abstract class SearchIterator<Q> implements Iterator<Q> {
    protected final Matches matches;
    private final Searcher searcher;
    private final int kind;
    private final long first;
    private final long second;
    private final long[] found;
    private final long begun;
    private final int end;
    private int start;
    private int at;

    // The row that advance() came to.
    protected long stamp;
    protected long entity;
    protected int location;

    /** Makes the search. {@link Searcher} explains the numbers. */
    protected SearchIterator(Matches matches, int kind, long first, long second) {
        this.matches = matches;
        this.kind = kind;
        this.first = first;
        this.second = second;
        searcher = Values.profiled(matches).searcher();
        found = searcher.find(kind, first, second);
        start = (int) found[Searcher.START];
        end = (int) found[Searcher.END];
        at = start;
        begun = searcher.stamp();
    }

    @Override
    public final boolean hasNext() {
        // This is stored each time, for the reason that RunIterator.moveTo gives.
        at = at < end && !searcher.isSettled(begun)
                ? (int) searcher.seek(begun, kind, first, second, found, at, end)
                : at;
        if (at < end) {
            return true;
        }
        searcher.release(begun, found, start, end);
        start = end;
        return false;
    }

    /** Goes to the next result, or throws if there is none. */
    protected final void advance() {
        int place = at;
        long handle = 0;
        long now = begun;
        int row;
        if (place < end && searcher.isSettled(begun)) {
            row = (int) found[place];
        } else {
            long next = searcher.seek(begun, kind, first, second, found, place, end);
            place = (int) next;
            if (place == end) {
                throw matches.exhausted();
            }
            handle = found[place];
            row = (int) (next >>> Integer.SIZE);
            now = searcher.stamp();
        }
        at = place + 1;
        entity = handle;
        location = row;
        stamp = now;
    }
}
