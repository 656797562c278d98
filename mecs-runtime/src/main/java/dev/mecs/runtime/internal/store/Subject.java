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
    private final List<Term> terms;
    // Set if the one term is the entity's own component, as is usual. A lookup is quicker for not walking the rest.
    private final @Nullable Cursor only;
    private final Cursor[] byPosition;
    private long entity;
    private long call = EXPIRED;

    public Subject(Scope scope, List<Term> terms) {
        this.scope = scope;
        this.terms = terms;
        byPosition =
                new Cursor[terms.isEmpty() ? 0 : terms.get(terms.size() - 1).position() + 1];
        for (Term term : terms) {
            byPosition[term.position()] = new Cursor(this, scope, term);
        }
        only = terms.size() == 1 && terms.get(0).access().own()
                ? byPosition[terms.get(0).position()]
                : null;
    }

    /** Shows an entity, which may be dead, until the scope's present call ends. */
    public void moveTo(long handle) {
        int location = scope.store().entities().locate(handle);
        moveTo(handle, location < 0 ? null : scope.store().pageOf(location), location);
    }

    void moveTo(long handle, @Nullable Page page, int location) {
        entity = handle;
        call = scope.call();
        if (only != null && page != null) {
            only.moveTo(page, location);
            return;
        }
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            if (page != null && term.access().own()) {
                byPosition[term.position()].moveTo(page, location);
            } else {
                byPosition[term.position()].forget();
            }
        }
    }

    void expire() {
        moveTo(entity, null, EntityIndex.DEAD);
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
        return type.cast(byPosition[position].accessor());
    }

    @Override
    public <T> @Nullable T find(int position, Class<T> type) {
        return byPosition[position].isPresent() ? get(position, type) : null;
    }

    @Override
    public Entity entity() {
        if (!scope.isHost() && !scope.isRunning(call)) {
            throw Values.kept(scope.method());
        }
        return Entity.fromBits(entity);
    }
}
