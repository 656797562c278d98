package dev.mecs.processor.analysis;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.EntryPoints;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToRoots;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.CallPathFinding;
import dev.mecs.processor.analysis.rules.CommandOrderCheck;
import dev.mecs.processor.analysis.rules.IsolationCheck;
import dev.mecs.processor.analysis.rules.MessageSends;
import dev.mecs.processor.analysis.rules.PredictedCallCheck;
import dev.mecs.processor.analysis.rules.determinism.DeterminismCheck;
import dev.mecs.processor.analysis.rules.determinism.MissingCodeCheck;
import dev.mecs.processor.analysis.rules.determinism.UnicodeCheck;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.util.Elements;

/**
 * Builds the simulation's call graph and the points-to analysis, and runs every whole-program check on them. A check
 * with a new error code is added in {@link #errors}.
 */
final class ProgramChecks {
    /** Findings of one kind, and the games or views to show them on if they have no place in source. */
    record FindingGroup(List<CallPathFinding> findings, List<GameModel> games) {}

    private static final String VISIBLE_TO = Member.RUNTIME + "VisibleTo";

    private final Program program;
    private final Compilation compilation;
    private final Elements elements;
    private final EntryPoints entryPoints;
    private final IsolationCheck isolation;
    private final CallGraph graph;
    private final PointsToAnalysis pointsTo;
    private final List<CallPath> paths;
    private final DeterminismCheck determinism;

    ProgramChecks(Program program, Compilation compilation, Elements elements) {
        this.program = program;
        this.compilation = compilation;
        this.elements = elements;
        entryPoints = new EntryPoints(program, compilation);
        isolation = new IsolationCheck(program, entryPoints);
        graph = new CallGraph(program, Code.MECS008, isolation::stopsSimulation);
        entryPoints.start(graph, entryPoints.simulationClasses(checkedFor(Code.MECS008, compilation.games())));
        pointsTo = new PointsToAnalysis(program, graph, UnicodeCheck::isInPattern);
        PointsToRoots roots = new PointsToRoots(program, pointsTo);
        roots.analyse(
                entryPoints.simulationClasses(compilation.games()).stream()
                        .flatMap(code -> code.entries().stream())
                        .toList(),
                entryPoints.viewEntries(compilation.views()),
                graph.walk());
        pointsTo.dispatcher().addTargetsTo(graph);
        paths = graph.walk().stream()
                .filter(path -> !isolation.stopsSimulation(path.operation()))
                .toList();
        determinism = new DeterminismCheck(program, graph, pointsTo, roots.resources());
    }

    List<FindingGroup> errors() {
        List<GameModel> games = checkedFor(Code.MECS007, compilation.games());
        List<GameModel> views = checkedFor(Code.MECS007, compilation.views());
        List<GameModel> ordered = checkedFor(Code.MECS014, compilation.gamesAndViews());
        List<GameModel> predicting = checkedFor(Code.MECS015, compilation.games());
        return List.of(
                new FindingGroup(isolation.checkSimulation(entryPoints.simulationClasses(games), pointsTo), games),
                new FindingGroup(isolation.checkViews(entryPoints.viewEntries(views), pointsTo), views),
                new FindingGroup(determinism.check(paths), checkedFor(Code.MECS008, compilation.games())),
                new FindingGroup(CommandOrderCheck.check(program, pointsTo, ordered), ordered),
                new FindingGroup(PredictedCallCheck.check(pointsTo, predicting), predicting));
    }

    /** Warnings for calls of code that is not on the class path, and so was not checked. */
    FindingGroup missingCode() {
        return new FindingGroup(
                new MissingCodeCheck(program, graph, pointsTo)
                        .find(paths, !compilation.games().isEmpty()).stream()
                                .map(violation ->
                                        CallPathFinding.of(Code.MECS008, violation, "The simulation", "you trust it"))
                                .toList(),
                compilation.games());
    }

    MessageSends sends() {
        return new MessageSends(program, pointsTo);
    }

    /** The constants to write into each game's registry, by the registry's internal name. */
    Map<String, RegistryConstants> registries() {
        Predicate<MethodCode> unchecked = determinism.unchecked();
        // Suppressions must not hide a VisibleTo, so this graph uses a code that cannot be suppressed in bodies.
        CallGraph all = new CallGraph(program, Code.MECS001, isolation::stopsSimulation);
        entryPoints.start(all, entryPoints.simulationClasses(compilation.games()));
        pointsTo.dispatcher().addTargetsTo(all);
        all.walk();
        Set<Object> reachingVisibleTo = all.edges()
                .leadingTo(operation -> operation.target().owner().equals(VISIBLE_TO)
                        && (operation.kind() == Operation.Kind.NEW
                                || operation.name().equals("of")));
        Map<String, RegistryConstants> registries = new TreeMap<>();
        compilation
                .games()
                .forEach(game -> registries.put(
                        Member.internalName(game.type().registry()),
                        RegistryConstants.of(game, program, unchecked, reachingVisibleTo::contains)));
        return registries;
    }

    /**
     * The games or views that do not suppress a rule. Suppressing it there exempts the modules that they take from
     * libraries.
     */
    private List<GameModel> checkedFor(Code rule, List<GameModel> games) {
        return games.stream()
                .filter(game -> !SuppressedCodes.suppresses(
                        elements.getTypeElement(game.type().canonicalName()), rule))
                .toList();
    }
}
