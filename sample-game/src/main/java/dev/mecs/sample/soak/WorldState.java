package dev.mecs.sample.soak;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A copy of every component and singleton of a simulation or a view after one tick. Components go by their canonical
 * names, and singletons are those of {@link Entity#NONE}.
 */
record WorldState(long tick, Map<Entity, Map<String, Map<String, ?>>> entities) {
    /** A view's own components and entities are left out. */
    static WorldState of(GameRegistry game, ReadOnlyMirror mirror, long tick) {
        Set<String> types =
                Schema.of(game).types().stream().map(TypeSchema::name).collect(Collectors.toSet());
        Map<Entity, Map<String, Map<String, ?>>> entities = new LinkedHashMap<>();
        entities.put(Entity.NONE, components(mirror, Entity.NONE, types));
        for (Entity entity : mirror.with()) {
            if (entity.index() >= 0) entities.put(entity, components(mirror, entity, types));
        }
        return new WorldState(tick, entities);
    }

    private static Map<String, Map<String, ?>> components(ReadOnlyMirror mirror, Entity entity, Set<String> types) {
        Map<String, Map<String, ?>> components = new HashMap<>();
        for (Value value : mirror.components(entity)) {
            if (types.contains(value.type().name())) components.put(value.type().name(), value.fields());
        }
        return components;
    }

    Map<String, Map<String, ?>> componentsOf(Entity entity) {
        return Objects.requireNonNull(entities.get(entity));
    }

    boolean has(Entity entity, Class<?> type) {
        return componentsOf(entity).containsKey(type.getCanonicalName());
    }

    Object field(Entity entity, Class<?> type, String field) {
        return Objects.requireNonNull(
                Objects.requireNonNull(componentsOf(entity).get(type.getCanonicalName()))
                        .get(field));
    }

    boolean isOwnedBy(Entity entity, int player) {
        return has(entity, Owner.class) && field(entity, Owner.class, "player").equals(player);
    }
}
