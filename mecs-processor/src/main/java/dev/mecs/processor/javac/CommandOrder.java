package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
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
 * MECS014: commands apply in the order of their systems, so whether a component survives a {@code set} and a
 * {@code remove} in one tick must not hang on what the systems are called.
 */
final class CommandOrder {
    /**
     * A call that a system can reach.
     *
     * @param type the component's internal name
     * @param ownEntity whether it is only ever for the entity that the system visits
     */
    private record Command(MethodModel system, Step step, String type, boolean ownEntity) {}

    private final Program program;
    private final List<Command> sets = new ArrayList<>();
    private final List<Command> removes = new ArrayList<>();

    private CommandOrder(Program program) {
        this.program = program;
    }

    /** One error for each pair of systems and type, however many games have them. */
    static List<Verdict> check(Program program, List<GameModel> games) {
        Map<String, Verdict> verdicts = new LinkedHashMap<>();
        for (GameModel game : games) {
            new CommandOrder(program)
                    .check(game)
                    .forEach(
                            verdict -> verdicts.putIfAbsent(verdict.diagnostic().summary(), verdict));
        }
        return List.copyOf(verdicts.values());
    }

    private List<Verdict> check(GameModel game) {
        game.methods().stream()
                .filter(method -> method.isSystem() && method.signature().takes(Argument.Service.COMMANDS))
                .forEach(this::collect);
        GameRules rules = new GameRules(game);
        Set<Set<String>> reported = new HashSet<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (Command remove : removes) {
            for (Command set : sets) {
                if (mayMeet(set, remove)
                        && rules.onlyNamesOrder(set.system(), remove.system())
                        && reported.add(Set.of(
                                set.type(),
                                set.system().system(),
                                remove.system().system()))) {
                    verdicts.add(describe(set, remove, game.viewOf() != null));
                }
            }
        }
        return verdicts;
    }

    private static boolean mayMeet(Command set, Command remove) {
        return set.type().equals(remove.type())
                && !(set.ownEntity()
                        && remove.ownEntity()
                        && set.system().signature().excludes(remove.system().signature()));
    }

    /** Each system gets a walk of its own, so that a shared helper's arguments are those of this caller. */
    private void collect(MethodModel system) {
        CallGraph graph = new CallGraph(program, Code.MECS014, use -> false);
        program.find(Member.internalName(system.owner())).stream()
                .flatMap(code -> code.entries().stream())
                .filter(entry -> entry.place().method().id().name().equals(system.name()))
                .forEach(graph::start);
        for (Step step : graph.walk()) {
            Use use = step.use();
            boolean isSet = use.target().is(Member.COMMANDS, "set");
            if (isSet || use.target().is(Member.COMMANDS, "remove")) {
                boolean ownEntity = graph.origins().of(use.operand(1)).stream()
                        .allMatch(origin -> origin instanceof Value.Parameter parameter
                                && parameter.method().equals(step.root()));
                typesOf(use.operand(2), graph)
                        .forEach(type -> (isSet ? sets : removes).add(new Command(system, step, type, ownEntity)));
            }
        }
    }

    /** The components that a value may be, or may be the class of. */
    private Stream<String> typesOf(Value value, CallGraph graph) {
        return Stream.concat(Stream.of(value), graph.origins().of(value).stream())
                .map(origin -> origin instanceof Value.ClassLiteral literal ? literal.named() : origin.type())
                .filter(type -> !type.equals("java/lang/Record")
                        && (type.startsWith(Member.RUNTIME) || program.is(type, "java/lang/Record")))
                .distinct();
    }

    private static Verdict describe(Command set, Command remove, boolean inView) {
        String type = Member.simpleName(set.type());
        String summary = set.system().shortName() + " sets " + type + " and "
                + remove.system().shortName() + " removes it, in an order that only names decide.";
        String together = inView
                ? "Give them different numbers in @ViewSystem(order = ...)."
                : "Make them @Step methods of one @EcsSystem class.";
        String fix = "  " + Step.describe(set.step().use()) + " queues the set.\n"
                + "  " + Step.describe(remove.step().use()) + " queues the remove.\n"
                + "If both are for one entity in one tick, the later wins. Say which that is:\n"
                + "  - " + together + "\n"
                + "  - Move the later one to a class of its own, and list that last in modules.\n"
                + "If they are never for one entity in one tick, put @SuppressWarnings(\"MECS014\") on either.";
        return new Verdict(
                new Diagnostic(Code.MECS014, remove.system().location(), summary, fix),
                remove.step().lastInSource().or(set.step()::lastInSource));
    }
}
