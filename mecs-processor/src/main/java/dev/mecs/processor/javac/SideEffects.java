package dev.mecs.processor.javac;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what an {@code assert} changes. It runs only under {@code -ea}, so a test and a server would differ. */
final class SideEffects {
    private static final Pattern CHANGES_THE_GAME = Pattern.compile(Member.RUNTIME
            + "((Rng|Commands)\\.(?!toString|hashCode|equals)|EntityLibrary\\.(spawn|spawnMany|set\\w*|destroy"
            + "|remove)\\()"
            + "|[^.]+Writer\\.[^(]+\\(.*\\)V");

    private SideEffects() {}

    /** Whether a call of MECS draws a number, queues a command, edits the world or writes a component. */
    static boolean changesTheGame(Call call) {
        return call.matches(CHANGES_THE_GAME);
    }

    static Stream<Offence> inAsserts(List<Step> steps, List<Call> mecsCalls, List<Write> writes) {
        return Stream.of(
                        steps.stream()
                                .filter(step -> step.use().kind() == Use.Kind.ASSIGN)
                                .map(step -> offence(step, "an assignment to a variable")),
                        mecsCalls.stream()
                                .filter(call -> isAsserted(call) && changesTheGame(call))
                                .map(call -> offence(call.step(), call.target().label())),
                        writes.stream()
                                .filter(write -> isAsserted(write.call())
                                        && write.objects().stream()
                                                .anyMatch(object -> !object.actor.equals(Actor.ASSERTION)))
                                .map(write -> offence(write.call().step(), write.what())))
                .flatMap(Function.identity());
    }

    private static boolean isAsserted(Call call) {
        return call.actor().equals(Actor.ASSERTION) && !call.failing();
    }

    /** It is reported at the {@code assert}, since what that calls may be right for other callers. */
    private static Offence offence(Step step, String effect) {
        Step assertion = step.back()
                .filter(each -> each.use().place().asserted())
                .findFirst()
                .orElse(step);
        return new Offence(
                assertion,
                "has",
                "a side effect in an assert (" + effect + ")",
                "it happens only where the JVM runs with -ea",
                "Do it before the assert, and assert on the result.");
    }
}
