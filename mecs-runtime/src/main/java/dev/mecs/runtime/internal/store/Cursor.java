package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Values;

/**
 * The cells of one component of a {@link Subject}, in place. It keeps no address: each access looks the entity up, so
 * it follows moves and can never reach a row that is gone.
 */
final class Cursor implements Cells {
    private final Subject subject;
    private final Scope scope;
    private final Store store;
    private final EntityIndex entities;
    private final Parameter.Access access;
    private final int layer;
    private final boolean own;

    Cursor(Subject subject, Scope scope, Term term) {
        this.subject = subject;
        this.scope = scope;
        this.store = scope.store();
        this.entities = store.entities();
        this.access = term.access();
        this.layer = term.layer().id();
        this.own = access.own();
    }

    boolean isPresent() {
        int location = locate();
        return location >= 0 && store.pageOf(location).segment(layer) != null;
    }

    @Override
    public long get(Column column, int element) {
        return scope.isRunning(subject.call()) ? read(column, element) : readGuarded(column, element);
    }

    private long readGuarded(Column column, int element) {
        scope.enter(subject.call());
        try {
            return read(column, element);
        } finally {
            scope.exit();
        }
    }

    private long read(Column column, int element) {
        int location = locateAlive();
        Page page = store.pageOf(location);
        return page.get(segment(page), Page.rowOf(location), column, element);
    }

    @Override
    public void put(Column column, int element, long bits) {
        if (!access.writes() || !scope.isRunning(subject.call())) {
            throw refusedWrite();
        }
        int location = locateAlive();
        Page page = store.pageOf(location);
        page.put(segment(page), Page.rowOf(location), column, element, bits);
    }

    private int locate() {
        if (own) {
            return entities.locate(subject.handle());
        }
        return access.fromParent() ? entities.locate(store.parentOf(subject.handle())) : Store.SINGLETONS;
    }

    private int locateAlive() {
        int location = locate();
        if (location < 0) {
            throw gone();
        }
        return location;
    }

    private Segment segment(Page page) {
        Segment segment = page.segment(layer);
        if (segment == null) {
            throw gone();
        }
        return segment;
    }

    private IllegalStateException gone() {
        Entity entity = Entity.fromBits(subject.handle());
        String name = access.component().name();
        String what = entities.locate(subject.handle()) < 0
                ? " has been destroyed"
                : access.fromParent() ? " no longer has a parent with " + name : " no longer has " + name;
        return new IllegalStateException(entity + what + ", but " + scope.method() + " used its " + name
                + " accessor. Read what you need before destroying or removing it.");
    }

    private IllegalStateException refusedWrite() {
        String name = access.component().name();
        return access.writes()
                ? Values.kept(scope.method())
                : new IllegalStateException(scope.method() + " cast a " + name + "Reader to a writer. Declare a " + name
                        + "Writer instead.");
    }
}
