package dev.mecs.diagnostics.inspector;

import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.drawing.GraphDrawing;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Describes a game to the inspector's page: its types, its methods and the drawing of its systems. None of this changes
 * until a reload.
 */
final class GameDescription {
    private final GameRegistry game;
    private final String room;

    /** The room's name is empty for a game that is in none. */
    GameDescription(GameRegistry game, String room) {
        this.room = room;
        this.game = game;
    }

    /** The methods that a tick can run, systems first. */
    static List<GameRegistry.Method> shown(GameRegistry game) {
        return game.describeMethods().stream()
                .filter(method -> method.kind() != GameRegistry.Method.Kind.STARTUP)
                .sorted(Comparator.comparing(method -> method.kind() != GameRegistry.Method.Kind.SYSTEM))
                .toList();
    }

    /** Tells the games apart that one simulation runs, from reload to reload. */
    static String versionOf(GameRegistry game) {
        return Integer.toString(System.identityHashCode(game));
    }

    Object description() {
        Schema schema = Schema.of(game);
        Map<String, Object> writes = new HashMap<>();
        systems()
                .forEach(system -> writes.put(
                        system.id(),
                        system.writes().stream().map(DataType::name).toList()));
        Map<String, Object> description = new HashMap<>();
        description.put("version", versionOf(game));
        description.put("room", room);
        description.put("ticksPerSecond", game.ticksPerSecond());
        description.put("schema", schema);
        description.put("labels", schema.types().stream().map(schema::shortName).toList());
        description.put("replication", game.describeReplication());
        description.put("prefabs", List.copyOf(game.prefabs().keySet()));
        description.put(
                "methods", shown(game).stream().map(GameDescription::describe).toList());
        description.put("writes", writes);
        description.put("pageSize", StateReader.PAGE_SIZE);
        description.put("maxLists", StateReader.MAX_LISTS);
        return description;
    }

    private static Object describe(GameRegistry.Method method) {
        return Map.of(
                "name", method.name(),
                "system", method.system(),
                "conditions", method.conditions(),
                "indexes", method.indexes());
    }

    String svg() {
        return new GraphDrawing(new SystemGraph(systems())).svg();
    }

    private List<SystemNode> systems() {
        Map<String, List<GameRegistry.Method>> steps = game.describeMethods().stream()
                .filter(method -> method.kind() == GameRegistry.Method.Kind.SYSTEM)
                .collect(Collectors.groupingBy(GameRegistry.Method::system, LinkedHashMap::new, Collectors.toList()));
        List<SystemNode> systems = new ArrayList<>();
        steps.forEach((name, methods) -> {
            String first = methods.get(0).name();
            Location owner = Location.ofType(first.substring(0, first.lastIndexOf('.')));
            systems.add(new SystemNode(
                    name,
                    name,
                    owner,
                    types(methods, GameRegistry.Method::reads),
                    types(methods, GameRegistry.Method::writes)));
        });
        return systems;
    }

    private static List<DataType> types(
            List<GameRegistry.Method> steps, Function<GameRegistry.Method, List<Class<?>>> uses) {
        return steps.stream()
                .flatMap(step -> uses.apply(step).stream())
                .distinct()
                .map(type -> new DataType(type.getName(), type.getSimpleName(), !type.isRecord()))
                .toList();
    }
}
