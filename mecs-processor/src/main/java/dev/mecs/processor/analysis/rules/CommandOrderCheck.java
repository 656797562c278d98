package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToRoots;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.validate.GameRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reports two systems that set and remove the same component in an order that only their names decide (MECS014).
 * Commands apply in the order of their systems, so a rename would change whether the component survives.
 */
public final class CommandOrderCheck {
    /**
     * A call that a system can reach.
     *
     * @param type the component's internal name
     * @param ownEntity whether it is only ever for the entity that the system visits
     */
    private record Command(MethodModel system, CallPath path, String type, boolean ownEntity) {}

    private final Program program;
    private final List<Call> calls;
    private final List<Command> sets = new ArrayList<>();
    private final List<Command> removes = new ArrayList<>();

    private CommandOrderCheck(Program program, List<Call> calls) {
        this.calls = calls;
        this.program = program;
    }

    /** One error for each pair of systems and type, however many games have them. */
    public static List<CallPathFinding> check(Program program, PointsToAnalysis pointsTo, List<GameModel> games) {
        List<Call> calls = pointsTo.dispatcher().mecsCalls().stream()
                .filter(call -> call.target().is(Member.COMMANDS, "set")
                        || call.target().is(Member.COMMANDS, "setFor")
                        || call.target().is(Member.COMMANDS, "remove"))
                .filter(call -> call.path()
                        .backwards()
                        .noneMatch(path -> path.operation().suppresses(Code.MECS014)))
                .toList();
        Map<String, CallPathFinding> findings = new LinkedHashMap<>();
        for (GameModel game : games) {
            new CommandOrderCheck(program, calls)
                    .check(game)
                    .forEach(
                            finding -> findings.putIfAbsent(finding.diagnostic().summary(), finding));
        }
        return List.copyOf(findings.values());
    }

    private List<CallPathFinding> check(GameModel game) {
        game.methods().stream()
                .filter(method -> method.isSystem() && method.signature().takes(Argument.Service.COMMANDS))
                .forEach(this::collect);
        GameRules rules = new GameRules(game);
        Set<Set<String>> reported = new HashSet<>();
        List<CallPathFinding> findings = new ArrayList<>();
        for (Command remove : removes) {
            for (Command set : sets) {
                if (mayMeet(set, remove)
                        && rules.onlyNamesOrder(set.system(), remove.system())
                        && reported.add(Set.of(
                                set.type(),
                                set.system().system(),
                                remove.system().system()))) {
                    findings.add(describe(set, remove, game.viewOf() != null));
                }
            }
        }
        return findings;
    }

    private static boolean mayMeet(Command set, Command remove) {
        return set.type().equals(remove.type())
                && !(set.ownEntity()
                        && remove.ownEntity()
                        && set.system().signature().excludes(remove.system().signature()));
    }

    /** Collects the calls that are made on one system's {@code Commands} parameter. */
    private void collect(MethodModel system) {
        for (Call call : calls) {
            if (call.objects(0).anyMatch(commands -> isArgumentOf(system, commands))) {
                boolean ownEntity = call.objects(1).allMatch(entity -> isArgumentOf(system, entity));
                typesOf(call)
                        .forEach(type -> (call.name().equals("remove") ? removes : sets)
                                .add(new Command(system, call.path(), type, ownEntity)));
            }
        }
    }

    private static boolean isArgumentOf(MethodModel system, HeapObject object) {
        return object.site instanceof PointsToRoots.Argument argument
                && argument.type().equals(object.type)
                && argument.method().id().is(Member.internalName(system.owner()), system.name());
    }

    /** The components that a call may be given, or may be given the class of. */
    private Stream<String> typesOf(Call call) {
        return call.objects(2)
                .map(HeapObject::namedType)
                .filter(type ->
                        !type.equals("java/lang/Record") && (type.startsWith(Member.RUNTIME) || program.isRecord(type)))
                .distinct();
    }

    /** A system that writes the component and then removes it from its own entity is most likely counting it down. */
    private static String timerAdvice(Command set, Command remove, String type) {
        boolean countsDown = remove.ownEntity()
                && remove.system()
                        .signature()
                        .arguments(Argument.Access.class)
                        .anyMatch(access -> access.writes()
                                && Member.internalName(access.component().type())
                                        .equals(remove.type()));
        if (!countsDown) {
            return "";
        }
        String timer = set.path().operation().target().name().equals("setFor")
                ? "leave that to the timer of setFor"
                : "set it with Commands.setFor(entity, component, ticks)";
        return "If " + remove.system().shortName() + " counts " + type + " down, " + timer
                + ", and delete the remove.\n";
    }

    private static CallPathFinding describe(Command set, Command remove, boolean inView) {
        String type = Member.simpleName(set.type());
        String summary = set.system().shortName() + " sets " + type + " and "
                + remove.system().shortName() + " removes it, in an order that only names decide.";
        String together = inView
                ? "Give them different numbers in @ViewSystem(order = ...)."
                : "Make them @Step methods of one @EcsSystem class.";
        String fix = "  " + CallPath.describe(set.path().operation()) + " queues the set.\n"
                + "  " + CallPath.describe(remove.path().operation()) + " queues the remove.\n"
                + timerAdvice(set, remove, type)
                + "If both are for one entity in one tick, the later wins. Say which that is:\n"
                + "  - " + together + "\n"
                + "  - Move the later one to a class of its own, and list that last in modules.\n"
                + "If they are for different states of the game, give each a @When.\n"
                + "If they are never for one entity in one tick, put @SuppressWarnings(\"MECS014\") on either.";
        return new CallPathFinding(
                new Diagnostic(Code.MECS014, remove.system().location(), summary, fix),
                remove.path().lastInSource().or(set.path()::lastInSource));
    }
}
