package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.validate.WallRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** MECS007 inside bodies: neither the simulation's code nor a view's reaches the other side. */
final class Wall {

    private static final Set<String> EDITORS = Set.of(Member.COMMANDS, "dev/mecs/runtime/EntityLibrary");
    private static final Set<String> EDITS = Set.of("spawn", "spawnMany", "set", "setSingleton", "remove");
    private static final Set<String> SIMULATION_API = WallRules.SIMULATION_SIDE.stream()
            .map(name -> name.replace('.', '/'))
            .collect(Collectors.toUnmodifiableSet());
    private static final String TO_VIEW =
            "Send a message with Commands.send, and let a view's interpreter act on it. Move code that both sides need"
                    + " to a class of its own.";

    private final Program program;
    private final Sides sides;

    Wall(Program program, Sides sides) {
        this.program = program;
        this.sides = sides;
    }

    /** Whether a use is over the wall, if the simulation gets to it. No walk of the simulation goes on from there. */
    boolean stopsSimulation(Use use) {
        return sides.isViewCode(use.method().owner().name()) || viewThing(use).isPresent();
    }

    List<Verdict> checkSimulation(List<ClassCode> classes, PointsTo pointsTo) {
        List<Offence> offences = new ArrayList<>();
        for (ClassCode.Entry entry :
                classes.stream().flatMap(code -> code.entries().stream()).toList()) {
            entry.given().stream()
                    .filter(type ->
                            sides.isViewCode(type) && !entry.place().lifted().contains(Code.MECS007.name()))
                    .map(type -> new Use(Use.Kind.READ_STATIC, new Member(type, "", ""), List.of(), entry.place(), ""))
                    .forEach(parameter -> intoView(new Step(parameter, null)).ifPresent(offences::add));
        }
        CallGraph graph = new CallGraph(program, Code.MECS007, this::stopsSimulation);
        sides.start(graph, classes);
        pointsTo.dispatcher().addTargetsTo(graph);
        graph.walk().forEach(step -> intoView(step).ifPresent(offences::add));
        return verdicts(offences, "The simulation");
    }

    List<Verdict> checkViews(List<ClassCode.Entry> entries, PointsTo pointsTo) {
        if (entries.isEmpty()) {
            return List.of();
        }
        CallGraph graph = new CallGraph(program, Code.MECS007, use -> false);
        entries.forEach(graph::start);
        Stream<Offence> calls = graph.walk().stream().flatMap(step -> intoSimulation(step).stream());
        Stream<Offence> edits = pointsTo.dispatcher().mecsCalls().stream()
                .filter(call -> call.actor().equals(Actor.HOST)
                        && call.step().back().allMatch(step -> graph.reaches(step.use())))
                .flatMap(call -> editOfSimulation(call).stream());
        return verdicts(Stream.concat(calls, edits).toList(), "A view");
    }

    /** A method that touches one thing over the wall has made one mistake, however often it does. */
    private static List<Verdict> verdicts(List<Offence> offences, String side) {
        return Offence.distinct(
                        offences,
                        offence -> List.of(
                                offence.step().use().method().owner().name(),
                                offence.step().use().method().label(),
                                offence.why()))
                .map(offence -> Verdict.of(Code.MECS007, offence, side, "that never happens"))
                .toList();
    }

    private Optional<Offence> intoView(Step step) {
        Use use = step.use();
        String holder = use.method().owner().name();
        if (sides.isViewCode(holder)) {
            // A virtual call led here, so that is the crossing.
            return Optional.ofNullable(step.previous())
                    .map(call -> new Offence(call, use.method().label(), why(holder), TO_VIEW));
        }
        return viewThing(use)
                .map(type -> new Offence(
                        step,
                        type.equals(use.target().owner()) && !use.name().isEmpty()
                                ? use.target().label()
                                : Member.simpleName(type),
                        why(type),
                        TO_VIEW));
    }

    private String why(String viewThing) {
        return sides.viewData(viewThing)
                .map(name -> name + " exists only in views, and never enters the simulation")
                .orElse(Member.simpleName(viewThing) + " is a view's, and a server loads no view");
    }

    /** The view's class that a use is made on, or names with a class literal. */
    private Optional<String> viewThing(Use use) {
        return Stream.concat(
                        Stream.of(use.target().owner()),
                        use.operands().stream()
                                .flatMap(Wall::spread)
                                .flatMap(operand -> operand instanceof Value.ClassLiteral literal
                                        ? Stream.of(literal.named())
                                        : Stream.empty()))
                .filter(type -> Sides.VIEW_API.contains(Member.topLevel(type))
                        || sides.isViewCode(type)
                        || sides.viewData(type).isPresent())
                .findFirst();
    }

    private Optional<Offence> intoSimulation(Step step) {
        Use use = step.use();
        Member target = use.target();
        if (SIMULATION_API.contains(Member.topLevel(target.owner()))) {
            return Optional.of(new Offence(
                    step,
                    target.label(),
                    "a view never touches " + Member.simpleName(Member.topLevel(target.owner())),
                    WallRules.SEND));
        }
        if (target.is(Member.COMMANDS, "send")) {
            return Optional.of(new Offence(
                    step,
                    target.label(),
                    "only the simulation sends messages to views",
                    "Use ViewInput.send for the simulation, or Commands.loopback for this view's own interpreters."));
        }
        return Optional.empty();
    }

    private Optional<Offence> editOfSimulation(Call call) {
        Member target = call.target();
        if (!EDITORS.contains(target.owner()) || !EDITS.contains(target.name())) {
            return Optional.empty();
        }
        return call.arguments().stream()
                .flatMap(ObjectSet::stream)
                .flatMap(object -> object.type.startsWith("[") ? object.in(HeapObject.ELEMENTS) : Stream.of(object))
                .map(HeapObject::namedType)
                .filter(this::isReplicated)
                .findFirst()
                .map(type -> new Offence(
                        call.step(),
                        target.label() + " on " + Member.simpleName(type),
                        Member.simpleName(type)
                                + " is the simulation's, and a view writes only components whose scope is VIEW",
                        WallRules.SEND));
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
