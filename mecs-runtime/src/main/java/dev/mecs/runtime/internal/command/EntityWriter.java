package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.EntityList;
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.internal.storage.Table;
import java.util.List;

/**
 * Implements {@link EntityLibrary}, whose edits apply at once. Each is encoded as the queued command would be, so both
 * take the same way into the store and into a recording.
 */
public final class EntityWriter extends EntityReader implements EntityLibrary {
    /** Hears of each edit that was not refused. */
    public interface Journal {
        /** The edit is one command, applied {@code times} times. */
        void edited(FrameBuffer command, int times);
    }

    private final CommandApplier applier;
    private final FrameWriter writer;
    private final Journal journal;
    private final FrameBuffer frames = new FrameBuffer();
    private final FrameRef frameRef = new FrameRef();

    public EntityWriter(World world, AccessScope scope) {
        this(world, scope, (command, times) -> {});
    }

    public EntityWriter(World world, AccessScope scope, Journal journal) {
        super(world.queries(), world.timers(), scope);
        applier = world.applier();
        this.journal = journal;
        writer = new FrameWriter(typeRegistry);
    }

    @Override
    public Entity spawn(Object... components) {
        scope.enterToChange();
        try {
            writer.spawn(cleared(), components);
            return spawnOne();
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public Entity spawn(Prefab prefab, Object... overrides) {
        scope.enterToChange();
        try {
            writer.spawn(cleared(), prefab, overrides);
            return spawnOne();
        } finally {
            scope.exitAfterChange();
        }
    }

    private Entity spawnOne() {
        long entity;
        if (checkLinks(frames)) {
            applier.trees().reserve(1);
            entity = spawnTree();
        } else {
            Table table = spawnRows(1);
            entity = store.entityAt(table, table.size() - 1);
        }
        journal.edited(frames, 1);
        return Entity.fromBits(entity);
    }

    @Override
    public List<Entity> spawnMany(int count, Object... components) {
        scope.enterToChange();
        try {
            if (count < 0) {
                throw new IllegalArgumentException(
                        "spawnMany cannot make " + count + " entities. Give a count of 0 or more.");
            }
            writer.spawn(cleared(), components);
            return spawnAll(frames, count);
        } finally {
            scope.exitAfterChange();
        }
    }

    /** Like {@link #spawnMany}, for a spawn that is already encoded and checked. */
    public List<Entity> spawnEncoded(FrameBuffer spawn, int count) {
        scope.enterToChange();
        try {
            return spawnAll(spawn, count);
        } finally {
            scope.exitAfterChange();
        }
    }

    /** Applies another command that is already encoded and checked. It gives false if it was refused. */
    public boolean applyEncoded(FrameBuffer command) {
        scope.enterToChange();
        try {
            return apply(command);
        } finally {
            scope.exitAfterChange();
        }
    }

    /** Repeats what a {@link Journal} heard. An edit that is refused this time is dropped. */
    public void repeat(FrameBuffer command, int times) {
        if (applyEncoded(command) && new FrameRef().at(command, 0).kind() == FrameKind.SPAWN) {
            spawnEncoded(command, times - 1);
        }
    }

    private List<Entity> spawnAll(FrameBuffer spawn, int count) {
        boolean hasChildren = checkLinks(spawn);
        if (count == 0) {
            return List.of();
        }
        if (hasChildren) applier.trees().reserve(count);
        else applier.reserve(count);
        long[] spawned = allocateHandles(count);
        Table table = hasChildren ? null : spawnRows(count);
        for (int i = 0; i < count; i++) {
            spawned[i] = table == null ? spawnTree() : store.entityAt(table, table.size() - count + i);
        }
        journal.edited(spawn, count);
        return new EntityList(spawned, count);
    }

    private static long[] allocateHandles(int count) {
        try {
            return new long[count];
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("a list of " + count + " entities", full);
        }
    }

    private Table spawnRows(int count) {
        try {
            return applier.spawn(count, 0);
        } catch (OutOfMemoryError halfway) {
            scope.fail(halfway);
            throw halfway;
        }
    }

    private long spawnTree() {
        try {
            return applier.trees().spawn();
        } catch (OutOfMemoryError halfway) {
            scope.fail(halfway);
            throw halfway;
        }
    }

    /**
     * Refuses a spawn that refers to a dead entity. Otherwise the applier is ready to make it, and this says whether it
     * has children.
     */
    private boolean checkLinks(FrameBuffer spawn) {
        boolean hasChildren = frameRef.at(spawn, 0).children() > 0;
        FrameRef refused = hasChildren ? applier.trees().read(frameRef) : applier.read(frameRef);
        if (refused != null) {
            long dead = store.relations().deadTarget(refused);
            throw new IllegalArgumentException("The new entity's "
                    + typeRegistry.factory(refused.type()).name() + " links to " + Entity.fromBits(dead)
                    + ", which is not alive. Check with isAlive() first, or link to Entity.NONE.");
        }
        return hasChildren;
    }

    @Override
    public void setSingleton(Object component) {
        scope.enterToChange();
        try {
            writer.singleton(cleared(), component);
            apply(frames);
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean set(Entity entity, Object component) {
        scope.enterToChange();
        try {
            writer.set(cleared(), entity, component);
            return apply(frames);
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean setFor(Entity entity, Object component, int ticks) {
        scope.enterToChange();
        try {
            writer.setFor(cleared(), entity, component, ticks);
            return apply(frames);
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean remove(Entity entity, Class<?> component) {
        scope.enterToChange();
        try {
            writer.remove(cleared(), entity, component);
            return apply(frames);
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean destroy(Entity entity) {
        scope.enterToChange();
        try {
            writer.destroy(cleared(), entity);
            return apply(frames);
        } finally {
            scope.exitAfterChange();
        }
    }

    private FrameBuffer cleared() {
        frames.clear();
        return frames;
    }

    private boolean apply(FrameBuffer command) {
        boolean applied;
        try {
            applied = applier.apply(frameRef.at(command, 0)) == 0;
        } catch (ObserverTracker.Overflow | OutOfMemoryError halfway) {
            scope.fail(halfway);
            throw halfway;
        }
        if (applied) {
            journal.edited(command, 1);
        }
        return applied;
    }
}
