package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.report.DeclaredType;
import dev.mecs.diagnostics.report.Game;
import dev.mecs.diagnostics.report.GameView;
import dev.mecs.diagnostics.report.PredictedMember;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.Report;
import dev.mecs.diagnostics.report.drawing.ContentHash;
import dev.mecs.diagnostics.report.drawing.GraphDrawing;
import dev.mecs.diagnostics.report.drawing.Markup;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a report as one HTML page. The page loads nothing, and is readable with its script disabled. */
final class HtmlReport {
    private static final String STYLE = BundledFiles.text(HtmlReport.class, "page.css");
    private static final String SCRIPT = BundledFiles.text(HtmlReport.class, "page.js");
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src " + ContentHash.of(SCRIPT);
    private static final String OUTSIDE = "outside-games";

    private final Markup page = new Markup();
    private final Report report;

    private HtmlReport(Report report) {
        this.report = report;
    }

    static String of(Report report) {
        return new HtmlReport(report).write();
    }

    private String write() {
        List<Game> games = report.games();
        String title =
                games.size() == 1 ? games.get(0).label() : games.isEmpty() ? "Declarations" : games.size() + " games";
        page.trusted("<!DOCTYPE html>\n")
                .open("html", "lang", "en")
                .open("head")
                .empty("meta", "charset", "utf-8");
        page.empty("meta", "http-equiv", "Content-Security-Policy", "content", POLICY);
        page.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        page.element("title", title + " · MECS report")
                .open("style")
                .trusted(STYLE)
                .close()
                .close()
                .open("body");
        header(title);
        page.line().open("main");
        problems();
        games.forEach(this::game);
        report.views().forEach(this::view);
        outsideGames();
        return page.close()
                .line()
                .open("script")
                .trusted(SCRIPT)
                .close()
                .close()
                .close()
                .line()
                .toString();
    }

    private void header(String title) {
        long warnings = report.problems().stream().filter(Problem::isWarning).count();
        long errors = report.problems().size() - warnings;
        page.line().open("header").element("span", "MECS", "class", "brand").element("h1", title);
        if (errors > 0) {
            page.element("a", count(errors, "error"), "class", "status error", "href", "#problems");
        }
        if (warnings > 0) {
            page.element("a", count(warnings, "warning"), "class", "status warning", "href", "#problems");
        }
        if (report.problems().isEmpty()) {
            page.element("span", "No MECS errors", "class", "status fine");
        }
        page.open("nav");
        if (report.games().size() == 1) {
            for (String part : List.of("Graph", "Types", "Methods")) {
                page.element("a", part, "href", "#" + report.games().get(0).name() + "/" + part);
            }
        } else {
            report.games().forEach(game -> page.element("a", game.label(), "href", "#" + game.name() + "/Graph"));
        }
        page.close()
                .empty(
                        "input",
                        "type",
                        "search",
                        "placeholder",
                        "Find a type or method",
                        "aria-label",
                        "Find a type or method",
                        "hidden",
                        "");
        page.close();
    }

    private void problems() {
        if (report.problems().isEmpty()) {
            return;
        }
        page.open("section", "id", "problems").element("h2", "Problems");
        for (Problem problem : report.problems()) {
            Diagnostic diagnostic = problem.diagnostic();
            page.line()
                    .open("details", "class", "problem " + problem.severity())
                    .open("summary");
            page.element("b", diagnostic.code().name(), "title", problem.severity())
                    .element("span", diagnostic.summary());
            if (!problem.file().isEmpty()) {
                String line = problem.line() > 0 ? ":" + problem.line() : "";
                page.element(
                        "code",
                        problem.file().substring(problem.file().lastIndexOf('/') + 1) + line,
                        "title",
                        problem.file() + line);
            }
            page.close().element("pre", diagnostic.fix());
            page.open("p")
                    .text("More: ")
                    .element("code", "java -jar mecs.jar explain " + diagnostic.code())
                    .close()
                    .close();
        }
        page.close();
    }

    private void game(Game game) {
        page.line()
                .open("section", "class", "game", "id", game.name() + "/Graph")
                .element("h2", game.name());
        figures(game);
        if (!game.complete()) {
            page.element("p", "Declarations that break a rule are left out below.", "class", "hint");
        }
        graph(
                game.graph(),
                game.predicted().stream()
                        .flatMap(member -> Stream.ofNullable(member.system()))
                        .collect(Collectors.toSet()));
        prediction(game);
        Set<String> conflicting =
                game.graph().conflicts().keySet().stream().map(DataType::id).collect(Collectors.toSet());
        new SchemaHtml(page, game.name(), game.schema(), conflicting).write();
        page.close();
    }

    private void view(GameView view) {
        page.line().open("section", "id", view.name()).element("h2", view.name());
        page.element(
                "p",
                "A view of " + view.game() + ". Its systems run in every frame, in the order below."
                        + (view.complete() ? "" : " Declarations that break a rule are left out."),
                "class",
                "hint");
        new SchemaHtml(page, view.name(), view.schema(), Set.of()).write();
        page.close();
    }

    private void figures(Game game) {
        page.open("p", "class", "figures");
        figure(game.graph().systems().size(), "system");
        figure(
                game.schema().methods().stream()
                        .filter(method -> method.schedule() == null)
                        .count(),
                "other method");
        figure(types(game, DeclaredType.Kind.COMPONENT) + types(game, DeclaredType.Kind.SINGLETON), "component");
        figure(types(game, DeclaredType.Kind.MESSAGE) + types(game, DeclaredType.Kind.INPUT), "message");
        page.open("span")
                .element("b", String.valueOf(game.ticksPerSecond()))
                .text(" Hz")
                .close()
                .close();
    }

    private static long types(Game game, DeclaredType.Kind kind) {
        return game.schema().types().stream()
                .filter(type -> type.kind() == kind)
                .count();
    }

    private void figure(long number, String noun) {
        page.open("span")
                .element("b", String.valueOf(number))
                .text(" " + noun + (number == 1 ? "" : "s"))
                .close();
    }

    private void prediction(Game game) {
        if (game.predicted().isEmpty()) {
            return;
        }
        page.line()
                .element("h3", "Prediction", "id", game.name() + "/Prediction")
                .open("table", "class", "prediction")
                .open("thead")
                .open("tr");
        List.of("Predicted", "Kind", "Because").forEach(title -> page.element("th", title));
        page.close().close();
        for (PredictedMember member : game.predicted()) {
            page.line()
                    .open("tr")
                    .open("td")
                    .element("code", member.label(), "title", member.name())
                    .close();
            page.element("td", member.isMethod() ? "method" : "type")
                    .element("td", member.reason())
                    .close();
        }
        page.close();
    }

    private void graph(SystemGraph graph, Set<String> predicted) {
        if (graph.systems().isEmpty()) {
            page.element("p", "This game has no systems.", "class", "hint");
            return;
        }
        GraphDrawing drawing = new GraphDrawing(graph, predicted);
        page.line().open("figure").open("figcaption");
        page.element("span", "writer to reader", "class", "key flow");
        if (!graph.conflicts().isEmpty()) {
            page.element("span", "conflict: both write one type", "class", "key conflict");
        }
        if (!graph.cycles().isEmpty()) {
            page.element("span", "cycle: none can go first", "class", "key cycle");
        }
        if (graph.isRunnable()) {
            page.element("span", "Numbers give the order in a tick.");
        }
        if (!predicted.isEmpty()) {
            page.element("span", "A dashed card runs ahead on clients.");
        }
        if (drawing.hiddenLinks() > 0) {
            page.element(
                    "span",
                    "Select a system for all its arrows: " + drawing.hiddenLinks() + " that others imply are hidden.");
        }
        page.open("span", "class", "zoom", "hidden", "");
        page.element("button", "−", "data-zoom", "out", "aria-label", "Zoom out")
                .element("button", "Fit", "data-zoom", "fit");
        page.element("button", "+", "data-zoom", "in", "aria-label", "Zoom in")
                .close()
                .close();
        page.open("div", "class", "canvas").trusted(drawing.svg()).close();
        page.element("div", "", "class", "selection scrolls", "aria-live", "polite")
                .close();
    }

    private void outsideGames() {
        boolean library = report.games().isEmpty() && report.views().isEmpty();
        if (library || !report.outsideGames().isEmpty()) {
            page.line().open("section", "id", OUTSIDE).element("h2", library ? "No game" : "In no game");
            page.element(
                    "p",
                    library
                            ? "This compilation has no valid @EcsGame, so there is no graph."
                            : "No game of this compilation includes these.",
                    "class",
                    "hint");
            new SchemaHtml(page, OUTSIDE, report.outsideGames(), Set.of()).write();
            page.close();
        }
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
