package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.internal.codec.Catalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A query as one scope sees it. Results and iterations stay valid for a whole call, so they come from pools that start
 * over with each call. The pools stop growing at about twice the number of entities; past that they make garbage.
 */
public final class BoundQuery<Q> implements EntityQuery<Q> {
    private static final int SPARE_POOL_SIZE = 1024;

    private final QueryPlan<Q> plan;
    private final List<Term> terms;
    private final Scope scope;
    private final Store store;
    private final boolean pooled;
    private final List<Iteration> iterations = new ArrayList<>();
    private Subject[] subjects = new Subject[0];
    private Object[] views = new Object[0];
    private int resultsMade;
    private int resultsTaken;
    private int iterationsTaken;
    private long poolCall;
    // Where entities can move, iterations walk a list of handles, shared until something has moved.
    private LongList handles = new LongList();
    private long handlesVersion = -1;
    private long handlesCall = -1;

    public BoundQuery(QueryPlan<Q> plan, List<Term> terms, Scope scope) {
        this.plan = plan;
        this.terms = terms;
        this.scope = scope;
        this.store = scope.store();
        this.pooled = !scope.isHost() && !scope.strict();
    }

    @Override
    public int count() {
        scope.enter();
        int count = 0;
        for (int i = 0; i < plan.tables().size(); i++) {
            count += plan.tables().get(i).size();
        }
        scope.exit();
        return count;
    }

    @Override
    public @Nullable Q findOrNull(Entity entity) {
        long handle = Catalog.bitsOf(entity);
        return scope.isRunning() ? find(handle) : findGuarded(handle);
    }

    private @Nullable Q findGuarded(long handle) {
        scope.enter();
        try {
            return find(handle);
        } finally {
            scope.exit();
        }
    }

    @SuppressWarnings("unchecked") // Only results of this query are pooled.
    private @Nullable Q find(long handle) {
        int location = store.entities().locate(handle);
        if (location < 0) {
            return null;
        }
        Page page = store.pageOf(location);
        if (!plan.matches(page.table())) {
            return null;
        }
        rewindPools();
        int taken = resultsTaken;
        if (taken == resultsMade) {
            return addResult(handle);
        }
        subjects[taken].moveTo(handle, page, location);
        resultsTaken = taken + 1;
        return (Q) views[taken];
    }

    @Override
    public Iterator<Q> iterator() {
        scope.enter();
        try {
            rewindPools();
            if (scope.entitiesMove()) {
                listHandles();
            }
            Iteration iteration =
                    iterationsTaken < iterations.size() ? iterations.get(iterationsTaken++) : addIteration();
            iteration.start();
            return iteration;
        } finally {
            scope.exit();
        }
    }

    private boolean matches(long handle) {
        int location = store.entities().locate(handle);
        return location >= 0 && plan.matches(store.pageOf(location).table());
    }

    private void rewindPools() {
        if (poolCall != scope.call()) {
            poolCall = scope.call();
            resultsTaken = 0;
            iterationsTaken = 0;
        }
    }

    private boolean hasRoom(int poolSize) {
        return pooled && poolSize < SPARE_POOL_SIZE + 2L * store.entities().size();
    }

    private Q addResult(long handle) {
        Subject subject = new Subject(scope, terms);
        Q view = plan.factory().result(subject);
        subject.moveTo(handle);
        if (hasRoom(resultsMade)) {
            if (resultsMade == views.length) {
                subjects = Arrays.copyOf(subjects, resultsMade * 2 + 2);
                views = Arrays.copyOf(views, subjects.length);
            }
            subjects[resultsMade] = subject;
            views[resultsMade] = view;
            resultsTaken = ++resultsMade;
        }
        return view;
    }

    private Iteration addIteration() {
        Iteration iteration = new Iteration();
        if (hasRoom(iterations.size())) {
            iterations.add(iteration);
            iterationsTaken++;
        }
        return iteration;
    }

    private void listHandles() {
        if (handlesVersion != store.structureVersion()) {
            if (handlesCall == scope.call()) {
                // An iteration may still be walking the old list. Leave both to the garbage collector.
                handles = new LongList();
                iterations.clear();
                iterationsTaken = 0;
            }
            handles.clear();
            for (int i = 0; i < plan.tables().size(); i++) {
                Table table = plan.tables().get(i);
                for (int row = 0; row < table.size(); row++) {
                    handles.add(store.entityAt(table, row));
                }
            }
            handlesVersion = store.structureVersion();
        }
        handlesCall = scope.call();
    }

    private final class Iteration implements Iterator<Q> {
        private Subject subject;
        private Q view;
        private LongList listed = handles;
        private long call;
        private int table;
        private int next;

        // Up to this row of the table, a step changes nothing but the subject's row.
        private int plainUntil;

        Iteration() {
            subject = new Subject(scope, terms);
            view = plan.factory().result(subject);
        }

        void start() {
            if (listed != handles) {
                listed = handles;
            }
            call = scope.call();
            table = 0;
            next = 0;
            plainUntil = 0;
        }

        private boolean isPlainStep() {
            return next < plainUntil && subject.scope.isRunning(call);
        }

        @Override
        public boolean hasNext() {
            return isPlainStep() || hasNextBySeeking();
        }

        @Override
        public Q next() {
            if (isPlainStep()) {
                subject.stepTo(next++);
            } else {
                nextBySeeking();
            }
            return view;
        }

        private boolean hasNextBySeeking() {
            scope.enter(call);
            boolean found = seek();
            scope.exit();
            return found;
        }

        private void nextBySeeking() {
            scope.enter(call);
            try {
                if (!seek()) {
                    throw new NoSuchElementException("No more entities match "
                            + plan.factory().type().getSimpleName() + ". Ask hasNext() first.");
                }
                if (scope.strict()) {
                    subject.expire();
                    subject = new Subject(scope, terms);
                    view = plan.factory().result(subject);
                }
                if (scope.entitiesMove()) {
                    subject.moveTo(listed.get(next));
                } else {
                    Table current = plan.tables().get(table);
                    subject.moveTo(store.entityAt(current, next));
                    plainUntil = scope.strict() ? 0 : Math.min(current.size(), (next | (Page.ROWS - 1)) + 1);
                }
                next++;
            } finally {
                scope.exit();
            }
        }

        private boolean seek() {
            if (scope.entitiesMove()) {
                while (next < listed.size() && !matches(listed.get(next))) {
                    next++;
                }
                return next < listed.size();
            }
            List<Table> tables = plan.tables();
            while (table < tables.size() && next >= tables.get(table).size()) {
                table++;
                next = 0;
                plainUntil = 0;
            }
            return table < tables.size();
        }
    }
}
