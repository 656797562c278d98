package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.Arguments;
import dev.mecs.runtime.spi.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entity that a call or a query's result is about, with an accessor for each term. It is reused, by moving it. */
public final class Subject extends Place implements Arguments {
    private static final long EXPIRED = -1;

    private final Cursor[] byPosition;
    private final @Nullable Place parent;
    private final @Nullable Place singletons;
    private long entity;
    private long call = EXPIRED;

    // After a step the handle is read from the row, and only if someone asks for it.
    private boolean stepped;

    public Subject(Scope scope, List<Term> terms) {
        super(scope);
        byPosition =
                new Cursor[terms.isEmpty() ? 0 : terms.get(terms.size() - 1).position() + 1];
        Place ofParent = null;
        Place ofSingletons = null;
        for (Term term : terms) {
            Place place = this;
            if (term.access().component().singleton()) {
                ofSingletons = ofSingletons == null ? new Place(scope) : ofSingletons;
                place = ofSingletons;
            } else if (term.access().fromParent()) {
                ofParent = ofParent == null ? new Place(scope) : ofParent;
                place = ofParent;
            }
            byPosition[term.position()] = new Cursor(this, place, term);
            place.add(byPosition[term.position()]);
        }
        parent = ofParent;
        singletons = ofSingletons;
    }

    /** Shows an entity, which may be dead, until the scope's present call ends. */
    public void moveTo(long handle) {
        int location = scope.store().entities().locate(handle);
        if (location < 0) {
            show(handle);
            forget();
        } else {
            moveTo(handle, scope.store().pageOf(location), location);
        }
    }

    void moveTo(long handle, Page page, int location) {
        show(handle);
        place(page, location);
    }

    private void show(long handle) {
        entity = handle;
        stepped = false;
        call = scope.call();
        forgetParent();
        if (singletons != null) {
            singletons.place(scope.store().pageOf(Store.SINGLETONS), Store.SINGLETONS);
        }
    }

    /** Shows another row of the same page, in the same call, of a scope in which entities do not move. */
    void stepTo(int tableRow) {
        tableRow(tableRow);
        stepped = true;
        forgetParent();
    }

    private void forgetParent() {
        if (parent != null) {
            parent.forget();
        }
    }

    void expire() {
        for (Cursor cursor : byPosition) {
            if (cursor != null) cursor.forget();
        }
        call = EXPIRED;
    }

    /** The caller has checked that the call is running. */
    long handle() {
        return stepped ? scope.store().entities().handle(entitySlot()) : entity;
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
        return Entity.fromBits(handle());
    }
}
