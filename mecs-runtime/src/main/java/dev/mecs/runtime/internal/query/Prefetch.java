package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.Column;
import java.util.List;

/**
 * Reads entities' cells shortly before game code does. In a tight loop the processor waits for many cache misses at
 * once, where game code would wait for each in turn. Nothing depends on what is read.
 */
public final class Prefetch {
    /** The most handles that it takes at once. */
    public static final int BATCH = 64;

    /** A smaller world stays in the cache. */
    private static final int LARGE_WORLD = 32_768;

    /** Each column is another cache line, and a method seldom uses all of a wide component. */
    private static final int MAX_COLUMNS = 3;

    private final Store store;
    private final List<Term> terms;
    private int[] locations = {};

    @SuppressWarnings("UnusedVariable") // The JIT drops reads whose values go nowhere.
    private long sink;

    public Prefetch(Store store, List<Term> terms) {
        this.store = store;
        this.terms = terms;
    }

    public static boolean isWorthIt(Store store) {
        return store.entities().size() >= LARGE_WORLD;
    }

    /** Touches the terms' cells of those entities that are alive. */
    public void touch(long[] handles, int count) {
        if (locations.length == 0) {
            locations = new int[BATCH];
        }
        for (int i = 0; i < count; i++) {
            locations[i] = store.entities().locate(handles[i]);
        }
        for (int i = 0; i < terms.size(); i++) {
            ColumnSet columnSet = terms.get(i).columnSet();
            int columns = terms.get(i).access().own() ? columnSet.columns().length : 0;
            for (int column = 0; column < Math.min(MAX_COLUMNS, columns); column++) {
                sink += touch(columnSet.id(), columnSet.columns()[column], count);
            }
        }
    }

    private long touch(int columnSet, Column column, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int location = locations[i];
            if (location >= 0) {
                Page page = store.pageOf(location);
                TableColumns tableColumns = page.tableColumns(columnSet);
                sum += tableColumns == null
                        ? 0
                        : Memory.get(page.address(tableColumns, column, Page.rowOf(location)), 1);
            }
        }
        return sum;
    }
}
