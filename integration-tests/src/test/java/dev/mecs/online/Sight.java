package dev.mecs.online;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a player has, or should have, as plain maps. */
record Sight(Map<Entity, Set<Object>> entities, Bazaar.Visits visits) {
    private static final List<Class<?>> SHARED = List.of(
            Bazaar.Spot.class,
            Bazaar.Drift.class,
            Bazaar.Shield.class,
            Bazaar.Aim.class,
            Bazaar.Stall.class,
            Bazaar.Glide.class,
            Owner.class);

    static Sight of(View view) {
        Map<Entity, Set<Object>> all = new TreeMap<>();
        for (Entity entity : view.entities().with()) {
            all.put(entity, shared(view.entities(), entity));
            view.entities().find(entity, Bazaar.Purse.class).ifPresent(all.get(entity)::add);
            view.entities().find(entity, VisibleTo.class).ifPresent(all.get(entity)::add);
            view.entities().find(entity, Bazaar.Secret.class).ifPresent(all.get(entity)::add);
        }
        return new Sight(all, view.entities().singleton(Bazaar.Visits.class));
    }

    /** By the rules of scopes and {@code VisibleTo}, worked out here. */
    static Sight of(Simulation sim, int player) {
        return sim.betweenTicks(() -> {
            Entities world = sim.entities();
            Map<Entity, Set<Object>> visible = new TreeMap<>();
            for (Entity entity : world.with()) {
                if (world.find(entity, VisibleTo.class)
                        .map(mask -> player > 0 && (mask.players() >>> (player - 1) & 1) != 0)
                        .orElse(true)) {
                    Set<Object> components = shared(world, entity);
                    if (player > 0 && components.contains(new Owner(player))) {
                        world.find(entity, Bazaar.Purse.class).ifPresent(components::add);
                    }
                    visible.put(entity, components);
                }
            }
            return new Sight(visible, world.singleton(Bazaar.Visits.class));
        });
    }

    private static Set<Object> shared(Entities entities, Entity entity) {
        return SHARED.stream()
                .flatMap(type -> entities.find(entity, type).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
