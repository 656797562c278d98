package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.index.CoordinateIndex;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.index.KeyIndex;
import dev.mecs.runtime.internal.index.OrderIndex;
import dev.mecs.runtime.internal.index.ResultStack;
import dev.mecs.runtime.internal.index.RowIndex;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.spatial.SpatialSearch;
import dev.mecs.runtime.spi.Searcher;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code within}, {@code nearestOrNull}, {@code where} and {@code @OrderBy} from the query's indexes.
 *
 * <p>A search lists its results when it begins. If the caller can change neither rows nor the values searched, they are
 * locations. Otherwise they are handles, and each is tested again when the iteration comes to it.
 */
final class QuerySearcher extends Searcher {
    private final MatchingTables matching;
    private final Indexes indexes;
    private final AccessScope scope;
    private final SearchTerms terms;
    private final boolean writes;
    private final boolean settled;
    private final SpatialSearch sphere = new SpatialSearch();
    private final IdList ids = new IdList();
    private final ResultStack results = new ResultStack();
    private final @Nullable KeyIndex[] byKey;
    private @Nullable CoordinateIndex byCoordinates;
    private @Nullable OrderIndex inOrder;
    private long lastCall;
    private long lastThread;

    QuerySearcher(QueryPlan<?> plan, List<Term> bound, AccessScope scope) {
        matching = plan.matching();
        indexes = plan.indexes();
        this.scope = scope;
        terms = new SearchTerms(plan.factory(), bound);
        writes = terms.areWrittenIn(scope);
        settled = !writes && !scope.entitiesMove();
        byKey = new KeyIndex[terms.keys.length];
    }

    @Override
    public void checkSphere(int dimensions, float radius) {
        if (dimensions != terms.dimensions || !(radius >= 0)) {
            throw terms.refuseSphere(dimensions, radius);
        }
    }

    @Override
    public int kindOf(@Nullable Class<?> component, Class<?> keyType) {
        return terms.keyOf(component, keyType);
    }

    @Override
    public long nearest(float x, float y, float z, float radius) {
        scope.enter();
        try {
            CoordinateIndex index = coordinateIndex();
            index.refresh(writes);
            sphere.around(x, y, z, radius);
            int id = index.points().nearest(sphere);
            return id == SpatialSearch.NONE ? 0 : index.handle(id);
        } finally {
            scope.exit();
        }
    }

    @Override
    public long[] find(int kind, long first, long second) {
        scope.enter();
        try {
            return kind == WITHIN ? within(first, second) : kind == IN_ORDER ? inOrder() : where(kind, first);
        } finally {
            scope.exit();
        }
    }

    private long[] within(long first, long second) {
        CoordinateIndex index = coordinateIndex();
        index.refresh(writes);
        aim(first, second);
        index.points().within(sphere, ids);
        return list(index);
    }

    private void aim(long first, long second) {
        sphere.around(
                Float.intBitsToFloat((int) (first >>> Integer.SIZE)),
                Float.intBitsToFloat((int) first),
                Float.intBitsToFloat((int) (second >>> Integer.SIZE)),
                Float.intBitsToFloat((int) second));
    }

    private long[] where(int number, long key) {
        KeyIndex index = keyIndex(number);
        index.refresh(writes);
        index.find(key, ids);
        return list(index);
    }

    private long[] inOrder() {
        if (inOrder == null) {
            inOrder = indexes.inOrder(matching.filter(), terms.sortedBy, Objects.requireNonNull(terms.order));
        }
        OrderIndex index = inOrder;
        index.refresh(writes);
        if (settled) {
            return index.locations();
        }
        ids.clear();
        for (int place = 0; place < index.size(); place++) {
            ids.add(index.id(place));
        }
        return list(index);
    }

    private CoordinateIndex coordinateIndex() {
        if (byCoordinates == null) {
            Term term = Objects.requireNonNull(terms.coordinates);
            byCoordinates = indexes.byCoordinates(
                    matching.filter(), term.columnSet(), term.access().component());
        }
        return byCoordinates;
    }

    private KeyIndex keyIndex(int number) {
        KeyIndex index = byKey[number];
        if (index == null) {
            Term term = terms.keys[number];
            index = indexes.byKey(
                    matching.filter(), term.columnSet(), term.access().component());
            byKey[number] = index;
        }
        return index;
    }

    /** Turns {@link #ids} into results. */
    private long[] list(RowIndex index) {
        reclaim();
        int count = ids.size();
        long[] found = results.push(count);
        int start = (int) found[START];
        for (int i = 0; i < count; i++) {
            found[start + i] = settled ? index.location(ids.get(i)) : index.handle(ids.get(i));
        }
        return found;
    }

    /** The host reads an array's header after it has let go of the lock, so its threads must not share an array. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    private void reclaim() {
        if (lastCall != scope.call()) {
            lastCall = scope.call();
            results.clear();
        }
        if (scope.isHost() && lastThread != Thread.currentThread().getId()) {
            lastThread = Thread.currentThread().getId();
            results.abandon();
        }
    }

    @Override
    public boolean isSettled(long stamp) {
        return settled && scope.isCurrent(stamp);
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public int seek(long begun, int kind, long first, long second, long[] found, int at, int end) {
        scope.enter(begun);
        try {
            if (kind == WITHIN) aim(first, second);
            int place = at;
            while (place < end && !wouldFind(kind, first, matching.locate(found[place]))) {
                place++;
            }
            return place;
        } finally {
            scope.exit();
        }
    }

    private boolean wouldFind(int kind, long key, int location) {
        if (location < 0 || kind == IN_ORDER) {
            return location >= 0;
        }
        return kind == WITHIN
                ? coordinateIndex().isIn(sphere, location)
                : keyIndex(kind).has(key, location);
    }

    @Override
    public void release(long begun, long[] found, int start, int end) {
        scope.enter(begun);
        ResultStack.release(found, start, end);
        scope.exit();
    }
}
