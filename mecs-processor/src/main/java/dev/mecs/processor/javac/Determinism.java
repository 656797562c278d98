package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** MECS008: nothing that the simulation can reach may differ between runs, machines or versions of the JDK. */
final class Determinism {
    /** A mistake, with the last use in source on the way to it. */
    record Verdict(Diagnostic diagnostic, Optional<Use> inSource) {}

    private Determinism() {}

    static List<Verdict> check(Program program, CallGraph graph, List<Step> steps) {
        JdkCalls calls = new JdkCalls(program, graph);
        HashOrder order = new HashOrder(program, graph);
        List<Offence> offences = new ArrayList<>();
        steps.forEach(step -> calls.check(step).or(() -> order.check(step)).ifPresent(offences::add));
        offences.addAll(new MutableStatics(program, graph).check(steps));

        // A library's insides are one mistake for each call into it: nothing else can be changed from here.
        Map<Object, Offence> distinct = new LinkedHashMap<>();
        for (Offence offence : offences) {
            Use use = offence.step().use();
            Object mistake = use.place().site() != null
                    ? List.of(Step.describe(use), offence.what())
                    : offence.step()
                            .lastInSource()
                            .<Object>map(Function.identity())
                            .orElse(offence.step().root());
            distinct.putIfAbsent(mistake, offence);
        }
        return distinct.values().stream()
                .sorted(Comparator.comparing((Offence offence) ->
                                Member.topLevel(shown(offence).method().owner().name()))
                        .thenComparing(offence -> shown(offence).place().line()))
                .map(offence -> new Verdict(describe(offence), offence.step().lastInSource()))
                .toList();
    }

    private static Use shown(Offence offence) {
        return offence.step().lastInSource().orElse(offence.step().use());
    }

    private static Diagnostic describe(Offence offence) {
        Step step = offence.step();
        String root = step.root().label();
        String holder = step.use().method().label();
        String summary = (root.startsWith("the ") ? "T" + root.substring(1) : root) + " uses " + offence.what()
                + (holder.equals(root) ? "" : ", in " + holder) + ": " + offence.why() + ".";
        StringBuilder fix = new StringBuilder(offence.fix()).append("\nThe simulation gets there through:\n");
        step.chain().forEach(line -> fix.append("  ").append(line).append('\n'));
        fix.append(
                step.lastInSource().isPresent()
                        ? "If it cannot affect the game, put @SuppressWarnings(\"MECS008\") on the"
                                + " method, field or variable here."
                        : "All of these were compiled earlier. Mend them, or rebuild from clean if they"
                                + " no longer exist. For a"
                                + " library's module, @SuppressWarnings(\"MECS008\") on the @EcsGame"
                                + " class lifts the rule.");
        Member method = shown(offence).method().id();
        Location location = Location.ofType(method.owner().replace('/', '.').replace('$', '.'))
                .method(method.name(), 0);
        return new Diagnostic(Code.MECS008, location, summary, fix.toString());
    }
}
