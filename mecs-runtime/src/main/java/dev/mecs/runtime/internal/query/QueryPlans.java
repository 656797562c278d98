package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.QueryFactory;
import dev.mecs.runtime.spi.Values;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link QueryPlan} of each query that is used on one store. A plan is made on first use, and then kept. */
public final class QueryPlans {
    private final Store store;
    private final @Nullable Viewpoint viewpoint;
    private final Map<Class<?>, QueryPlan<?>> plans = new HashMap<>();
    private @Nullable Indexes indexes;

    /** The viewpoint is null where no component has a history. */
    public QueryPlans(Store store, @Nullable Viewpoint viewpoint) {
        this.viewpoint = viewpoint;
        this.store = store;
    }

    /** They are made on first use, which like that of a plan must not come from a system. */
    public Indexes indexes() {
        if (indexes == null) indexes = new Indexes(store);
        return indexes;
    }

    /** The first call for a type must not come from a system, since other systems may be running beside it. */
    @SuppressWarnings("unchecked") // A plan is stored under its own type.
    public <Q> QueryPlan<Q> of(Class<Q> query) {
        QueryPlan<?> plan = plans.get(query);
        if (plan == null) {
            plan = QueryPlan.of(store, factoryOf(query), indexes(), viewpoint);
            plans.put(query, plan);
        }
        return (QueryPlan<Q>) plan;
    }

    private QueryFactory<?> factoryOf(Class<?> query) {
        Values.checkPresent(query, "The query");
        GameDescriptor game = store.typeRegistry().game();
        for (QueryFactory<?> factory : game.queries()) {
            if (factory.type() == query) return factory;
        }
        throw query.isInterface()
                ? game.outside(query)
                : new IllegalArgumentException(query.getSimpleName()
                        + " is not a @Query interface. To find entities by component, use with(...).");
    }
}
