package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds side effects in {@code assert} statements. Those run only under {@code -ea}, so a test and a server would
 * differ.
 */
final class AssertSideEffectCheck {
    private static final Pattern CHANGES_THE_GAME = Pattern.compile(Member.RUNTIME
            + "((Rng|Commands)\\.(?!toString|hashCode|equals)|EntityLibrary\\.(spawn|spawnMany|set\\w*|destroy"
            + "|remove)\\()"
            + "|[^.]+Writer\\.[^(]+\\(.*\\)V");

    private AssertSideEffectCheck() {}

    /** Whether a call of MECS draws a number, queues a command, edits the world or writes a component. */
    static boolean changesTheGame(Call call) {
        return call.matches(CHANGES_THE_GAME);
    }

    static Stream<Violation> inAsserts(List<CallPath> paths, List<Call> mecsCalls, List<HeapWrite> writes) {
        return Stream.of(
                        paths.stream()
                                .filter(path -> path.operation().kind() == Operation.Kind.ASSIGN)
                                .map(path -> violation(path, "an assignment to a variable")),
                        mecsCalls.stream()
                                .filter(call -> isAsserted(call) && changesTheGame(call))
                                .map(call ->
                                        violation(call.path(), call.target().label())),
                        writes.stream()
                                .filter(write -> isAsserted(write.call())
                                        && write.objects().stream()
                                                .anyMatch(object -> !object.domain.equals(ExecutionDomain.ASSERTION)))
                                .map(write -> violation(write.call().path(), write.what())))
                .flatMap(Function.identity());
    }

    private static boolean isAsserted(Call call) {
        return call.domain().equals(ExecutionDomain.ASSERTION) && !call.forException();
    }

    /** It is reported at the {@code assert}, since what that calls may be right for other callers. */
    private static Violation violation(CallPath path, String effect) {
        CallPath assertion = path.backwards()
                .filter(each -> each.operation().site().asserted())
                .findFirst()
                .orElse(path);
        return new Violation(
                assertion,
                "has",
                "a side effect in an assert (" + effect + ")",
                "it happens only where the JVM runs with -ea",
                "Do it before the assert, and assert on the result.");
    }
}
