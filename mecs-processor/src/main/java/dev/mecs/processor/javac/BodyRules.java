package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.util.Elements;

/** Runs the rules of bodies over a whole program, and keeps what they found. */
final class BodyRules {
    /** Findings of one kind, and the games or views to show them on if they have no place in source. */
    record Findings(List<Verdict> verdicts, List<GameModel> games) {}

    private static final String VISIBLE_TO = Member.RUNTIME + "VisibleTo";

    private final Program program;
    private final Compiled compiled;
    private final Elements elements;
    private final Sides sides;
    private final Wall wall;
    private final CallGraph graph;
    private final PointsTo pointsTo;
    private final List<Step> steps;
    private final Determinism determinism;

    BodyRules(Program program, Compiled compiled, Elements elements) {
        this.program = program;
        this.compiled = compiled;
        this.elements = elements;
        sides = new Sides(program, compiled);
        wall = new Wall(program, sides);
        graph = new CallGraph(program, Code.MECS008, wall::stopsSimulation);
        sides.start(graph, sides.simulationClasses(heldTo(Code.MECS008, compiled.games())));
        pointsTo = new PointsTo(program, graph, UnicodeTables::isInPattern);
        Roots roots = new Roots(program, pointsTo);
        roots.analyse(
                sides.simulationClasses(compiled.games()).stream()
                        .flatMap(code -> code.entries().stream())
                        .toList(),
                sides.viewEntries(compiled.views()),
                graph.walk());
        pointsTo.dispatcher().addTargetsTo(graph);
        steps = graph.walk().stream()
                .filter(step -> !wall.stopsSimulation(step.use()))
                .toList();
        determinism = new Determinism(program, graph, pointsTo, roots.resources());
    }

    List<Findings> errors() {
        List<GameModel> games = heldTo(Code.MECS007, compiled.games());
        List<GameModel> views = heldTo(Code.MECS007, compiled.views());
        List<GameModel> ordered = heldTo(Code.MECS014, compiled.gamesAndViews());
        return List.of(
                new Findings(wall.checkSimulation(sides.simulationClasses(games), pointsTo), games),
                new Findings(wall.checkViews(sides.viewEntries(views), pointsTo), views),
                new Findings(determinism.check(steps), heldTo(Code.MECS008, compiled.games())),
                new Findings(CommandOrder.check(program, pointsTo, ordered), ordered));
    }

    /** The calls of code that was not there to be checked. */
    Findings unseen() {
        return new Findings(
                new UnseenCode(program, graph, pointsTo)
                        .find(steps, !compiled.games().isEmpty()).stream()
                                .map(offence -> Verdict.of(Code.MECS008, offence, "The simulation", "you trust it"))
                                .toList(),
                compiled.games());
    }

    MessageTraffic traffic() {
        return new MessageTraffic(program, pointsTo);
    }

    /** What the registry of each game should say, by its class. */
    Map<String, RegistryConstants> registries() {
        Predicate<MethodCode> unchecked = determinism.unchecked();
        // No suppression hides a VisibleTo, so this walk is under a rule that has none in bodies.
        CallGraph all = new CallGraph(program, Code.MECS001, wall::stopsSimulation);
        sides.start(all, sides.simulationClasses(compiled.games()));
        pointsTo.dispatcher().addTargetsTo(all);
        all.walk();
        Set<Object> hiding = all.routes()
                .leadingTo(use -> use.target().owner().equals(VISIBLE_TO)
                        && (use.kind() == Use.Kind.NEW || use.name().equals("of")));
        Map<String, RegistryConstants> registries = new TreeMap<>();
        compiled.games()
                .forEach(game -> registries.put(
                        Member.internalName(game.type().registry()),
                        RegistryConstants.of(game, program, unchecked, hiding::contains)));
        return registries;
    }

    /** The games or views that do not lift a rule for the modules that they take from libraries. */
    private List<GameModel> heldTo(Code rule, List<GameModel> games) {
        return games.stream()
                .filter(game -> !SuppressedCodes.lifts(
                        elements.getTypeElement(game.type().canonicalName()), rule))
                .toList();
    }
}
