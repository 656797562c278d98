package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableListener;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The tables that a filter matches in one store, kept up to date as tables are made and dropped. */
public final class MatchingTables implements TableListener {
    private final Store store;
    private final TableFilter filter;
    private final List<Table> tables = new ArrayList<>();

    // By Table.number(). It spares a lookup the filter's loops.
    private boolean[] matching = new boolean[8];

    public MatchingTables(Store store, TableFilter filter) {
        this.store = store;
        this.filter = filter;
        store.listen(this);
    }

    @Override
    public void added(Table table) {
        if (table.number() >= matching.length) {
            matching = Arrays.copyOf(matching, table.number() * 2);
        }
        matching[table.number()] = filter.matches(table);
        if (matching[table.number()]) {
            tables.add(~Table.search(tables, table.number()), table);
        }
    }

    @Override
    public void dropped(Table table) {
        if (matching[table.number()]) {
            tables.remove(Table.search(tables, table.number()));
        }
    }

    public TableFilter filter() {
        return filter;
    }

    /** In order. Callers do not change the list. */
    List<Table> tables() {
        return tables;
    }

    boolean matches(Table table) {
        return matching[table.number()];
    }

    /** The entity's location, or a negative number if it is dead or does not match. */
    public int locate(long entity) {
        int location = store.entities().locate(entity);
        return location >= 0 && matches(location) ? location : -1;
    }

    /** Whether the entity in this row matches. */
    public boolean matches(int location) {
        return matching[store.tableNumberOf(location)]
                && (!filter.isByRow() || filter.matchesRow(store.pageOf(location), Page.rowOf(location)));
    }

    /** Like {@link #locate}, whatever toggled components it has. */
    int locateInTables(long entity) {
        int location = store.entities().locate(entity);
        return location >= 0 && matching[store.tableNumberOf(location)] ? location : -1;
    }

    int count() {
        int count = 0;
        for (int i = 0; i < tables.size(); i++) {
            count += filter.count(tables.get(i));
        }
        return count;
    }
}
