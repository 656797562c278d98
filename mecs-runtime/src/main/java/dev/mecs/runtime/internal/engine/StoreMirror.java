package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The base of the simulation's and the view's mirrors. It reads a store as named values, and encodes such values as
 * frames.
 */
abstract class StoreMirror implements ReadOnlyMirror {
    final TypeRegistry registry;
    final SchemaCodec codec;
    private final EntityReader reader;

    StoreMirror(TypeRegistry registry, EntityReader reader) {
        this.registry = registry;
        this.reader = reader;
        codec = registry.schemaCodec();
    }

    @Override
    public Schema schema() {
        return codec.schema();
    }

    @Override
    public List<Entity> with(TypeSchema... components) {
        return reader.having(numbers(Arrays.asList(components)));
    }

    final int[] numbers(List<TypeSchema> components) {
        return components.stream()
                .mapToInt(type -> codec.indexOf(type, TypeSchema.Kind.COMPONENT))
                .toArray();
    }

    @Override
    public List<Value> components(Entity entity) {
        return reader.values(entity);
    }

    @Override
    public Optional<Value> find(Entity entity, TypeSchema component) {
        codec.componentOf(entity, component);
        return components(entity).stream()
                .filter(value -> value.type().id().equals(component.id()))
                .findFirst();
    }

    @Override
    public OptionalInt ticksLeft(Entity entity, TypeSchema component) {
        return reader.timer(entity, codec.componentOf(entity, component));
    }

    /**
     * A player's message as the game's record. Bytes would be misread if a reload changed the types before they were
     * queued, whereas a record of a class that is gone is refused.
     */
    final Object toRecord(int player, Value message) {
        Pending input = new Pending(Pending.Kind.INPUT, player, 1, Entity.NONE, List.of(message));
        FrameBuffer encoded = constructible(PendingFrames.encode(codec, List.of(input), PendingFrames.Queue.INPUT));
        FrameRef frame = new FrameRef().at(encoded, 0);
        return frame.read(registry.factory(frame.type()));
    }

    /** Refuses a value that its record's constructor rejects, which would otherwise fail the tick that reads it. */
    final FrameBuffer constructible(FrameBuffer frames) {
        FrameRef frame = new FrameRef();
        for (int at = 0; at < frames.size(); at = frame.end()) {
            FrameKind kind = frame.at(frames, at).kind();
            if (kind == FrameKind.MESSAGE
                    || kind == FrameKind.COMPONENT
                    || kind == FrameKind.SET
                    || kind == FrameKind.SET_FOR) {
                registry.checkConstructible(frame);
            }
        }
        return frames;
    }
}
