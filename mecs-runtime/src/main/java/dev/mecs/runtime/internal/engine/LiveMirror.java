package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.query.EntityPager;
import dev.mecs.runtime.internal.schedule.stats.StatisticsReport;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Implements {@link Probe}: reads and edits a running simulation by name, for tools. Its edits are ordinary host edits,
 * so they are checked and recorded like any other.
 */
final class LiveMirror extends StoreMirror implements Probe {
    private final World world;
    private final SimulationLock lock;
    private final EntityWriter entityWriter;
    private final EntityPager pager;

    LiveMirror(World world, SimulationLock lock, EntityWriter entityWriter, EntityPager pager) {
        super(world.store().typeRegistry(), entityWriter);
        this.world = world;
        this.lock = lock;
        this.entityWriter = entityWriter;
        this.pager = pager;
    }

    @Override
    public Slice entities(List<TypeSchema> with, List<TypeSchema> without, int offset, int limit) {
        return pager.matching(numbers(with), numbers(without), count("offset", offset), count("limit", limit));
    }

    @Override
    public Slice children(Entity parent, int offset, int limit) {
        return pager.children(Values.bitsOf(parent), count("offset", offset), count("limit", limit));
    }

    @Override
    public boolean hasChildren(Entity entity) {
        return pager.hasChildren(Values.bitsOf(entity));
    }

    @Override
    public Optional<Entity> atIndex(int index) {
        return Optional.of(Entity.fromBits(pager.atIndex(index))).filter(entity -> !entity.isNone());
    }

    @Override
    public List<Pending> pending(int limit) {
        lock.enter();
        try {
            return world.pending(count("limit", limit));
        } finally {
            lock.exit();
        }
    }

    @Override
    public int pendingCount() {
        lock.enter();
        try {
            return world.pendingCount();
        } finally {
            lock.exit();
        }
    }

    @Override
    public List<Dropped> dropped(TickReport report) {
        return ((StatisticsReport) report).droppedMessages();
    }

    @Override
    public List<String> devModeProblems() {
        return DevHooks.get().problems();
    }

    private static int count(String what, int count) {
        if (count < 0) {
            throw new IllegalArgumentException("The " + what + " is " + count + ". Give 0 or more.");
        }
        return count;
    }

    @Override
    public Entity spawn(List<Value> components) {
        return entityWriter
                .spawnEncoded(command(Pending.Kind.SPAWN, Entity.NONE, components), 1)
                .get(0);
    }

    @Override
    public Pending describe(Prefab prefab) {
        FrameBuffer frames = new FrameBuffer();
        new FrameWriter(registry).spawn(frames, prefab, new Object[0]);
        return PendingFrames.decode(codec, frames, PendingFrames.Queue.COMMANDS).get(0);
    }

    @Override
    public Entity spawn(Prefab prefab, List<Value> overrides) {
        Pending spawn = describe(prefab);
        List<Value> components = new ArrayList<>(spawn.values());
        components.removeIf(
                own -> overrides.stream().anyMatch(given -> given.type().equals(own.type())));
        components.addAll(overrides);
        return entityWriter
                .spawnEncoded(
                        encode(new Pending(spawn.kind(), 0, 1, Entity.NONE, components, spawn.children(), 0, null)), 1)
                .get(0);
    }

    @Override
    public boolean set(Entity entity, Value component) {
        codec.componentOf(entity, component.type());
        return entityWriter.applyEncoded(command(Pending.Kind.SET, entity, List.of(component)));
    }

    @Override
    public boolean setFor(Entity entity, Value component, int ticks) {
        codec.indexOf(component.type(), TypeSchema.Kind.COMPONENT);
        return entityWriter.applyEncoded(command(Pending.Kind.SET_FOR, entity, List.of(component), ticks));
    }

    @Override
    public boolean remove(Entity entity, TypeSchema component) {
        codec.indexOf(component, TypeSchema.Kind.COMPONENT);
        return entityWriter.applyEncoded(command(Pending.Kind.REMOVE, entity, List.of(new Value(component, Map.of()))));
    }

    @Override
    public boolean destroy(Entity entity) {
        return entityWriter.applyEncoded(command(Pending.Kind.DESTROY, entity, List.of()));
    }

    @Override
    public void submit(int player, Value message) {
        lock.checkOpen();
        world.inputQueue().submit(player, toRecord(player, message));
    }

    private FrameBuffer command(Pending.Kind kind, Entity entity, List<Value> values) {
        return command(kind, entity, values, 0);
    }

    private FrameBuffer command(Pending.Kind kind, Entity entity, List<Value> values, int ticks) {
        return encode(new Pending(kind, 0, 1, Entity.fromBits(Values.bitsOf(entity)), values, List.of(), ticks, null));
    }

    private FrameBuffer encode(Pending command) {
        return constructible(PendingFrames.encode(codec, List.of(command), PendingFrames.Queue.COMMANDS));
    }
}
