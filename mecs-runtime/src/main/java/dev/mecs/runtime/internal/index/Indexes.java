package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The indexes of one store. Each is made by the first search that needs it, on any thread, and serves all who search
 * the same query by the same values. One for each query, and not for each component, keeps a search for a rare kind of
 * entity from meeting all the others.
 *
 * <p>Its lock also guards the store's cursors, while systems run.
 */
public final class Indexes {
    final Store store;
    private final List<RowIndex> all = new ArrayList<>();

    public Indexes(Store store) {
        this.store = store;
    }

    public CoordinateIndex byCoordinates(TableFilter filter, ColumnSet values, ComponentFactory<?> component) {
        return find(
                CoordinateIndex.class,
                filter,
                values,
                () -> new CoordinateIndex(this, filter, values, component.coordinates()));
    }

    public KeyIndex byKey(TableFilter filter, ColumnSet values, ComponentFactory<?> component) {
        return find(
                KeyIndex.class,
                filter,
                values,
                () -> new KeyIndex(this, filter, values, Objects.requireNonNull(component.indexed())));
    }

    /** The values are null if the order is that of the entities' indices. */
    public OrderIndex inOrder(TableFilter filter, @Nullable ColumnSet values, Parameter.Order order) {
        return find(OrderIndex.class, filter, values, () -> new OrderIndex(this, filter, values, order));
    }

    @SuppressWarnings("ReferenceEquality") // Each query has one filter.
    private synchronized <I extends RowIndex> I find(
            Class<I> kind, TableFilter filter, @Nullable ColumnSet values, Supplier<I> make) {
        for (RowIndex index : all) {
            if (kind.isInstance(index) && index.filter == filter && index.source == values) return kind.cast(index);
        }
        I made = make.get();
        all.add(made);
        return made;
    }

    /** The order of a per-entity system that has an {@code @OrderBy}. */
    public RowOrder orderOfSystem(TableFilter filter, @Nullable ColumnSet values, Parameter.Order order) {
        OrderIndex index = inOrder(filter, values, order);
        return new RowOrder() {
            @Override
            public void refresh() {
                index.refresh(/* callerWrites= */ false);
            }

            @Override
            public int size() {
                return index.size();
            }

            @Override
            public int location(int place) {
                return index.location(index.id(place));
            }

            @Override
            public int level(int place) {
                return 0;
            }

            @Override
            public void forget() {
                index.invalidate();
            }
        };
    }

    /** Hears, while no system runs, that values in these columns have changed and no row was marked. */
    public void invalidate(ColumnSet values) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).source == values) all.get(i).invalidate();
        }
    }
}
