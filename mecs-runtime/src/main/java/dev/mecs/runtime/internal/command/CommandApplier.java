package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.Archetype;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Relations;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableEdge;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import org.jspecify.annotations.Nullable;

/**
 * Applies commands to a store: spawn, set, remove and destroy, with their effects on relations, observers and timers.
 * Queued commands and the edits of an {@code EntityLibrary} both come here, as frames.
 *
 * <p>Each operation makes its checks and takes its off-heap memory before it changes anything. Only a full log in an
 * {@link ObserverTracker}, or a full heap, can stop one halfway.
 */
public final class CommandApplier implements ComponentTimers.Remover {
    private static final int WORTH_A_RUN = 4;

    private final Store store;
    private final Relations relations;
    private final ComponentTimers timers;
    private final ComponentListeners listeners;
    private final ColumnSet[] values;
    private final int[] types;
    private final boolean[] followed;
    private final SpawnBatch batch;
    private final boolean hasToggled;
    private final Origins origins;

    // These are made on first use, since many games need none of them to start.
    private @Nullable TreeSpawner trees;
    private @Nullable CommandRuns runs;
    private @Nullable DestroyCascade cascade;
    private @Nullable SpaceCheck space;

    CommandApplier(Store store, ComponentTimers timers, ComponentListeners listeners, Origins origins) {
        this.origins = origins;
        this.store = store;
        this.timers = timers;
        this.listeners = listeners;
        relations = store.relations();
        types = new int[store.typeRegistry().size()];
        followed = listeners.followed;
        values = new ColumnSet[types.length];
        for (int type = 0; type < types.length; type++) {
            values[type] = store.columnSets().values(type);
        }
        batch = new SpawnBatch(values);
        hasToggled = store.columnSets().toggled().length > 0;
    }

    TreeSpawner trees() {
        if (trees == null) trees = new TreeSpawner(store, this, batch, space());
        return trees;
    }

    private SpaceCheck space() {
        if (space == null) space = new SpaceCheck(store);
        return space;
    }

    /** Removes the components whose timers have run out. */
    public void expire() {
        timers.expire(this);
    }

    @Override
    public void expire(long entity, int type) {
        listeners.expiring(entity, type);
        remove(entity, type);
    }

    /**
     * Applies a command and those of the same kind and type after it, and leaves {@code command} on the last frame that
     * it used. Returns how many were dropped.
     */
    public int apply(FrameRef command) {
        return switch (command.kind()) {
            case SPAWN -> (command.children() == 0 ? spawnRun(command) : trees().apply(command)) ? 0 : 1;
            case SET, SET_FOR, REMOVE, DESTROY -> applyLike(command);
            case COMPONENT -> {
                replace(0, Store.SINGLETONS, command);
                yield 0;
            }
            case MESSAGE, MESSAGE_SEEN, MESSAGE_ABOUT, ORIGIN, DELAY, ADDED, CHANGED, REMOVED ->
                throw new IllegalArgumentException(command.kind() + " is no command.");
        };
    }

    /** Commands with the same header are evenly spaced. They go as runs where they can, and otherwise one by one. */
    private int applyLike(FrameRef command) {
        if (runs == null) runs = new CommandRuns(store, listeners);
        int dropped = 0;
        int alone = 0;
        for (int left = command.runLength(Page.ROWS); ; command.skipInRun(1)) {
            int taken = left < WORTH_A_RUN || alone > 0 ? 0 : runs.take(command, left);
            // Where runs are short, trying for one costs more than it saves.
            alone = alone > 0 ? alone - 1 : taken < WORTH_A_RUN ? WORTH_A_RUN : 0;
            if (taken == 0 && !applyOne(command)) dropped++;
            if (taken > 1) command.skipInRun(taken - 1);
            left -= Math.max(1, taken);
            if (left == 0) return dropped;
        }
    }

    private boolean applyOne(FrameRef command) {
        FrameKind kind = command.kind();
        if (kind == FrameKind.DESTROY) return destroy(command.operand());
        if (kind == FrameKind.REMOVE) return remove(command.operand(), command.type());
        boolean done = set(command);
        if (done && kind == FrameKind.SET_FOR) {
            setDeadline(command.operand(), command.type(), timers.deadlineAfter(command.ticks()));
        }
        return done;
    }

    /** Sets the deadline of a component that a live entity has, or with 0 stops its timer. */
    public void setDeadline(long entity, int type, long deadline) {
        if (deadline == 0) {
            timers.cancel(entity, type);
        } else {
            timers.start(entity, type, deadline);
            if (!followed[type]) listeners.refresh();
        }
    }

    private void setToggled(long entity, int location, ColumnSet component, byte[] frames, int record) {
        if (component.isAt(location)) {
            replace(entity, location, component, frames, record);
        } else {
            if (!component.isIn(location >>> Page.SHIFT)) {
                store.reserveToggled(store.pageOf(location), component.type());
            }
            store.rows().toggle(location, component, true);
            attach(entity, location, component, frames, record);
        }
    }

    private void removeToggled(long entity, int location, ColumnSet component) {
        if (component.isAt(location)) {
            if (followed[component.type()]) {
                listeners.removing(entity, store.pageOf(location), Page.rowOf(location), component.type());
            }
            store.rows().toggle(location, component, false);
        }
    }

    private boolean spawnRun(FrameRef first) {
        boolean allowed = read(first) == null;
        // A spawn with a link may be refused, so it goes alone. So does one with an origin of its own.
        int run = hasLinks() || origins.isOpen() ? 1 : batch.runLength();
        if (allowed) {
            spawn(run, batch.length());
        }
        first.at(first.buffer(), batch.lastFrame(run));
        return allowed;
    }

    /** Reads a spawn for the calls below. Returns the first of its components that refers to a dead entity, if any. */
    @Nullable
    FrameRef read(FrameRef spawn) {
        batch.moveTo(spawn);
        for (int i = 0; i < batch.count(); i++) {
            if (followed[batch.types()[i]] && relations.deadTarget(batch.component(i)) != 0) {
                return batch.component(i);
            }
        }
        return null;
    }

    private boolean hasLinks() {
        for (int i = 0; i < batch.count(); i++) {
            if (relations.of(batch.types()[i]).length > 0) return true;
        }
        return false;
    }

    /** Makes one entity, with no links and no children, and gives its handle. */
    public long spawnOne(FrameRef spawn) {
        batch.moveTo(spawn);
        Table table = spawn(1, 0);
        return store.entityAt(table, table.size() - 1);
    }

    /** Makes room in the index for that many of the spawn that was read, or refuses. */
    void reserve(int count) {
        store.reserveEntities(batch.tableTypes(), batch.tableTypeCount(), count);
        if (batch.tableTypeCount() < batch.count()) space().forSpawn(batch, count);
    }

    /**
     * Makes entities from the spawn that was read and those {@code stride} apart after it. With a stride of 0 they are
     * all alike. They are the last rows of the table that it gives.
     */
    Table spawn(int count, int stride) {
        // The table comes last, since a refusal must not leave a new one behind.
        reserve(count);
        Table table = store.reserveInTable(batch.tableTypes(), batch.tableTypeCount(), count);
        int first = store.rows().create(table, count);
        int done = 0;
        while (done < count) {
            Page page = table.page((first + done) >>> Page.SHIFT);
            int row = Page.rowOf(first + done);
            int rows = Math.min(count - done, Page.ROWS - row);
            for (int part = 0; batch.tableTypeCount() < batch.count() && part < batch.count(); part++) {
                ColumnSet component = values[batch.types()[part]];
                if (component.isToggled()) store.forceToggled(page, component.type());
                for (int i = 0; component.isToggled() && i < rows; i++) {
                    store.rows().toggle(page.location(row + i), component, true);
                }
            }
            batch.copyTo(page, row, rows, done, stride);
            for (int part = 0; part < batch.count(); part++) {
                int type = batch.types()[part];
                for (int i = 0; followed[type] && i < rows; i++) {
                    listeners.added(store.entityAt(page, row + i), page, row + i, type);
                }
            }
            done += rows;
        }
        for (int i = 0; origins.isOpen() && i < count; i++) origins.spawned(store.entityAt(table, first + i));
        return table;
    }

    /**
     * Gives a simulation's entity, in a view, just the replicated components of a spawn, with no timers. Its view
     * components stay. If it is not alive, its slot must be empty. It gives the location.
     */
    public int mirror(long entity, FrameRef spawn) {
        batch.moveTo(spawn);
        int count = batch.tableTypeCount();
        System.arraycopy(batch.tableTypes(), 0, types, 0, count);
        int location = store.entities().locate(entity);
        Table before = location < 0 ? null : store.pageOf(location).table();
        if (before == null) {
            location = store.rows().mirror(store.reserveInTable(types, count, 1), entity);
        } else {
            location = reshape(entity, location, count);
            for (int type : store.columnSets().toggled()) {
                if (store.typeRegistry().isMirrored(type) && !batch.has(type)) remove(entity, type);
            }
        }
        for (int i = 0; i < batch.count(); i++) {
            FrameRef value = batch.component(i);
            ColumnSet component = values[value.type()];
            if (component.isToggled()) {
                setToggled(entity, location, component, value.buffer().array(), value.recordStart());
            } else if (before != null && before.has(value.type())) {
                replace(entity, location, value);
            } else {
                attach(entity, location, component, value.buffer().array(), value.recordStart());
            }
        }
        return location;
    }

    /** Moves an entity to the table of the first {@code replicated} types and its own view components. */
    private int reshape(long entity, int location, int replicated) {
        Page page = store.pageOf(location);
        int count = replicated;
        for (int type : page.table().types()) {
            if (!store.typeRegistry().isMirrored(type)) types[count++] = type;
        }
        if (hasToggled) {
            Archetype shape = store.peekArchetype(types, count);
            if (shape.number() != page.table().number()) space().forMove(page, Page.rowOf(location), shape);
        }
        Table target = store.reserveInTable(types, count, 1);
        for (int type : page.table().types()) {
            if (!target.has(type)) listeners.removing(entity, page, Page.rowOf(location), type);
        }
        return target == page.table()
                ? location
                : store.rows().move(page, Page.rowOf(location), page.table().edgeTo(target));
    }

    private boolean set(FrameRef value) {
        long entity = value.operand();
        int location = store.entities().locate(entity);
        if (location < 0 || (followed[value.type()] && isRefused(entity, value))) {
            return false;
        }
        ColumnSet component = values[value.type()];
        if (component.isToggled()) {
            setToggled(entity, location, component, value.buffer().array(), value.recordStart());
        } else if (component.isAt(location)) {
            replace(entity, location, value);
        } else {
            Page page = store.pageOf(location);
            int moved =
                    store.rows().move(page, Page.rowOf(location), edgeFor(page, Page.rowOf(location), value.type()));
            attach(entity, moved, component, value.buffer().array(), value.recordStart());
        }
        return true;
    }

    private boolean isRefused(long entity, FrameRef value) {
        return relations.deadTarget(value) != 0 || relations.closesCycle(entity, value);
    }

    boolean remove(long entity, int type) {
        int location = store.entities().locate(entity);
        if (location < 0) {
            return false;
        }
        ColumnSet component = values[type];
        if (component.isToggled()) {
            removeToggled(entity, location, component);
        } else if (component.isAt(location)) {
            Page page = store.pageOf(location);
            TableEdge edge = edgeFor(page, Page.rowOf(location), type);
            listeners.removing(entity, page, Page.rowOf(location), type);
            store.rows().move(page, Page.rowOf(location), edge);
        }
        return true;
    }

    /** Destroys the entity, and then deals with its holders. */
    public boolean destroy(long entity) {
        return destroy(entity, RemovalCause.DESTROYED);
    }

    /** Destroys the entity, and gives a view's observers that cause for it and for all that is destroyed with it. */
    public boolean destroy(long entity, RemovalCause cause) {
        int location = store.entities().locate(entity);
        if (location < 0) {
            return false;
        }
        delete(entity, location, cause);
        if (relations.hasHolders(store.entities().slotOf(entity))) {
            if (cascade == null) cascade = new DestroyCascade(store, this);
            cascade.from(entity, cause);
        }
        return true;
    }

    /** Deletes a live entity, and leaves its holders as they are. */
    public void delete(long entity, int location, RemovalCause cause) {
        Page page = store.pageOf(location);
        listeners.deleting(entity, page, Page.rowOf(location), cause);
        store.rows().delete(page, Page.rowOf(location));
    }

    /** The edge along which a row gains or loses this type. There is then room for the move. */
    private TableEdge edgeFor(Page page, int row, int type) {
        Table table = page.table();
        TableEdge known = table.edgeFor(type);
        if (known == null) {
            return table.edgeTo(neighbour(page, row, type));
        }
        if (hasToggled) {
            space().forMove(page, row, store.archetypes().get(known.target().number()));
        }
        store.reserve(known.target(), 1);
        return known;
    }

    private Table neighbour(Page page, int row, int difference) {
        int count = 0;
        for (int type : page.table().types()) {
            if (type != difference) types[count++] = type;
        }
        if (!page.table().has(difference)) types[count++] = difference;
        if (hasToggled) space().forMove(page, row, store.peekArchetype(types, count));
        return store.reserveInTable(types, count, 1);
    }

    private void replace(long entity, int location, FrameRef value) {
        replace(entity, location, values[value.type()], value.buffer().array(), value.recordStart());
    }

    /** Gives a component that the entity has another value, and stops its timer. */
    private void replace(long entity, int location, ColumnSet component, byte[] frames, int record) {
        int type = component.type();
        if (followed[type]) relations.update(type, store.pageOf(location), Page.rowOf(location), false);
        if (component.replace(location, frames, record)) {
            store.pageOf(location).markChanged(type, Page.rowOf(location));
            store.noteEdit();
        }
        if (followed[type]) {
            relations.update(type, store.pageOf(location), Page.rowOf(location), true);
            timers.cancel(entity, type);
        }
    }

    private void attach(long entity, int location, ColumnSet component, byte[] frames, int record) {
        component.initialise(location, frames, record);
        if (followed[component.type()]) {
            listeners.added(entity, store.pageOf(location), Page.rowOf(location), component.type());
        }
    }
}
