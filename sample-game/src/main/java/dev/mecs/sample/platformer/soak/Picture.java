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
 * Every component and singleton that a simulation or a view has after one tick. It is read from the store, and what a
 * player may see is worked out from the rules here, so no part of the delta code has a say in what is expected.
 */
record Picture(long tick, Map<Entity, Map<String, Map<String, ?>>> entities) {
    private static final Set<String> SECRET = Set.of(Jump.class.getName(), Held.class.getName(), Loot.class.getName());
    private static final Set<String> PRIVATE = Set.of(Controls.class.getName(), Knockback.class.getName());
    private static final Set<String> OF_THE_GAME = Schema.of(PlatformerRegistry.get()).types().stream()
            .map(TypeSchema::name)
            .collect(Collectors.toUnmodifiableSet());

    /** A view's own components and entities are left out. */
    static Picture of(ReadOnlyMirror mirror, long tick) {
        Map<Entity, Map<String, Map<String, ?>>> entities = new LinkedHashMap<>();
        entities.put(Entity.NONE, components(mirror, Entity.NONE));
        for (Entity entity : mirror.with()) {
            if (entity.index() >= 0) entities.put(entity, components(mirror, entity));
        }
        return new Picture(tick, entities);
    }

    private static Map<String, Map<String, ?>> components(ReadOnlyMirror mirror, Entity entity) {
        Map<String, Map<String, ?>> components = new HashMap<>();
        for (Value value : mirror.components(entity)) {
            if (OF_THE_GAME.contains(value.type().name())) {
                components.put(value.type().name(), value.fields());
            }
        }
        return components;
    }

    /** The first way in which a player's view differs from its share of this, the simulation's picture. */
    Optional<String> differenceOf(Picture view, int player) {
        for (Entity entity : view.entities.keySet()) {
            if (!entities.containsKey(entity)) return Optional.of("it has " + entity + ", which is not alive");
        }
        for (Map.Entry<Entity, Map<String, Map<String, ?>>> entity : entities.entrySet()) {
            Map<String, Map<String, ?>> due = share(entity.getValue(), player);
            Map<String, Map<String, ?>> seen = view.entities.get(entity.getKey());
            if (seen == null) return Optional.of("it lacks " + entity.getKey());
            if (!seen.equals(due)) return Optional.of(describe(entity.getKey(), due, seen));
        }
        return Optional.empty();
    }

    private static Map<String, Map<String, ?>> share(Map<String, Map<String, ?>> all, int player) {
        Map<String, Map<String, ?>> share = new HashMap<>(all);
        share.keySet().removeAll(SECRET);
        if (!Map.of("player", player).equals(all.get(Owner.class.getName()))) {
            share.keySet().removeAll(PRIVATE);
        }
        return share;
    }

    private static String describe(Entity entity, Map<String, Map<String, ?>> due, Map<String, Map<String, ?>> seen) {
        String type = Stream.concat(due.keySet().stream(), seen.keySet().stream())
                .filter(name -> !Objects.equals(due.get(name), seen.get(name)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return type + " of " + entity + " is " + Objects.toString(seen.get(type), "absent") + ", and should be "
                + Objects.toString(due.get(type), "absent");
    }
}
