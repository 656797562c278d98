package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.index.CoordinateIndex;
import dev.mecs.runtime.internal.index.Indexes;
import dev.mecs.runtime.internal.index.KeyIndex;
import dev.mecs.runtime.internal.index.OrderIndex;
import dev.mecs.runtime.internal.index.ResultStack;
import dev.mecs.runtime.internal.index.RowIndex;
import dev.mecs.runtime.internal.index.SortKey;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.sorting.PairList;
import dev.mecs.runtime.internal.spatial.SpatialSearch;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Searcher;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code within}, {@code nearestOrNull}, {@code where} and {@code @OrderBy} from the query's indexes.
 *
 * <p>A search lists its results when it begins. If the caller can change neither rows nor the values searched, they are
 * locations. Otherwise they are handles, and each is tested again when the iteration comes to it.
 *
 * <p>{@link #find} and {@link #seek} each have over 325 bytes, so the JIT never inlines them. They would make an
 * iterator's methods too large to inline in turn, and each search would then allocate its iterator and its results.
 */
final class QuerySearcher extends Searcher {
    private static final int NEAREST = IN_ORDER - 1;

    private final MatchingTables matching;
    private final Indexes indexes;
    private final AccessScope scope;
    private final Store store;
    private final SearchTerms terms;
    private final SpatialSearch sphere = new SpatialSearch();
    private final ResultStack results = new ResultStack();

    // The locations that a key has, or the ids that any other search has found.
    private final IdList listed = new IdList();
    private final PairList sorter = new PairList();
    private final @Nullable SortKey sortKey;

    // By the kind of search, from the lowest.
    private final @Nullable RowIndex[] byKind;

    // These are known by the first search, when all the method's parameters have been made.
    private boolean writes;
    private boolean settled;

    // Where results are settled, an index needs to catch up only once in a run of the method.
    private @Nullable RowIndex refreshed;
    private long refreshedAt;

    private long lastCall;
    private long lastThread;

    QuerySearcher(QueryPlan<?> plan, List<Term> bound, AccessScope scope) {
        matching = plan.matching();
        indexes = plan.indexes();
        this.scope = scope;
        store = scope.store();
        terms = new SearchTerms(plan.factory(), bound);
        sortKey = terms.order == null ? null : new SortKey(terms.sortedBy, terms.order);
        byKind = new RowIndex[terms.keys.length - NEAREST];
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
    public long nearest(long first, long second) {
        long[] found = find(NEAREST, first, second);
        int start = (int) found[START];
        long entity = found[start];
        release(scope.stamp(), found, start, start + 1);
        return entity;
    }

    @Override
    public long[] find(int kind, long first, long second) {
        scope.enter();
        try {
            RowIndex index = indexFor(kind);
            if (!settled || index != refreshed || refreshedAt != scope.stamp()) {
                index.refresh(writes);
                refreshed = index;
                refreshedAt = scope.stamp();
            }
            if (index instanceof CoordinateIndex places) {
                sphere.around(high(first), low(first), high(second), low(second));
                if (kind == NEAREST) return only(index, places.points().nearest(sphere));
                places.points().within(sphere, listed);
            } else if (index instanceof KeyIndex keys) {
                keys.find(first, listed);
            } else if (index instanceof OrderIndex order) {
                if (settled) return order.locations();
                order.listIds(listed);
            }
            sortListed(index);
            int count = listed.size();
            long[] found = push(count);
            int start = (int) found[START];
            if (index instanceof KeyIndex) {
                for (int i = 0; i < count; i++) {
                    found[start + i] = settled ? listed.get(i) : entityAt(listed.get(i));
                }
            } else {
                for (int i = 0; i < count; i++) {
                    found[start + i] = settled ? index.location(listed.get(i)) : index.handle(listed.get(i));
                }
            }
            return found;
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("an index of " + matching.count() + " entities", full);
        } finally {
            scope.exit();
        }
    }

    /** Puts what a search by place or by key has found into the order of the query's {@code @OrderBy}. */
    private void sortListed(RowIndex index) {
        if (sortKey == null || index instanceof OrderIndex) {
            return;
        }
        sorter.clear();
        for (int i = 0; i < listed.size(); i++) {
            int location = index instanceof KeyIndex ? listed.get(i) : index.location(listed.get(i));
            int entityIndex = (int) entityAt(location);
            sorter.add(sortKey.of(location, entityIndex), entityIndex, listed.get(i));
        }
        sorter.sort();
        listed.clear();
        for (int place = 0; place < sorter.size(); place++) {
            listed.add(sorter.id(place));
        }
    }

    /** Sets a sphere from the two arguments of a search. */
    static void aim(SpatialSearch sphere, long first, long second) {
        sphere.around(high(first), low(first), high(second), low(second));
    }

    private static float high(long pair) {
        return Float.intBitsToFloat((int) (pair >>> Integer.SIZE));
    }

    private static float low(long pair) {
        return Float.intBitsToFloat((int) pair);
    }

    private long entityAt(int location) {
        return store.entityAt(store.pageOf(location), Page.rowOf(location));
    }

    private long[] only(RowIndex index, int id) {
        long[] found = push(1);
        found[(int) found[START]] = id == SpatialSearch.NONE ? 0 : index.handle(id);
        return found;
    }

    private RowIndex indexFor(int kind) {
        RowIndex index = byKind[kind - NEAREST];
        if (index == null) {
            writes = terms.areWrittenIn(scope);
            settled = !writes && !scope.entitiesMove();
            index = open(kind);
            byKind[kind - NEAREST] = index;
        }
        return index;
    }

    private RowIndex open(int kind) {
        if (kind == IN_ORDER) {
            return indexes.inOrder(matching.filter(), terms.sortedBy, Objects.requireNonNull(terms.order));
        }
        Term term = kind >= 0 ? terms.keys[kind] : Objects.requireNonNull(terms.coordinates);
        return kind >= 0
                ? indexes.byKey(
                        matching.filter(), term.columnSet(), term.access().component())
                : indexes.byCoordinates(
                        matching.filter(), term.columnSet(), term.access().component());
    }

    private long[] push(int count) {
        if (lastCall != scope.call()) {
            lastCall = scope.call();
            results.clear();
        }
        // The host reads an array's header after it has let go of the lock, so its threads must not share one.
        if (scope.isHost() && lastThread != threadId()) {
            lastThread = threadId();
            results.abandon();
        }
        return results.push(count);
    }

    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    private static long threadId() {
        return Thread.currentThread().getId();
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
    public long seek(long begun, int kind, long first, long second, long[] found, int at, int end) {
        scope.enter(begun);
        try {
            if (at < end && !writes && scope.isCurrent(begun)) {
                // Nothing has changed since the search.
                return (long) store.entities().locate(found[at]) << Integer.SIZE | at;
            }
            RowIndex index = indexFor(kind);
            if (index instanceof CoordinateIndex places) {
                sphere.around(high(first), low(first), high(second), low(second));
                for (int place = at; place < end; place++) {
                    int location = matching.locate(found[place]);
                    if (location >= 0 && places.isIn(sphere, location)) return (long) location << Integer.SIZE | place;
                }
            } else if (index instanceof KeyIndex keys) {
                for (int place = at; place < end; place++) {
                    int location = matching.locate(found[place]);
                    if (location >= 0 && keys.has(first, location)) return (long) location << Integer.SIZE | place;
                }
            } else {
                for (int place = at; place < end; place++) {
                    int location = matching.locate(found[place]);
                    if (location >= 0) return (long) location << Integer.SIZE | place;
                }
            }
            return end;
        } finally {
            scope.exit();
        }
    }

    @Override
    public void release(long begun, long[] found, int start, int end) {
        if (!scope.isHost()) {
            scope.checkRunning(begun);
        } else if (lastThread != threadId()) {
            // Another thread may be filling that array, and it is not worth the lock.
            return;
        }
        ResultStack.release(found, start, end);
    }
}
