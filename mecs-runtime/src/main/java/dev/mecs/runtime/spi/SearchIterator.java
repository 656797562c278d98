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
        stamp = begun;
    }

    @Override
    public final boolean hasNext() {
        if (at < end && !searcher.isSettled(begun)) {
            at = (int) searcher.seek(begun, kind, first, second, found, at, end);
        }
        if (at < end) {
            return true;
        }
        searcher.release(begun, found, start, end);
        start = end;
        return false;
    }

    /** Goes to the next result, or throws if there is none. */
    protected final void advance() {
        if (at < end && searcher.isSettled(begun)) {
            location = (int) found[at++];
            return;
        }
        long next = searcher.seek(begun, kind, first, second, found, at, end);
        at = (int) next;
        if (at == end) {
            throw matches.exhausted();
        }
        entity = found[at++];
        location = (int) (next >>> Integer.SIZE);
        stamp = searcher.stamp();
    }
}
