package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.history.SeenReader;
import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Matches;
import dev.mecs.runtime.spi.Searcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query with {@code @AsSeen} reads. It leaves out the entities that match now, but lacked one of those components at
 * the moment that the input's sender saw. It goes row by row and knows each result's handle, as its base class does.
 */
final class SeenQuery extends EditingQuery {
    private final Cells cells;
    private final Viewpoint viewpoint;
    private final SeenSearcher searcher;
    private final LongList counted = new LongList();

    SeenQuery(QueryPlan<?> plan, Cells cells, Viewpoint viewpoint) {
        super(plan, cells);
        this.cells = cells;
        this.viewpoint = viewpoint;
        searcher = new SeenSearcher(this, cells, viewpoint);
    }

    /** The compiler checks parameters, but not what a method asks its {@code EntityLibrary} for. */
    void checkInterpreting() {
        scope.checkRunning();
        if (!viewpoint.isOpen()) {
            throw new IllegalStateException(scope.method() + " used "
                    + plan.factory().type().getSimpleName()
                    + ", which has an @AsSeen read, but interprets no input. Use a query without @AsSeen here.");
        }
    }

    @Override
    int find(long entity) {
        int location = matching.locate(entity);
        return location >= 0 && cells.wasSeen(entity) ? location : -1;
    }

    @Override
    public int locate(long entity) {
        checkInterpreting();
        return find(entity);
    }

    @Override
    public Matches iterate() {
        checkInterpreting();
        return super.iterate();
    }

    /** Replaces a list's contents with the entities that match now, whether or not they were seen. */
    void list(LongList entities) {
        entities.clear();
        List<Table> tables = matching.tables();
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            for (int row = matching.filter().nextRow(table, 0);
                    row < table.size();
                    row = matching.filter().nextRow(table, row + 1)) {
                entities.add(store.entityAt(table, row));
            }
        }
    }

    @Override
    public int count() {
        checkInterpreting();
        list(counted);
        int count = 0;
        for (int i = 0; i < counted.size(); i++) {
            if (cells.wasSeen(counted.get(i))) count++;
        }
        return count;
    }

    @Override
    public Searcher searcher() {
        return searcher;
    }

    /** Its cells. Those of {@code @AsSeen} reads come from the history, and the rest from the store. */
    static final class Cells extends MovingTermCells {
        // By the term's position, with null for a read of the present.
        private final @Nullable SeenReader[] readers;

        Cells(AccessScope scope, List<Term> terms, Viewpoint viewpoint) {
            super(scope, terms);
            readers = new SeenReader[accesses.length];
            for (Term term : terms) {
                Float snap = term.access().seenSnap();
                if (snap != null) {
                    readers[term.position()] =
                            new SeenReader(viewpoint, term.access().component(), snap);
                }
            }
        }

        /** Whether an entity had every component that the query must have seen. */
        boolean wasSeen(long entity) {
            for (int term = 0; term < readers.length; term++) {
                SeenReader reader = readers[term];
                if (reader != null && accesses[term].required() && !reader.load(entity)) return false;
            }
            return true;
        }

        private boolean load(SeenReader reader, int term, long stamp, long entity) {
            scope.enter(stamp);
            return reader.load(accesses[term].fromParent() ? store.parentOf(entity) : entity);
        }

        @Override
        public int locate(int term, long stamp, long entity, int location) {
            SeenReader reader = readers[term];
            if (reader == null) return super.locate(term, stamp, entity, location);
            return load(reader, term, stamp, entity) ? location : ABSENT;
        }

        @Override
        public long get(int term, long stamp, long entity, int location, Column column, int element) {
            SeenReader reader = readers[term];
            return reader == null
                    ? super.get(term, stamp, entity, location, column, element)
                    : loaded(reader, term, stamp, entity).get(column, element);
        }

        @Override
        public int getWord(int term, long stamp, long entity, int page, int location, int offset) {
            SeenReader reader = readers[term];
            return reader == null
                    ? super.getWord(term, stamp, entity, page, location, offset)
                    : loaded(reader, term, stamp, entity).getWord(offset);
        }

        private SeenReader loaded(SeenReader reader, int term, long stamp, long entity) {
            if (!load(reader, term, stamp, entity)) {
                throw new IllegalStateException(scope.method() + " used its @AsSeen "
                        + accesses[term].component().name() + " accessor of " + Entity.fromBits(entity)
                        + " after changing that entity. Read what you need before destroying it,"
                        + " or changing its parent.");
            }
            return reader;
        }
    }
}
