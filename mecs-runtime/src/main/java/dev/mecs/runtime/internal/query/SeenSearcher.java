package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.index.FieldKey;
import dev.mecs.runtime.internal.index.ResultStack;
import dev.mecs.runtime.internal.index.SortKey;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import dev.mecs.runtime.internal.spatial.SpatialIndex;
import dev.mecs.runtime.internal.spatial.SpatialSearch;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.IndexedField;
import dev.mecs.runtime.spi.Searcher;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Searches a {@link SeenQuery}, with the results and the order of a {@link QuerySearcher}. Each input has a moment of
 * its own, so no index can be kept up to date. An input's first search visits all of the query's entities instead, and
 * its later searches by place use the points that this has found. An id is a place in {@link #entities}.
 */
final class SeenSearcher extends Searcher {
    private final SeenQuery query;
    private final SeenQuery.Cells cells;
    private final Viewpoint viewpoint;
    private final AccessScope scope;
    private final SearchTerms terms;
    private final SpatialIndex points;
    private final FieldKey[] keys;
    private final @Nullable SortKey sortKey;
    private final SpatialSearch sphere = new SpatialSearch();
    private final ResultStack results = new ResultStack();
    private final LongList entities = new LongList();
    private final IdList listed = new IdList();
    private final PairList sorter = new PairList();
    private final float[] place = new float[3];
    private int pointCount;
    private long listedStamp = -1;
    private long listedVersion;
    private boolean placed;
    private long lastCall;

    SeenSearcher(SeenQuery query, SeenQuery.Cells cells, Viewpoint viewpoint) {
        this.query = query;
        this.cells = cells;
        this.viewpoint = viewpoint;
        scope = cells.scope;
        terms = new SearchTerms(query.plan.factory(), cells.terms);
        points = new SpatialIndex(terms.dimensions);
        sortKey = terms.order == null ? null : new SortKey(terms.sortedBy, terms.order);
        keys = new FieldKey[terms.keys.length];
        for (int kind = 0; kind < keys.length; kind++) {
            IndexedField field = terms.field(kind);
            keys[kind] = new FieldKey(terms.keys[kind].columnSet(), field.column(), field.type());
        }
    }

    @Override
    public void checkSphere(int dimensions, float radius) {
        if (dimensions != terms.dimensions || !(radius >= 0)) throw terms.refuseSphere(dimensions, radius);
    }

    @Override
    public int kindOf(@Nullable Class<?> component, Class<?> keyType) {
        return terms.keyOf(component, keyType);
    }

    @Override
    public long nearest(long first, long second) {
        placeEntities();
        QuerySearcher.aim(sphere, first, second);
        int id = points.nearest(sphere);
        return id == SpatialSearch.NONE ? 0 : entities.get(id);
    }

    @Override
    public long[] find(int kind, long first, long second) {
        if (kind == WITHIN) {
            placeEntities();
            QuerySearcher.aim(sphere, first, second);
            points.within(sphere, listed);
        } else {
            listEntities();
            listed.clear();
            for (int id = 0; id < entities.size(); id++) {
                if (locate(entities.get(id), kind, first) >= 0) listed.add(id);
            }
        }
        if (kind != WITHIN || sortKey != null) sortListed();
        if (lastCall != scope.call()) {
            lastCall = scope.call();
            results.clear();
        }
        long[] found = results.push(listed.size());
        for (int i = 0; i < listed.size(); i++) found[(int) found[START] + i] = entities.get(listed.get(i));
        return found;
    }

    private void listEntities() {
        query.checkInterpreting();
        if (listedStamp != scope.stamp() || listedVersion != viewpoint.version()) {
            query.list(entities);
            listedStamp = scope.stamp();
            listedVersion = viewpoint.version();
            placed = false;
        }
    }

    private void placeEntities() {
        listEntities();
        if (placed) return;
        for (; pointCount > entities.size(); pointCount--) points.remove(pointCount - 1);
        pointCount = entities.size();
        for (int id = 0; id < pointCount; id++) {
            long entity = entities.get(id);
            readPlace(entity, query.find(entity));
            points.set(id, (int) entity, place[0], place[1], place[2]);
        }
        points.commit();
        // Present coordinates may be written in place, which no stamp tells of.
        Term coordinates = Objects.requireNonNull(terms.coordinates);
        placed = coordinates.access().isAsSeen() || !scope.writes(coordinates.columnSet());
    }

    /** An entity that is not among the results, or had no coordinates, gets a place that is near nothing. */
    private void readPlace(long entity, int location) {
        Term term = Objects.requireNonNull(terms.coordinates);
        if (!has(term.position(), entity, location)) {
            place[0] = Float.NaN;
            return;
        }
        List<Column> columns = terms.coordinateColumns;
        for (int axis = 0; axis < terms.dimensions; axis++) {
            place[axis] = Float.intBitsToFloat(cells.getWord(
                    term.position(),
                    scope.stamp(),
                    entity,
                    location >>> Page.SHIFT,
                    location,
                    columns.get(axis).offset()));
        }
    }

    private boolean has(int term, long entity, int location) {
        return location >= 0 && cells.locate(term, scope.stamp(), entity, location) >= 0;
    }

    private long read(int term, long entity, int location, Column column) {
        return cells.get(term, scope.stamp(), entity, location, column, 0);
    }

    /** Where an entity is if the search finds it now, or else -1. For a search by place, the sphere is set. */
    private int locate(long entity, int kind, long key) {
        int location = query.find(entity);
        if (kind == WITHIN) {
            readPlace(entity, location);
            return sphere.contains(place[0], place[1], place[2]) ? location : -1;
        }
        if (kind == IN_ORDER) return location;
        int term = terms.keys[kind].position();
        return has(term, entity, location)
                        && keys[kind].valueOf(read(term, entity, location, keys[kind].column())) == key
                ? location
                : -1;
    }

    private void sortListed() {
        sorter.clear();
        for (int i = 0; i < listed.size(); i++) {
            long entity = entities.get(listed.get(i));
            sorter.add(sortKey == null ? 0 : keyOf(sortKey, entity), (int) entity, listed.get(i));
        }
        sorter.sort();
        listed.clear();
        for (int i = 0; i < sorter.size(); i++) listed.add(sorter.id(i));
    }

    /** A component that the entity has only got since counts as zero. */
    private long keyOf(SortKey order, long entity) {
        Column column = order.column();
        int term = Objects.requireNonNull(terms.order).term();
        int location = query.find(entity);
        long bits = column != null && has(term, entity, location) ? read(term, entity, location, column) : 0;
        return order.ofBits(bits, (int) entity);
    }

    @Override
    public boolean isSettled(long stamp) {
        return false;
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public long seek(long begun, int kind, long first, long second, long[] found, int at, int end) {
        scope.enter(begun);
        if (kind == WITHIN) QuerySearcher.aim(sphere, first, second);
        for (int next = at; next < end; next++) {
            int location = locate(found[next], kind, first);
            if (location >= 0) return (long) location << Integer.SIZE | next;
        }
        return end;
    }

    @Override
    public void release(long begun, long[] found, int start, int end) {
        scope.checkRunning(begun);
        ResultStack.release(found, start, end);
    }
}
