package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.Arguments;
import dev.mecs.runtime.spi.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entity that a call or a query's result is about, with an accessor for each term. It is reused, by moving it. */
public final class Subject implements Arguments {
    private static final long EXPIRED = -1;

    private final Scope scope;
    private final Cursor[] cursors;
    private final Object[] accessors;
    private long entity;
    private long call = EXPIRED;

    public Subject(Scope scope, List<Term> terms) {
        this.scope = scope;
        int length = terms.isEmpty() ? 0 : terms.get(terms.size() - 1).position() + 1;
        cursors = new Cursor[length];
        accessors = new Object[length];
        for (Term term : terms) {
            Cursor cursor = new Cursor(this, scope, term);
            cursors[term.position()] = cursor;
            accessors[term.position()] = term.access().component().accessor(cursor);
        }
    }

    /** Shows this entity until the scope's present call ends. */
    public void moveTo(long handle) {
        entity = handle;
        call = scope.call();
    }

    void expire() {
        call = EXPIRED;
    }

    long handle() {
        return entity;
    }

    long call() {
        return call;
    }

    @Override
    public <T> T get(int position, Class<T> type) {
        return type.cast(accessors[position]);
    }

    @Override
    public <T> @Nullable T find(int position, Class<T> type) {
        scope.enter(call);
        try {
            return cursors[position].isPresent() ? get(position, type) : null;
        } finally {
            scope.exit();
        }
    }

    @Override
    public Entity entity() {
        if (!scope.isHost() && !scope.isRunning(call)) {
            throw Values.kept(scope.method());
        }
        return Entity.fromBits(entity);
    }
}
