package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.Codebook;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.store.Library;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A {@link Mirror} of a simulation. Its changes take the same way as the host's other edits. */
final class LiveMirror implements Mirror {
    private final Codebook codebook;
    private final Library library;
    private final Consumer<FrameBuffer> inbox;

    LiveMirror(Codebook codebook, Library library, Consumer<FrameBuffer> inbox) {
        this.codebook = codebook;
        this.library = library;
        this.inbox = inbox;
    }

    @Override
    public Schema schema() {
        return codebook.schema();
    }

    @Override
    public List<Entity> with(TypeSchema... components) {
        return library.having(Arrays.stream(components)
                .mapToInt(type -> codebook.indexOf(type, TypeSchema.Kind.COMPONENT))
                .toArray());
    }

    @Override
    public List<Value> components(Entity entity) {
        return library.values(entity);
    }

    @Override
    public Optional<Value> find(Entity entity, TypeSchema component) {
        codebook.componentOf(entity, component);
        return components(entity).stream()
                .filter(value -> value.type().id().equals(component.id()))
                .findFirst();
    }

    @Override
    public Entity spawn(List<Value> components) {
        return library.spawnEncoded(command(Pending.Kind.SPAWN, Entity.NONE, components), 1)
                .get(0);
    }

    @Override
    public boolean set(Entity entity, Value component) {
        codebook.componentOf(entity, component.type());
        return library.applyEncoded(command(Pending.Kind.SET, entity, List.of(component)));
    }

    @Override
    public boolean remove(Entity entity, TypeSchema component) {
        codebook.indexOf(component, TypeSchema.Kind.COMPONENT);
        return library.applyEncoded(command(Pending.Kind.REMOVE, entity, List.of(new Value(component, Map.of()))));
    }

    @Override
    public boolean destroy(Entity entity) {
        return library.applyEncoded(command(Pending.Kind.DESTROY, entity, List.of()));
    }

    @Override
    public void submit(int player, Value message) {
        Pending input = new Pending(Pending.Kind.INPUT, player, 1, Entity.NONE, List.of(message));
        inbox.accept(PendingFrames.encode(codebook, List.of(input), PendingFrames.Queue.INPUT));
    }

    private FrameBuffer command(Pending.Kind kind, Entity entity, List<Value> values) {
        Pending command = new Pending(kind, 0, 1, Entity.fromBits(Catalog.bitsOf(entity)), values);
        return PendingFrames.encode(codebook, List.of(command), PendingFrames.Queue.COMMANDS);
    }
}
