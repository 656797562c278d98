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
    final QueryPlan<?> plan;
    final MatchingTables matching;
    final AccessScope scope;
    final Store store;
    private final List<Term> terms;

    // Its fields that matter are final, so the host's threads may race to make it.
    private @Nullable QuerySearcher searcher;

    BoundQuery(QueryPlan<?> plan, TermCells cells) {
        this.plan = plan;
        scope = cells.scope;
        terms = cells.terms;
        matching = plan.matching();
        store = scope.store();
    }

    static long runOf(int location, int length) {
        return (long) length << Integer.SIZE | location;
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public boolean isCurrent(long stamp) {
        return scope.isCurrent(stamp);
    }

    @Override
    public final Searcher searcher() {
        QuerySearcher made = searcher;
        if (made == null) {
            made = new QuerySearcher(plan, terms, scope);
            searcher = made;
        }
        return made;
    }

    @Override
    public final int count() {
        scope.enter();
        int count = matching.count();
        scope.exit();
        return count;
    }

    @Override
    public final NoSuchElementException exhausted() {
        return new NoSuchElementException(
                "No more entities match " + plan.factory().type().getSimpleName() + ". Ask hasNext() first.");
    }
}
