package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.DeclaredPrefab;
import dev.mecs.diagnostics.report.DeclaredType;
import dev.mecs.diagnostics.report.Game;
import dev.mecs.diagnostics.report.GameMethod;
import dev.mecs.diagnostics.report.GameView;
import dev.mecs.diagnostics.report.Layout;
import dev.mecs.diagnostics.report.PredictedMember;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.Report;
import dev.mecs.diagnostics.report.Schema;
import dev.mecs.diagnostics.report.Use;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * Writes a report as JSON for other tools: the problems, and each game's schema and graph. The manual describes the
 * keys.
 */
final class JsonReport {
    /** Rises when a key is removed or changes its meaning, but not when one is added. */
    private static final int VERSION = 1;

    private JsonReport() {}

    static String of(Report report) {
        return new JsonObject()
                .put("format", "mecs-report")
                .put("version", VERSION)
                .put("problems", each(report.problems(), JsonReport::problem))
                .put("games", each(report.games(), JsonReport::game))
                .put("views", each(report.views(), JsonReport::view))
                .put("outsideGames", withSchema(new JsonObject(), report.outsideGames()))
                .text();
    }

    private static JsonObject problem(Problem problem) {
        return new JsonObject()
                .put("code", problem.diagnostic().code())
                .put("severity", problem.severity())
                .put("summary", problem.diagnostic().summary())
                .put("fix", problem.diagnostic().fix())
                .put("file", problem.file().isEmpty() ? null : problem.file())
                .put("line", problem.line() > 0 ? problem.line() : null)
                .put("column", problem.column() > 0 ? problem.column() : null);
    }

    private static JsonObject game(Game game) {
        JsonObject json = new JsonObject()
                .put("name", game.name())
                .put("ticksPerSecond", game.ticksPerSecond())
                .put("complete", game.complete());
        return withSchema(json, game.schema())
                .put("graph", graph(game.graph()))
                .put("predicted", game.predicted().isEmpty() ? null : each(game.predicted(), JsonReport::predicted));
    }

    private static JsonObject predicted(PredictedMember member) {
        return new JsonObject()
                .put("name", member.name())
                .put("kind", member.isMethod() ? "method" : "type")
                .put("reason", member.reason());
    }

    private static JsonObject view(GameView view) {
        return withSchema(
                new JsonObject()
                        .put("name", view.name())
                        .put("game", view.game())
                        .put("complete", view.complete()),
                view.schema());
    }

    private static JsonObject withSchema(JsonObject json, Schema schema) {
        return json.put("types", each(schema.types(), JsonReport::type))
                .put("methods", each(schema.methods(), JsonReport::method))
                .put("prefabs", schema.prefabs().isEmpty() ? null : each(schema.prefabs(), JsonReport::prefab));
    }

    private static JsonObject prefab(DeclaredPrefab prefab) {
        return new JsonObject()
                .put("name", prefab.name())
                .put("components", each(prefab.components(), DeclaredPrefab.Part::type))
                .put("entities", prefab.entities());
    }

    private static JsonObject type(DeclaredType type) {
        JsonObject json = new JsonObject()
                .put("name", type.name())
                .put("kind", JsonObject.camelCase(type.kind()))
                .put("id", type.id());
        DeclaredType.Scope scope = type.scope();
        json.put("scope", scope == null || scope == DeclaredType.Scope.SHARED ? null : JsonObject.camelCase(scope));
        json.flag("toggled", type.toggled())
                .flag("alwaysInSight", type.alwaysInSight())
                .put("history", type.history() == 0 ? null : type.history())
                .put("orderBy", type.orderBy());
        Layout layout = type.layout();
        if (layout != null) {
            Iterator<Long> offsets = layout.offsets().iterator();
            json.put("valid", layout.valid()).put("size", layout.size());
            json.put("fields", each(layout.fields(), field -> field(field, offsets.next())));
        }
        return json.put("uses", type.kind() == DeclaredType.Kind.QUERY ? each(type.uses(), JsonReport::use) : null);
    }

    private static JsonObject field(Layout.Field field, long offset) {
        return new JsonObject()
                .put("name", field.name())
                .put("type", field.type())
                .put("offset", offset)
                .put("size", field.size())
                .put("onDestroy", field.onDestroy())
                .flag("recipient", field.recipient())
                .flag("coordinate", field.coordinate())
                .flag("indexed", field.indexed())
                .flag("sightRadius", field.sightRadius())
                .put("columns", each(field.columns(), JsonReport::column));
    }

    private static JsonObject column(Layout.Column column) {
        return new JsonObject()
                .put("path", column.path())
                .put("scalar", column.scalar())
                .put("count", column.count())
                .put("offset", column.offset())
                .put("precision", column.precision())
                .flag("angle", column.angle());
    }

    private static JsonObject method(GameMethod method) {
        JsonObject json = new JsonObject()
                .put("name", method.name())
                .put("id", method.id())
                .put("role", JsonObject.camelCase(method.role()));
        GameMethod.Schedule schedule = method.schedule();
        if (schedule != null) {
            json.put("system", schedule.system()).put("step", schedule.step()).put("perEntity", schedule.perEntity());
            json.put("every", schedule.every()).put("offset", schedule.offset());
        }
        json.put("when", method.conditions().isEmpty() ? null : each(method.conditions(), JsonReport::condition));
        json.put("orderBy", method.orderBy());
        return json.put("uses", each(method.uses(), JsonReport::use)).put("services", method.services());
    }

    private static JsonObject condition(GameMethod.Condition condition) {
        return new JsonObject().put("type", condition.type()).put("is", condition.constants());
    }

    private static JsonObject use(Use use) {
        return new JsonObject()
                .put("type", use.type())
                .put("access", JsonObject.camelCase(use.access()))
                .flag("previous", use.previous())
                .flag("maybe", use.maybe())
                .flag("fromParent", use.fromParent())
                .flag("asSeen", use.asSeen())
                .put("query", use.query());
    }

    private static JsonObject graph(SystemGraph graph) {
        return new JsonObject()
                .put("systems", each(graph.systems(), SystemNode::id))
                .put("order", graph.isRunnable() ? each(graph.order(), SystemNode::id) : null)
                .put("edges", each(graph.edges(), JsonReport::edge))
                .put(
                        "conflicts",
                        each(
                                graph.conflicts().entrySet(),
                                conflict -> new JsonObject()
                                        .put("type", conflict.getKey().id())
                                        .put("writers", each(conflict.getValue(), SystemNode::id))))
                .put("cycles", each(graph.cycles(), cycle -> each(cycle, JsonReport::edge)));
    }

    private static JsonObject edge(SystemGraph.Edge edge) {
        return new JsonObject()
                .put("writer", edge.writer().id())
                .put("type", edge.type().id())
                .put("reader", edge.reader().id());
    }

    private static <T, R> List<R> each(Collection<T> items, Function<T, R> convert) {
        return items.stream().map(convert).toList();
    }
}
