package dev.mecs.sample.soak;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Judges which entities a view has, in a game where each player owns one entity that looks around. All that it owns is
 * in its sight.
 *
 * @param position has the fields {@code x} and {@code y}
 * @param eyes has the field {@code radius}
 */
record SightRule(Class<?> position, Class<?> eyes, Set<Class<?>> always) {
    /** An entity stays in sight up to this multiple of the distance at which it enters. */
    private static final double LEAVING = 1.1;

    /** It covers the rounding of distances, so that an entity just at an edge may be on either side. */
    private static final double TOLERANCE = 1e-4;

    /** A budget leaves an eighth of the distance to the farthest entity, which in a crowd is well over this share. */
    private static final double LEAST_SHARE = 1.0 / 16;

    /**
     * With a budget, a view may see less far than its radius. There must then still be one distance within which it has
     * everything, and beyond 1.1 times which it has nothing.
     */
    Comparison judge(WorldState server, Set<Entity> seen, int player, boolean budgeted) {
        Entity looker = server.entities().keySet().stream()
                .filter(entity -> server.has(entity, eyes) && server.isOwnedBy(entity, player))
                .findFirst()
                .orElse(null);
        double radius = looker == null ? 0 : number(server, looker, eyes, "radius");
        Map<Entity, Double> distances = new HashMap<>();
        double complete = radius;
        for (Entity entity : server.entities().keySet()) {
            Entity root = rootOf(server, entity);
            boolean placed = server.has(root, position)
                    && !server.isOwnedBy(root, player)
                    && always.stream().noneMatch(mark -> server.has(root, mark));
            if (!placed || !root.equals(entity)) {
                boolean expected = !placed || seen.contains(root);
                if (seen.contains(entity) == expected) continue;
                return Comparison.differs(expected ? "it lacks " + entity : "it has " + entity + " without its root");
            }
            double distance = looker == null ? Double.POSITIVE_INFINITY : distance(server, looker, root);
            if (seen.contains(entity)) {
                distances.put(entity, distance);
            } else if (distance + TOLERANCE < radius * (budgeted ? LEAST_SHARE : 1)) {
                return Comparison.differs("it lacks " + entity + ", which is only " + (float) distance + " away");
            } else {
                complete = Math.min(complete, distance + TOLERANCE);
            }
        }
        return judgeDistances(distances, complete, radius);
    }

    private static Comparison judgeDistances(Map<Entity, Double> distances, double complete, double radius) {
        for (Map.Entry<Entity, Double> each : distances.entrySet()) {
            if (each.getValue() > complete * LEAVING + TOLERANCE) {
                return Comparison.differs("it has " + each.getKey() + " at a distance of "
                        + each.getValue().floatValue() + ", though its sight is complete only up to "
                        + (float) complete);
            }
        }
        return new Comparison(Optional.empty(), radius == 0 ? 1 : complete / radius);
    }

    private static Entity rootOf(WorldState server, Entity entity) {
        Entity root = entity;
        while (server.has(root, ChildOf.class)) root = (Entity) server.field(root, ChildOf.class, "parent");
        return root;
    }

    private double distance(WorldState server, Entity one, Entity other) {
        return Math.hypot(
                number(server, one, position, "x") - number(server, other, position, "x"),
                number(server, one, position, "y") - number(server, other, position, "y"));
    }

    private static double number(WorldState server, Entity entity, Class<?> type, String field) {
        return (Float) server.field(entity, type, field);
    }
}
