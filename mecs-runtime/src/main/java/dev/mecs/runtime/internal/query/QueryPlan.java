package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableFilter;
import dev.mecs.runtime.internal.storage.TableListener;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A cached query: the archetype tables that it matches in one store. The list is updated as tables are made, and shared
 * by all methods that use the query.
 */
public final class QueryPlan<Q> {
    private final QueryFactory<Q> factory;
    private final TableFilter filter;
    private final List<Table> tables = new ArrayList<>();
    // By Table.number(). It spares a lookup the filter's loops.
    private boolean[] matching = new boolean[8];

    QueryPlan(Store store, QueryFactory<Q> factory) {
        this.factory = factory;
        filter = TableFilter.of(store.typeRegistry(), factory.terms(), factory.filter());
        store.listen(new TableListener() {
            @Override
            public void added(Table table) {
                if (table.number() >= matching.length) {
                    matching = Arrays.copyOf(matching, table.number() * 2);
                }
                matching[table.number()] = filter.matches(table);
                if (matching[table.number()]) {
                    tables.add(table);
                }
            }

            @Override
            public void tablesDropped(int count) {
                tables.removeIf(table -> table.number() >= count);
            }
        });
    }

    QueryFactory<Q> factory() {
        return factory;
    }

    public TableFilter filter() {
        return filter;
    }

    List<Table> tables() {
        return tables;
    }

    boolean matches(Table table) {
        return matching[table.number()];
    }
}
