package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out the observer events that the edits to a snapshot must cause once it is restored. A file does not say which
 * types are observed, so there are events for all, and a restore keeps those that it needs.
 */
final class ObserverEvents {
    private record Component(Entity entity, int type) {}

    private final SchemaCodec codec;
    // Each edited entity as it was before its first edit. One that was not alive has no components.
    private final Map<Long, EntityRecord> originals = new LinkedHashMap<>();

    private final Map<Component, byte[]> lastValues = new LinkedHashMap<>();

    ObserverEvents(SchemaCodec codec) {
        this.codec = codec;
    }

    void edited(long handle, EntityRecord before, EntityRecord after) {
        originals.putIfAbsent(handle, before);
        for (int at = 0; at < before.types().length; at++) {
            if (after.find(before.types()[at]) == null) {
                lastValues.put(new Component(Entity.fromBits(handle), before.types()[at]), before.records()[at]);
            }
        }
    }

    /** What is pending, with the events of edited components replaced by their net difference. */
    List<Pending> mergeInto(List<Pending> pending, Map<Long, EntityRecord> entities) {
        Map<Component, List<Pending>> edited = new LinkedHashMap<>();
        lastValues.keySet().forEach(component -> edited.put(component, new ArrayList<>()));
        originals.forEach((handle, before) -> {
            EntityRecord now = entities.getOrDefault(handle, EntityRecord.EMPTY);
            for (int type : now.types()) {
                if (!Arrays.equals(before.find(type), now.find(type))) {
                    edited.putIfAbsent(new Component(Entity.fromBits(handle), type), new ArrayList<>());
                }
            }
        });
        List<Pending> merged = new ArrayList<>();
        for (Pending event : pending) {
            edited.getOrDefault(componentOf(event), merged).add(event);
        }
        edited.forEach((component, unseen) -> addEvents(
                component, entities.getOrDefault(component.entity.toBits(), EntityRecord.EMPTY), unseen, merged));
        return merged;
    }

    private @Nullable Component componentOf(Pending event) {
        return switch (event.kind()) {
            case ADDED, CHANGED, REMOVED ->
                new Component(
                        event.entity(),
                        codec.schema().indexOf(event.values().get(0).type()));
            default -> null;
        };
    }

    private void addEvents(Component component, EntityRecord now, List<Pending> unseen, List<Pending> out) {
        Value seen = read(
                component,
                originals
                        .getOrDefault(component.entity.toBits(), EntityRecord.EMPTY)
                        .find(component.type));
        // A CHANGED follows the REMOVED of the same component, so the last event has what observers saw.
        for (Pending event : unseen) {
            seen = event.kind() == Pending.Kind.ADDED ? null : event.values().get(0);
        }
        Value present = read(component, now.find(component.type));
        if (seen == null && present != null) {
            out.add(event(Pending.Kind.ADDED, component, present));
        } else if (seen != null && present != null) {
            out.add(event(Pending.Kind.CHANGED, component, seen));
        } else if (seen != null) {
            Value last = Objects.requireNonNull(read(component, lastValues.get(component)));
            out.add(event(Pending.Kind.REMOVED, component, last));
            if (!seen.equals(last)) out.add(event(Pending.Kind.CHANGED, component, seen));
        }
    }

    private @Nullable Value read(Component component, byte @Nullable [] record) {
        return record == null ? null : codec.layout(component.type).read(record);
    }

    private static Pending event(Pending.Kind kind, Component component, Value value) {
        return new Pending(kind, 0, 1, component.entity, List.of(value));
    }
}
