package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.TableFilter;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.List;

/** A cached query: its description and the tables that it matches in one store. All methods that use it share this. */
public record QueryPlan<Q>(QueryFactory<Q> factory, MatchingTables matching) {
    static <Q> QueryPlan<Q> of(Store store, QueryFactory<Q> factory) {
        return new QueryPlan<>(
                factory, new MatchingTables(store, TableFilter.of(store, factory.terms(), factory.filter())));
    }

    public TableFilter filter() {
        return matching.filter();
    }

    /** The query as a game method or the host sees it. */
    public EntityQuery<Q> bind(List<Term> terms, AccessScope scope) {
        CellSource[] sources = new CellSource[factory.terms().size()];
        for (Term term : terms) {
            sources[term.position()] = TermCells.of(scope, term);
        }
        if (scope.isHost()) {
            return factory.bind(new HostQuery(this, sources, scope, new LongList()));
        }
        return factory.bind(
                scope.entitiesMove() ? new EditingQuery(this, sources, scope) : new FixedQuery(this, sources, scope));
    }
}
