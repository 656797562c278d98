package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.QueryFactory;
import dev.mecs.runtime.spi.Values;
import java.util.IdentityHashMap;
import java.util.List;

/** A store with the things that act on all of it: its editor and the plans of its queries. */
public final class World {
    private final Store store;
    private final Editor editor;
    private final IdentityHashMap<Class<?>, QueryPlan<?>> plans = new IdentityHashMap<>(4);

    public World(Store store, List<Differences> observed) {
        this.store = store;
        this.editor = new Editor(store, observed);
    }

    public Store store() {
        return store;
    }

    public Editor editor() {
        return editor;
    }

    /** The plan of a query. The first call for a type must not come from a system, which may share the store. */
    @SuppressWarnings("unchecked") // A plan is stored under its own type.
    public <Q> QueryPlan<Q> plan(Class<Q> query) {
        QueryPlan<?> plan = plans.get(query);
        if (plan == null) {
            plan = new QueryPlan<>(store, factoryOf(query));
            plans.put(query, plan);
        }
        return (QueryPlan<Q>) plan;
    }

    private QueryFactory<?> factoryOf(Class<?> query) {
        Values.checkPresent(query, "The query");
        GameDescriptor game = store.catalog().game();
        for (QueryFactory<?> factory : game.queries()) {
            if (factory.type() == query) return factory;
        }
        throw query.isInterface()
                ? game.outside(query)
                : new IllegalArgumentException(query.getSimpleName()
                        + " is not a @Query interface. To find entities by component, use with(...).");
    }
}
