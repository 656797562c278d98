package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Held;
import dev.mecs.sample.platformer.sim.Jump;
import dev.mecs.sample.platformer.sim.Knockback;
import dev.mecs.sample.platformer.sim.Loot;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A copy of every component and singleton of a simulation or a view after one tick, for comparing the two. What a
 * player may see is worked out here, so the expected state does not depend on the replication code under test.
 */
record WorldState(long tick, Map<Entity, Map<String, Map<String, ?>>> entities) {
    private static final Set<String> SERVER_ONLY =
            Set.of(Jump.class.getName(), Held.class.getName(), Loot.class.getName());
    private static final Set<String> OWNER_ONLY = Set.of(Controls.class.getName(), Knockback.class.getName());
    private static final Set<String> GAME_TYPES = Schema.of(PlatformerRegistry.get()).types().stream()
            .map(TypeSchema::name)
            .collect(Collectors.toUnmodifiableSet());

    /** A view's own components and entities are left out. */
    static WorldState of(ReadOnlyMirror mirror, long tick) {
        Map<Entity, Map<String, Map<String, ?>>> entities = new LinkedHashMap<>();
        entities.put(Entity.NONE, components(mirror, Entity.NONE));
        for (Entity entity : mirror.with()) {
            if (entity.index() >= 0) entities.put(entity, components(mirror, entity));
        }
        return new WorldState(tick, entities);
    }

    private static Map<String, Map<String, ?>> components(ReadOnlyMirror mirror, Entity entity) {
        Map<String, Map<String, ?>> components = new HashMap<>();
        for (Value value : mirror.components(entity)) {
            if (GAME_TYPES.contains(value.type().name())) {
                components.put(value.type().name(), value.fields());
            }
        }
        return components;
    }

    /** The first difference between a view's state and the part of this server state that its player may see. */
    Optional<String> differenceOf(WorldState view, int player) {
        for (Entity entity : view.entities.keySet()) {
            if (!entities.containsKey(entity)) return Optional.of("it has " + entity + ", which is not alive");
        }
        for (Map.Entry<Entity, Map<String, Map<String, ?>>> entity : entities.entrySet()) {
            Map<String, Map<String, ?>> expected = visible(entity.getValue(), player);
            Map<String, Map<String, ?>> actual = view.entities.get(entity.getKey());
            if (actual == null) return Optional.of("it lacks " + entity.getKey());
            if (!actual.equals(expected)) return Optional.of(describe(entity.getKey(), expected, actual));
        }
        return Optional.empty();
    }

    private static Map<String, Map<String, ?>> visible(Map<String, Map<String, ?>> all, int player) {
        Map<String, Map<String, ?>> visible = new HashMap<>(all);
        visible.keySet().removeAll(SERVER_ONLY);
        if (!Map.of("player", player).equals(all.get(Owner.class.getName()))) {
            visible.keySet().removeAll(OWNER_ONLY);
        }
        return visible;
    }

    private static String describe(
            Entity entity, Map<String, Map<String, ?>> expected, Map<String, Map<String, ?>> actual) {
        String type = Stream.concat(expected.keySet().stream(), actual.keySet().stream())
                .filter(name -> !Objects.equals(expected.get(name), actual.get(name)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return type + " of " + entity + " is " + Objects.toString(actual.get(type), "absent") + ", and should be "
                + Objects.toString(expected.get(type), "absent");
    }
}
