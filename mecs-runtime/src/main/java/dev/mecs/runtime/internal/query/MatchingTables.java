package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableListener;
import dev.mecs.runtime.internal.tracking.TableFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The tables that a filter matches in one store, kept up to date as tables are made and dropped. */
public final class MatchingTables implements TableListener, Consumer<Page> {
    private final Store store;
    private final TableFilter filter;
    private final List<Table> tables = new ArrayList<>();

    // By page id. It spares a lookup the filter's loops, and the way to the page's table.
    private boolean[] matching = new boolean[8];

    public MatchingTables(Store store, TableFilter filter) {
        this.store = store;
        this.filter = filter;
        store.listen(this);
        store.listenToPages(this);
    }

    @Override
    public void accept(Page page) {
        if (page.id() >= matching.length) {
            matching = Arrays.copyOf(matching, page.id() * 2);
        }
        matching[page.id()] = filter.matches(page.table());
    }

    @Override
    public void added(Table table) {
        if (filter.matches(table)) {
            tables.add(~Table.search(tables, table.number()), table);
        }
    }

    @Override
    public void dropped(Table table) {
        if (filter.matches(table)) {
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

    /** Whether a table that has a page matches. */
    boolean matches(Table table) {
        return matching[table.pageId(0)];
    }

    /** The entity's location, or a negative number if it is dead or does not match. */
    public int locate(long entity) {
        int location = store.entities().locate(entity);
        return location >= 0 && matches(location) ? location : -1;
    }

    /** Whether the entity in this row matches. */
    public boolean matches(int location) {
        return matching[location >>> Page.SHIFT]
                && (!filter.isByRow() || filter.matchesRow(store.pageOf(location), Page.rowOf(location)));
    }

    /** Like {@link #locate}, whatever toggled components it has. */
    int locateInTables(long entity) {
        int location = store.entities().locate(entity);
        return location >= 0 && matching[location >>> Page.SHIFT] ? location : -1;
    }

    int count() {
        int count = 0;
        for (int i = 0; i < tables.size(); i++) {
            count += filter.count(tables.get(i));
        }
        return count;
    }
}
