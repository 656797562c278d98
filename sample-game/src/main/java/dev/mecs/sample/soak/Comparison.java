package dev.mecs.sample.soak;

import dev.mecs.runtime.Entity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The result of comparing a view with the part of the server's state that its player should see, rounded.
 *
 * @param difference the first that was found
 * @param sight the share of the player's radius that a budget has left, or 1
 */
record Comparison(Optional<String> difference, double sight) {
    /** Only a view that has a connection can have a budget. */
    static Comparison of(SoakGame game, WorldState server, WorldState view, int player, boolean budgeted) {
        for (Entity entity : view.entities().keySet()) {
            if (!server.entities().containsKey(entity)) return differs("it has " + entity + ", which is not alive");
            Map<String, Map<String, ?>> expected = visible(game, server, entity, player);
            Map<String, Map<String, ?>> actual = view.componentsOf(entity);
            if (!actual.equals(expected)) return differs(describe(entity, expected, actual));
        }
        SightRule sight = game.sight();
        if (sight != null) return sight.judge(server, view.entities().keySet(), player, budgeted);
        for (Entity entity : server.entities().keySet()) {
            if (!view.entities().containsKey(entity)) return differs("it lacks " + entity);
        }
        return new Comparison(Optional.empty(), 1);
    }

    static Comparison differs(String how) {
        return new Comparison(Optional.of(how), 0);
    }

    private static Map<String, Map<String, ?>> visible(SoakGame game, WorldState server, Entity entity, int player) {
        Map<String, Map<String, ?>> visible = new HashMap<>(server.componentsOf(entity));
        game.serverOnly().forEach(type -> visible.remove(type.getCanonicalName()));
        if (!server.isOwnedBy(entity, player)) {
            game.ownerOnly().forEach(type -> visible.remove(type.getCanonicalName()));
        }
        game.steps()
                .forEach((type, step) ->
                        visible.computeIfPresent(type.getCanonicalName(), (name, fields) -> rounded(fields, step)));
        return visible;
    }

    private static Map<String, ?> rounded(Map<String, ?> fields, float step) {
        Map<String, Object> rounded = new LinkedHashMap<>(fields);
        rounded.replaceAll((name, value) ->
                value instanceof Float exact ? (Object) (Math.round(exact / (double) step) * step) : value);
        return rounded;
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
