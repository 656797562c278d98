package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.EntryPoints;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToSet;
import dev.mecs.processor.analysis.callgraph.PrefabModel;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.validate.IsolationRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks inside method bodies that the simulation reaches no view code, and that no view reaches or edits the
 * simulation (MECS007).
 */
public final class IsolationCheck {

    private static final Set<String> EDITING_TYPES = Set.of(Member.COMMANDS, "dev/mecs/runtime/EntityLibrary");
    private static final Set<String> EDITS = Set.of("spawn", "spawnMany", "set", "setFor", "setSingleton", "remove");
    private static final Set<String> SIMULATION_API = IsolationRules.SIMULATION_API.stream()
            .map(name -> name.replace('.', '/'))
            .collect(Collectors.toUnmodifiableSet());
    private static final String TO_VIEW =
            "Send a message with Commands.send, and let a view's interpreter act on it. Move code that both sides need"
                    + " to a class of its own.";

    private final Program program;
    private final EntryPoints entryPoints;

    public IsolationCheck(Program program, EntryPoints entryPoints) {
        this.program = program;
        this.entryPoints = entryPoints;
    }

    /** Whether an operation belongs to a view, or uses a view's type. The simulation's call graphs stop there. */
    public boolean stopsSimulation(Operation operation) {
        return entryPoints.isViewCode(operation.method().owner().name())
                || viewTypeUsedBy(operation).isPresent();
    }

    public List<CallPathFinding> checkSimulation(List<ClassCode> classes, PointsToAnalysis pointsTo) {
        List<Violation> violations = new ArrayList<>();
        for (ClassCode.Entry entry :
                classes.stream().flatMap(code -> code.entries().stream()).toList()) {
            entry.given().stream()
                    .filter(type -> entryPoints.isViewCode(type)
                            && !entry.site().suppressed().contains(Code.MECS007.name()))
                    .map(type -> new Operation(
                            Operation.Kind.READ_STATIC, new Member(type, "", ""), List.of(), entry.site(), ""))
                    .forEach(
                            parameter -> intoView(new CallPath(parameter, null)).ifPresent(violations::add));
        }
        CallGraph graph = new CallGraph(program, Code.MECS007, this::stopsSimulation);
        entryPoints.start(graph, classes);
        pointsTo.dispatcher().addTargetsTo(graph);
        graph.walk().forEach(path -> intoView(path).ifPresent(violations::add));
        return findings(violations, "The simulation");
    }

    public List<CallPathFinding> checkViews(List<ClassCode.Entry> entries, PointsToAnalysis pointsTo) {
        if (entries.isEmpty()) {
            return List.of();
        }
        CallGraph graph = new CallGraph(program, Code.MECS007, operation -> false);
        entries.forEach(graph::start);
        Stream<Violation> calls = graph.walk().stream().flatMap(path -> intoSimulation(path).stream());
        Stream<Violation> edits = pointsTo.dispatcher().mecsCalls().stream()
                .filter(call -> call.domain().equals(ExecutionDomain.HOST)
                        && call.path().backwards().allMatch(path -> graph.reaches(path.operation())))
                .flatMap(call -> editOfSimulation(call).stream());
        return findings(Stream.concat(calls, edits).toList(), "A view");
    }

    /** Reports each forbidden type once for each method, however often the method uses it. */
    private static List<CallPathFinding> findings(List<Violation> violations, String subject) {
        return Violation.distinct(
                        violations,
                        violation -> List.of(
                                violation.path().operation().method().owner().name(),
                                violation.path().operation().method().label(),
                                violation.why()))
                .map(violation -> CallPathFinding.of(Code.MECS007, violation, subject, "that never happens"))
                .toList();
    }

    private Optional<Violation> intoView(CallPath path) {
        Operation operation = path.operation();
        String holder = operation.method().owner().name();
        if (entryPoints.isViewCode(holder)) {
            // A virtual call led into view code, so that call is reported.
            return Optional.ofNullable(path.previous())
                    .map(call -> new Violation(call, operation.method().label(), why(holder), TO_VIEW));
        }
        return viewTypeUsedBy(operation)
                .map(type -> new Violation(
                        path,
                        type.equals(operation.target().owner())
                                        && !operation.name().isEmpty()
                                ? operation.target().label()
                                : Member.simpleName(type),
                        why(type),
                        TO_VIEW));
    }

    private String why(String viewTypeUsedBy) {
        return entryPoints
                .viewData(viewTypeUsedBy)
                .map(name -> name + " exists only in views, and never enters the simulation")
                .orElse(Member.simpleName(viewTypeUsedBy) + " is a view's, and a server loads no view");
    }

    /** The view's class that an operation is made on, or names with a class literal. */
    private Optional<String> viewTypeUsedBy(Operation operation) {
        return Stream.concat(
                        Stream.of(operation.target().owner()),
                        operation.operands().stream()
                                .flatMap(IsolationCheck::spread)
                                .flatMap(operand -> operand instanceof Value.ClassLiteral literal
                                        ? Stream.of(literal.named())
                                        : Stream.empty()))
                .filter(type -> EntryPoints.VIEW_API.contains(Member.topLevel(type))
                        || entryPoints.isViewCode(type)
                        || entryPoints.viewData(type).isPresent())
                .findFirst();
    }

    private Optional<Violation> intoSimulation(CallPath path) {
        Operation operation = path.operation();
        Member target = operation.target();
        if (SIMULATION_API.contains(Member.topLevel(target.owner()))) {
            return Optional.of(new Violation(
                    path,
                    target.label(),
                    "a view never touches " + Member.simpleName(Member.topLevel(target.owner())),
                    IsolationRules.SEND));
        }
        if (target.is(Member.COMMANDS, "send") || target.is(Member.COMMANDS, "sendAbout")) {
            return Optional.of(new Violation(
                    path,
                    target.label(),
                    "only the simulation sends messages to views",
                    "Use ViewInput.send for the simulation, or Commands.loopback for this view's own interpreters."));
        }
        return Optional.empty();
    }

    private Optional<Violation> editOfSimulation(Call call) {
        Member target = call.target();
        if (!EDITING_TYPES.contains(target.owner()) || !EDITS.contains(target.name())) {
            return Optional.empty();
        }
        return call.arguments().stream()
                .flatMap(PointsToSet::stream)
                .flatMap(object -> object.type.startsWith("[") ? object.in(HeapObject.ELEMENTS) : Stream.of(object))
                .flatMap(object -> PrefabModel.componentsOf(program, object))
                .map(HeapObject::namedType)
                .filter(this::isReplicated)
                .findFirst()
                .map(type -> new Violation(
                        call.path(),
                        target.label() + " on " + Member.simpleName(type),
                        Member.simpleName(type)
                                + " is the simulation's, and a view writes only components whose scope is VIEW",
                        IsolationRules.SEND));
    }

    private boolean isReplicated(String type) {
        return program.find(type)
                .filter(code -> code.is(ClassCode.Trait.COMPONENT) && !code.is(ClassCode.Trait.VIEW_SCOPE))
                .isPresent();
    }

    /** A call's variable arguments, or the one value. */
    private static Stream<Value> spread(Value value) {
        return value instanceof Value.NewArray ? value.parts().stream() : Stream.of(value);
    }
}
