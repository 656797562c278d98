package dev.mecs.runtime.internal.store;

import dev.mecs.annotations.OnDestroy;
import dev.mecs.runtime.internal.codec.Packet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies command frames to a store, whether they were queued or come from an {@code EntityLibrary}. Each operation
 * makes its checks and takes its memory before it changes anything.
 */
public final class Editor {
    private final Store store;
    private final Relations relations;
    private final @Nullable Differences[] observed;
    private final int[] types;
    private final Packet component = new Packet();
    private final LongList doomed = new LongList();
    private final LongList holders = new LongList();

    public Editor(Store store, List<Differences> differences) {
        this.store = store;
        relations = new Relations(store);
        types = new int[store.catalog().size()];
        observed = new Differences[types.length];
        for (Differences ofType : differences) {
            observed[ofType.type()] = ofType;
        }
    }

    Relations relations() {
        return relations;
    }

    /**
     * Applies a queued command, and leaves the packet on its last frame.
     *
     * @return false if it was dropped
     */
    public boolean apply(Packet command) {
        return switch (command.kind()) {
            case SPAWN -> {
                boolean allowed = firstWithDeadLink(command) == null;
                if (allowed) {
                    spawn(command, tableWithRoom(command, 1));
                }
                for (long left = command.operand(); left > 0; left--) {
                    command.next();
                }
                yield allowed;
            }
            case SET -> set(command);
            case REMOVE -> remove(command.operand(), command.type());
            case DESTROY -> destroy(command.operand());
            case COMPONENT -> {
                replace(store.pageOf(Store.SINGLETONS), 0, command);
                yield true;
            }
            case MESSAGE, DELAY, ADDED, CHANGED, REMOVED ->
                throw new IllegalArgumentException(command.kind() + " is no command.");
        };
    }

    /** The first of a spawn's components that links to a dead entity. */
    @Nullable
    Packet firstWithDeadLink(Packet spawn) {
        component.at(spawn.buffer(), spawn.position());
        for (long left = spawn.operand(); left > 0; left--) {
            if (relations.deadTarget(component.next()) != 0) return component;
        }
        return null;
    }

    Table tableWithRoom(Packet spawn, int rows) {
        store.entities().checkRoom(rows);
        return store.tableWithRoom(types, typesOf(spawn), rows);
    }

    /** Puts a spawn's components in {@link #types}, and gives how many there are. */
    private int typesOf(Packet spawn) {
        component.at(spawn.buffer(), spawn.position());
        int count = (int) spawn.operand();
        for (int i = 0; i < count; i++) {
            types[i] = component.next().type();
        }
        return count;
    }

    long spawn(Packet spawn, Table table) {
        long entity = store.create(table);
        int location = store.entities().locate(entity);
        component.at(spawn.buffer(), spawn.position());
        for (long left = spawn.operand(); left > 0; left--) {
            attach(entity, location, component.next());
        }
        return entity;
    }

    /**
     * Gives a simulation's entity, in a view, just the replicated components of a spawn. Its view components stay. If
     * it is not alive, its slot must be empty. It gives the location.
     */
    int mirror(long entity, Packet spawn) {
        int count = typesOf(spawn);
        int location = store.entities().locate(entity);
        Table before = location < 0 ? null : store.pageOf(location).table();
        if (before == null) {
            location = store.mirror(store.tableWithRoom(types, count, 1), entity);
        } else {
            location = reshape(entity, location, count);
        }
        component.at(spawn.buffer(), spawn.position());
        for (int left = count; left > 0; left--) {
            component.next();
            if (before != null && before.has(component.type())) {
                replace(store.pageOf(location), Page.rowOf(location), component);
            } else {
                attach(entity, location, component);
            }
        }
        return location;
    }

    /** Moves an entity to the table of the first {@code replicated} types and its own view components. */
    private int reshape(long entity, int location, int replicated) {
        Page page = store.pageOf(location);
        int count = replicated;
        for (int type : page.table().types()) {
            if (!store.catalog().isReplicated(type)) types[count++] = type;
        }
        Table target = store.tableWithRoom(types, count, 1);
        for (int type : page.table().types()) {
            if (!target.has(type)) detach(entity, page, Page.rowOf(location), type);
        }
        return target == page.table() ? location : store.move(location, target);
    }

    private boolean set(Packet value) {
        long entity = value.operand();
        int location = store.entities().locate(entity);
        if (location < 0 || relations.deadTarget(value) != 0 || relations.closesCycle(entity, value)) {
            return false;
        }
        Page page = store.pageOf(location);
        if (page.table().has(value.type())) {
            replace(page, Page.rowOf(location), value);
        } else {
            attach(entity, store.move(location, neighbour(page.table(), value.type())), value);
        }
        return true;
    }

    private boolean remove(long entity, int type) {
        int location = store.entities().locate(entity);
        if (location < 0) {
            return false;
        }
        Page page = store.pageOf(location);
        if (page.table().has(type)) {
            Table target = neighbour(page.table(), type);
            detach(entity, page, Page.rowOf(location), type);
            store.move(location, target);
        }
        return true;
    }

    /** Destroys the entity and then its holders, depth first and by index, with no recursion. */
    boolean destroy(long entity) {
        if (store.entities().locate(entity) < 0) {
            return false;
        }
        doomed.clear();
        doomed.add(entity);
        while (doomed.size() > 0) {
            long next = doomed.removeLast();
            int location = store.entities().locate(next);
            if (location >= 0) {
                Page page = store.pageOf(location);
                for (int type : page.table().types()) {
                    detach(next, page, Page.rowOf(location), type);
                }
                store.delete(location);
                releaseHolders(store.entities().slotOf(next));
            }
        }
        return true;
    }

    private void releaseHolders(int target) {
        holders.clear();
        for (LinkIndex index : relations.all()) {
            if (index.onDestroy() == OnDestroy.DESTROY && !index.isMirrored()) {
                index.collect(target, store.entities(), holders);
            }
        }
        holders.sortHandles();
        while (holders.size() > 0) {
            long holder = holders.removeLast();
            // Only the simulation ends its entities. In a view, such a holder just loses the component.
            if (!store.entities().isMirrored(store.entities().slotOf(holder))) {
                doomed.add(holder);
            }
        }
        for (LinkIndex index : relations.all()) {
            if (index.hasHolders(target) && !index.isMirrored()) {
                holders.clear();
                if (index.onDestroy() == OnDestroy.REMOVE
                        || (index.onDestroy() == OnDestroy.DESTROY
                                && store.catalog().isView())) {
                    index.collect(target, store.entities(), holders);
                    holders.sortHandles();
                }
                index.forget(target);
                removeFromHolders(index.layer().type());
            }
        }
    }

    // The holders may need a new page, but destroying is how users get back under the limit, so it never fails.
    private void removeFromHolders(int type) {
        for (int i = 0; i < holders.size(); i++) {
            store.arena().allowOverdraft(true);
            try {
                remove(holders.get(i), type);
            } finally {
                store.arena().allowOverdraft(false);
            }
        }
    }

    /** The table that differs from this one by one type, with room for a row. */
    private Table neighbour(Table table, int toggled) {
        int count = 0;
        for (int type : table.types()) {
            if (type != toggled) types[count++] = type;
        }
        if (!table.has(toggled)) types[count++] = toggled;
        return store.tableWithRoom(types, count, 1);
    }

    private void replace(Page page, int row, Packet value) {
        relations.update(value.type(), page, row, false);
        page.replace(Objects.requireNonNull(page.segment(value.type())), row, value);
        relations.update(value.type(), page, row, true);
        store.noteEdit();
    }

    private void attach(long entity, int location, Packet value) {
        Page page = store.pageOf(location);
        int row = Page.rowOf(location);
        page.initialise(Objects.requireNonNull(page.segment(value.type())), row, value);
        relations.update(value.type(), page, row, true);
        Differences differences = observed[value.type()];
        if (differences != null) {
            differences.added(entity, page, row);
        }
    }

    private void detach(long entity, Page page, int row, int type) {
        Differences differences = observed[type];
        if (differences != null) {
            differences.removing(entity, page, row);
        }
        relations.update(type, page, row, false);
    }
}
