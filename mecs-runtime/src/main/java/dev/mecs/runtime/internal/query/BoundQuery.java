package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Matches;
import dev.mecs.runtime.spi.Searcher;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Looks up and iterates the entities of one query, for one game method or for the host. It gives rows, and generated
 * code makes a result object for each. The subclasses differ in what may happen to the rows during an iteration.
 */
abstract sealed class BoundQuery extends Matches permits FixedQuery, EditingQuery, HostQuery {
    static final int UNLISTED = -1;
    static final long[] NO_RUNS = {};

    final QueryPlan<?> plan;
    final MatchingTables matching;
    final AccessScope scope;
    final Store store;
    private final List<Term> terms;

    // Made beforehand, since the JIT would inline the making into each search.
    private final @Nullable QuerySearcher searcher;

    BoundQuery(QueryPlan<?> plan, TermCells cells) {
        this.plan = plan;
        scope = cells.scope;
        terms = cells.terms;
        matching = plan.matching();
        store = scope.store();
        searcher = plan.factory().isSearchable() ? new QuerySearcher(plan, terms, scope) : null;
    }

    static long runOf(int location, int length) {
        return (long) length << Integer.SIZE | location;
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public long stampOfResult(long begun) {
        return scope.stamp();
    }

    @Override
    public long[] listedRuns() {
        return NO_RUNS;
    }

    @Override
    public int listedCount() {
        return UNLISTED;
    }

    @Override
    public Searcher searcher() {
        // A query that has none gets one only to be refused.
        return searcher == null ? new QuerySearcher(plan, terms, scope) : searcher;
    }

    @Override
    public int count() {
        scope.enter();
        int count = matching.count();
        scope.exit();
        return count;
    }

    @Override
    public final NoSuchElementException exhausted() {
        if (!scope.isHost()) scope.checkRunning();
        return new NoSuchElementException(
                "No more entities match " + plan.factory().type().getSimpleName() + ". Ask hasNext() first.");
    }
}
