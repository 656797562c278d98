package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Entities}, the read access that the host and some game methods have to the whole world. Each call
 * first checks its {@link AccessScope}.
 */
public class EntityReader implements Entities {
    private final QueryPlans plans;
    private final ComponentTimers timers;
    public final AccessScope scope;
    public final Store store;
    public final TypeRegistry typeRegistry;
    private final Map<Class<?>, EntityQuery<?>> queries = new HashMap<>();

    public EntityReader(QueryPlans plans, ComponentTimers timers, AccessScope scope) {
        this.timers = timers;
        this.plans = plans;
        this.scope = scope;
        this.store = scope.store();
        this.typeRegistry = store.typeRegistry();
    }

    @Override
    public final int size() {
        scope.enter();
        int size = store.entities().size();
        scope.exit();
        return size;
    }

    @Override
    public final boolean isAlive(Entity entity) {
        scope.enter();
        try {
            return locate(entity) >= 0;
        } finally {
            scope.exit();
        }
    }

    @Override
    public final boolean has(Entity entity, Class<?> component) {
        scope.enter();
        try {
            int type = typeRegistry.component(component);
            int location = locate(entity);
            return location >= 0 && store.columnSets().values(type).isAt(location);
        } finally {
            scope.exit();
        }
    }

    @Override
    public final int ticksLeft(Entity entity, Class<?> component) {
        return timer(entity, typeRegistry.component(component)).orElse(0);
    }

    /** Like {@link #ticksLeft}, by the component's number, and empty if it has no timer. */
    public final OptionalInt timer(Entity entity, int type) {
        scope.enter();
        try {
            int left = timers.ticksLeft(Values.bitsOf(entity), type);
            return left == ComponentTimers.NO_TIMER ? OptionalInt.empty() : OptionalInt.of(left);
        } finally {
            scope.exit();
        }
    }

    @Override
    public final <C> C get(Entity entity, Class<C> component) {
        C value = getOrNull(entity, component);
        if (value == null) {
            throw new NoSuchElementException(entity + (isAlive(entity) ? " has no " : " is not alive, so it has no ")
                    + component.getSimpleName() + ". Check with has() first, or use find().");
        }
        return value;
    }

    @Override
    public final <C> Optional<C> find(Entity entity, Class<C> component) {
        return Optional.ofNullable(getOrNull(entity, component));
    }

    private <C> @Nullable C getOrNull(Entity entity, Class<C> component) {
        scope.enter();
        try {
            return read(locate(entity), typeRegistry.component(component), component);
        } finally {
            scope.exit();
        }
    }

    @Override
    public final <C> C singleton(Class<C> component) {
        scope.enter();
        try {
            return Objects.requireNonNull(read(Store.SINGLETONS, typeRegistry.singleton(component), component));
        } finally {
            scope.exit();
        }
    }

    private <C> @Nullable C read(int location, int type, Class<C> component) {
        ColumnSet values = store.columnSets().values(type);
        return location < 0 || !values.isAt(location)
                ? null
                : component.cast(typeRegistry.factory(type).read(copy(values, location), 0));
    }

    /** Reading a record runs nested records' constructors. Those are users' code, so they must not see a page. */
    private static byte[] copy(ColumnSet values, int location) {
        byte[] record = new byte[values.size()];
        values.export(location, record, 0);
        return record;
    }

    @Override
    @SuppressWarnings("unchecked") // A query is stored under its own type.
    public final <Q> EntityQuery<Q> query(Class<Q> query) {
        scope.enter();
        try {
            EntityQuery<?> bound = queries.get(query);
            if (bound == null) {
                bound = bind(plans.of(query));
                queries.put(query, bound);
            }
            return (EntityQuery<Q>) bound;
        } finally {
            scope.exit();
        }
    }

    // No system has run since the last tick ended, so @Previous reads the present values.
    private <Q> EntityQuery<Q> bind(QueryPlan<Q> plan) {
        List<Term> terms = Term.of(plan.factory().terms(), store.columnSets());
        for (Term term : terms) {
            if (term.access().writes()) {
                throw new IllegalArgumentException(plan.factory().type().getSimpleName() + " has a "
                        + term.access().component().name()
                        + "Writer, but query() gives only readers. Use a query of readers, and"
                        + " change entities through EntityLibrary.set.");
            }
        }
        return plan.bind(terms, scope);
    }

    @Override
    public final List<Entity> with(Class<?>... components) {
        int[] types = new int[components.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = typeRegistry.component(components[i]);
        }
        return having(types);
    }

    /** Like {@link #with}, by the components' numbers. */
    public final List<Entity> having(int[] types) {
        scope.enter();
        try {
            return byIndex(EntityList.matching(store, TableFilter.having(store, types)));
        } finally {
            scope.exit();
        }
    }

    /** An entity's components, or for {@link Entity#NONE} the singletons, by schema. A dead entity has none. */
    public final List<Value> values(Entity entity) {
        scope.enter();
        try {
            int location = Values.bitsOf(entity) == 0 ? Store.SINGLETONS : locate(entity);
            List<Value> values = new ArrayList<>();
            for (int type = 0; location >= 0 && type < typeRegistry.size(); type++) {
                ColumnSet columnSet = store.columnSets().values(type);
                if (columnSet.isAt(location)) {
                    values.add(typeRegistry.schemaCodec().layout(type).read(copy(columnSet, location)));
                }
            }
            return List.copyOf(values);
        } finally {
            scope.exit();
        }
    }

    @Override
    public final List<Entity> children(Entity parent) {
        return referrers(parent, ChildOf.class);
    }

    @Override
    public final List<Entity> referrers(Entity target, Class<?> component) {
        scope.enter();
        try {
            int type = typeRegistry.component(component);
            if (store.relations().of(type).length == 0) {
                throw new IllegalArgumentException(
                        component.getSimpleName() + " has no reverse index. Mark its Entity field with @Relation.");
            }
            LongList holders = new LongList();
            if (locate(target) >= 0) {
                store.relations().collectHolders(type, target.toBits(), holders);
            }
            return byIndex(holders);
        } finally {
            scope.exit();
        }
    }

    private int locate(Entity entity) {
        return store.entities().locate(Values.bitsOf(entity));
    }

    private static List<Entity> byIndex(LongList handles) {
        handles.sortHandles();
        long[] distinct = new long[handles.size()];
        int size = 0;
        for (int i = 0; i < handles.size(); i++) {
            if (i == 0 || handles.get(i) != handles.get(i - 1)) {
                distinct[size++] = handles.get(i);
            }
        }
        return new EntityList(distinct, size);
    }
}
