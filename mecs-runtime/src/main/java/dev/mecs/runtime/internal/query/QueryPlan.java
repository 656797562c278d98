package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.List;

/** A cached query: its description and the tables that it matches in one store. All methods that use it share this. */
public record QueryPlan<Q>(QueryFactory<Q> factory, MatchingTables matching, Indexes indexes) {
    static <Q> QueryPlan<Q> of(Store store, QueryFactory<Q> factory, Indexes indexes) {
        return new QueryPlan<>(
                factory, new MatchingTables(store, TableFilter.of(store, factory.terms(), factory.filter())), indexes);
    }

    public TableFilter filter() {
        return matching.filter();
    }

    /** The query as a game method or the host sees it. */
    public EntityQuery<Q> bind(List<Term> terms, AccessScope scope) {
        if (scope.isHost()) {
            return factory.bind(new HostQuery(this, new MovingTermCells(scope, terms), new LongList()));
        }
        if (scope.entitiesMove()) {
            return factory.bind(new EditingQuery(this, new MovingTermCells(scope, terms)));
        }
        FixedTermCells cells = new FixedTermCells(scope, terms);
        return factory.bind(filter().isByRow() ? new ToggledQuery(this, cells) : new FixedQuery(this, cells));
    }
}
