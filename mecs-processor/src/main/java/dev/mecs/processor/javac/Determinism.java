package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.ArrayList;
import java.util.List;

/** MECS008: nothing that the simulation can reach may differ between runs, machines or versions of the JDK. */
final class Determinism {
    private Determinism() {}

    static List<Verdict> check(Program program, CallGraph graph, List<Step> steps) {
        JdkCalls calls = new JdkCalls(program, graph);
        HashOrder order = new HashOrder(program, graph);
        List<Offence> offences = new ArrayList<>();
        steps.forEach(step -> calls.check(step)
                .or(() -> order.check(step))
                .or(() -> EntityIdentity.check(step))
                .ifPresent(offences::add));
        offences.addAll(new MutableStatics(program, graph).check(steps));
        return Offence.distinct(
                        offences,
                        offence -> List.of(Step.describe(offence.step().use()), offence.what()))
                .map(offence -> Verdict.of(Code.MECS008, offence, "The simulation", "it cannot affect the game"))
                .toList();
    }
}
