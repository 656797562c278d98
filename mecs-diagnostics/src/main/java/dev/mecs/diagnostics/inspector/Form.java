package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Prefab;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The URL-encoded parameters of a request to the inspector, in their order. A missing or malformed one throws
 * {@link IllegalArgumentException}.
 */
final class Form {
    private final Map<String, List<String>> values = new LinkedHashMap<>();

    Form(String urlEncoded) {
        Pattern.compile("&")
                .splitAsStream(urlEncoded)
                .filter(pair -> !pair.isEmpty())
                .forEach(pair -> {
                    String[] parts = pair.split("=", 2);
                    values.computeIfAbsent(
                                    URLDecoder.decode(parts[0], StandardCharsets.UTF_8), name -> new ArrayList<>())
                            .add(parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
                });
    }

    Set<String> names() {
        return values.keySet();
    }

    List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    String text(String name) {
        if (all(name).size() != 1) {
            throw new IllegalArgumentException("The request needs one " + name + ".");
        }
        return all(name).get(0);
    }

    /** The game's prefab that the request names. */
    Prefab prefab(GameRegistry game) {
        Prefab prefab = game.prefabs().get(text("prefab"));
        if (prefab == null) {
            throw new IllegalArgumentException("The game has no such prefab.");
        }
        return prefab;
    }

    /** The entity that the request is about, or {@link Entity#NONE} for the singletons. */
    Entity entity() {
        return FieldParser.entity(text("entity"));
    }
}
