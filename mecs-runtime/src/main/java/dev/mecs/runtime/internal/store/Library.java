package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.Packet;
import java.util.List;

/** {@link EntityLibrary} for one scope. An edit is encoded as the command would be, and applied at once. */
public final class Library extends EntityReader implements EntityLibrary {
    private final FrameWriter writer;
    private final FrameBuffer frames = new FrameBuffer();
    private final Packet packet = new Packet();

    public Library(World world, Scope scope) {
        super(world, scope);
        writer = new FrameWriter(catalog);
    }

    @Override
    public Entity spawn(Object... components) {
        scope.enterToChange();
        try {
            Packet spawn = encodeSpawn(components);
            return Entity.fromBits(world.editor().spawn(spawn, world.editor().tableWithRoom(spawn, 1)));
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public List<Entity> spawnMany(int count, Object... components) {
        scope.enterToChange();
        try {
            if (count < 0) {
                throw new IllegalArgumentException(
                        "spawnMany cannot make " + count + " entities. Give a count of 0 or more.");
            }
            Packet spawn = encodeSpawn(components);
            if (count == 0) {
                return List.of();
            }
            Table table = world.editor().tableWithRoom(spawn, count);
            // All memory is taken before the first entity is made.
            store.entities().reserve(count);
            long[] spawned = new long[count];
            for (int i = 0; i < count; i++) {
                spawned[i] = world.editor().spawn(spawn, table);
            }
            return new EntityList(spawned, count);
        } finally {
            scope.exitAfterChange();
        }
    }

    private Packet encodeSpawn(Object[] components) {
        frames.clear();
        writer.spawn(frames, components);
        Packet refused = world.editor().firstWithDeadLink(packet.at(frames, 0));
        if (refused != null) {
            long dead = world.editor().relations().deadTarget(refused);
            throw new IllegalArgumentException(
                    "The new entity's " + catalog.factory(refused.type()).name() + " links to " + Entity.fromBits(dead)
                            + ", which is not alive. Check with isAlive() first, or link to Entity.NONE.");
        }
        return packet;
    }

    @Override
    public void setSingleton(Object component) {
        scope.enterToChange();
        try {
            frames.clear();
            writer.singleton(frames, component);
            world.editor().setSingleton(packet.at(frames, 0));
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean set(Entity entity, Object component) {
        scope.enterToChange();
        try {
            frames.clear();
            writer.set(frames, entity, component);
            return world.editor().set(packet.at(frames, 0));
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean remove(Entity entity, Class<?> component) {
        scope.enterToChange();
        try {
            return world.editor().remove(Catalog.bitsOf(entity), catalog.component(component));
        } finally {
            scope.exitAfterChange();
        }
    }

    @Override
    public boolean destroy(Entity entity) {
        scope.enterToChange();
        try {
            return world.editor().destroy(Catalog.bitsOf(entity));
        } finally {
            scope.exitAfterChange();
        }
    }
}
