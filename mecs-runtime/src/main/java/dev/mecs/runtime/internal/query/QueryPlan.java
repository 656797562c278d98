package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cached query: its description and the tables that it matches in one store. All methods that use it share this. */
public record QueryPlan<Q>(
        QueryFactory<Q> factory,
        MatchingTables matching,
        Indexes indexes,
        @Nullable Viewpoint viewpoint) {
    static <Q> QueryPlan<Q> of(Store store, QueryFactory<Q> factory, Indexes indexes, @Nullable Viewpoint viewpoint) {
        return new QueryPlan<>(
                factory,
                new MatchingTables(store, TableFilter.of(store, factory.terms(), factory.filter())),
                indexes,
                viewpoint);
    }

    public TableFilter filter() {
        return matching.filter();
    }

    /** The query as a game method or the host sees it. The host's {@code @AsSeen} reads give the present. */
    public EntityQuery<Q> bind(List<Term> terms, AccessScope scope) {
        if (scope.isHost()) {
            return factory.bind(new HostQuery(this, new MovingTermCells(scope, terms), new LongList()));
        }
        if (viewpoint != null && terms.stream().anyMatch(term -> term.access().isAsSeen())) {
            return factory.bind(new SeenQuery(this, new SeenQuery.Cells(scope, terms, viewpoint), viewpoint));
        }
        if (scope.entitiesMove()) {
            return factory.bind(new EditingQuery(this, new MovingTermCells(scope, terms)));
        }
        FixedTermCells cells = new FixedTermCells(scope, terms);
        return factory.bind(filter().isByRow() ? new ToggledQuery(this, cells) : new FixedQuery(this, cells));
    }
}
