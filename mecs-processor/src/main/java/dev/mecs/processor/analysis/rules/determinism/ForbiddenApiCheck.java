package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds operations that use a {@link ForbiddenApi}, and calls of native methods. */
final class ForbiddenApiCheck {
    private final Program program;
    private final CallGraph graph;
    private final Function<Member, Optional<ForbiddenApi>> forbiddenApis = ForbiddenApi.finder();
    private final Map<List<?>, Function<Operation, List<CallPath>>> pathsTo = new HashMap<>();

    ForbiddenApiCheck(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    Stream<Violation> check(CallPath path) {
        Operation operation = path.operation();
        Optional<ForbiddenApi> found = forbiddenApiOf(operation).filter(api -> !isHarmless(operation, api));
        if (found.isPresent()) {
            return pathsTo(operation, found.get()).stream()
                    .map(each -> found.get().at(each, name(operation)));
        }
        return (operation.isCall() ? graph.targets(operation).stream() : Stream.<MethodCode>of())
                .filter(method -> method.form() == MethodCode.Form.NATIVE)
                .limit(1)
                .flatMap(method -> pathsTo(operation, ForbiddenApi.NATIVE).stream()
                        .map(each -> ForbiddenApi.NATIVE.at(each, "the native method " + method.label())));
    }

    private boolean isHarmless(Operation operation, ForbiddenApi api) {
        // Using a thread, a file or a generator is not reported again if obtaining it already is.
        boolean followsFrom = operation.kind() != Operation.Kind.CALL
                && Value.producers(operation.operands()).stream()
                        .filter(producer -> !producer.equals(operation) && !isBefore(operation, producer))
                        .flatMap(producer -> forbiddenApiOf(producer).stream())
                        .anyMatch(earlier -> (earlier == api && !api.isOnlyText())
                                || earlier == ForbiddenApi.UNSEEDED
                                || earlier == ForbiddenApi.INPUT_OUTPUT);
        return followsFrom
                || isSeededBeforeUse(operation)
                || makesSequentialStream(operation)
                || (api == ForbiddenApi.UNICODE && UnicodeCheck.isOnAscii(program, operation));
    }

    /** Whether it constructs a {@code Random}, as a subclass must, and the first thing done with that is to seed it. */
    private static boolean isSeededBeforeUse(Operation made) {
        if (!made.target().is("java/util/Random", Member.CONSTRUCTOR)) return false;
        Predicate<Value> isTheObject = value -> made.kind() == Operation.Kind.NEW
                ? value instanceof Value.Result result && result.operation().equals(made)
                : value instanceof Value.Parameter parameter && parameter.index() == 0;
        return made.method().operations().stream()
                .filter(use -> use.isCall()
                        && !use.equals(made)
                        && Value.withParts(use.operands()).stream().anyMatch(isTheObject))
                .findFirst()
                .filter(use -> use.name().equals("setSeed") && isTheObject.test(use.operand(0)))
                .isPresent();
    }

    /** A library may pass on whether its source stream is parallel, which no stream that passes this check is. */
    private static boolean makesSequentialStream(Operation call) {
        if (!call.target().owner().equals("java/util/stream/StreamSupport")) return false;
        Value parallel = call.operand(Math.max(0, call.operands().size() - 1));
        return (parallel instanceof Value.Literal literal && literal.constant().equals(0))
                || (!call.inSource()
                        && call.method().operations().stream()
                                .anyMatch(other -> other.name().equals("isParallel")));
    }

    /**
     * In a loop, two operations can each supply the other's operand. Comparing their order makes sure that one is
     * reported.
     */
    private static boolean isBefore(Operation first, Operation second) {
        return first.method().operations().indexOf(first)
                < first.method().operations().indexOf(second);
    }

    private List<CallPath> pathsTo(Operation operation, ForbiddenApi api) {
        // The user cannot change how a library builds its error messages.
        boolean forExceptions = api.isOnlyText() || !operation.inSource();
        return pathsTo.computeIfAbsent(
                        List.of(api, forExceptions),
                        key -> graph.pathsAvoiding(each ->
                                (forExceptions && each.method().isForAnException(each)) || isAllowedThrough(each, api)))
                .apply(operation);
    }

    /** Whether a forbidden API is harmless on a call path that passes this operation. */
    private boolean isAllowedThrough(Operation operation, ForbiddenApi api) {
        return switch (api) {
            // A library may read its options and probe the JVM once, as JOML does.
            case PROPERTY -> program.readsLibraryFlag(operation);
            case REFLECTION ->
                operation.method().isStaticInitialiser()
                        && program.isTrustedLibrary(operation.method().owner().name());
            case UNICODE -> UnicodeCheck.isCaseSensitive(operation);
            default -> false;
        };
    }

    private Optional<ForbiddenApi> forbiddenApiOf(Operation operation) {
        return program.inJdk(operation.kind(), operation.target()).flatMap(forbiddenApis);
    }

    /** Names the member. A static field is named with the method that is called on it, as in System.out.println. */
    private static String name(Operation operation) {
        return operation.target().label()
                + operation.method().operations().stream()
                        .filter(call -> operation.kind() == Operation.Kind.READ_STATIC
                                && call.kind() == Operation.Kind.VIRTUAL
                                && call.operand(0) instanceof Value.Result result
                                && result.operation().equals(operation))
                        .map(call -> "." + call.name())
                        .findFirst()
                        .orElse("");
    }
}
