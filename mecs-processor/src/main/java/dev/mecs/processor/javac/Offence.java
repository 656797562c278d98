package dev.mecs.processor.javac;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A reached use that breaks a rule.
 *
 * @param verb what the method does to it
 * @param what the offending call, field or type
 * @param why completes a sentence about it
 * @param fix what to do instead
 */
record Offence(Step step, String verb, String what, String why, String fix) {
    Offence(Step step, String what, String why, String fix) {
        this(step, "uses", what, why, fix);
    }

    /** The same mistake, got to in another way. */
    Offence at(Step other) {
        return new Offence(other, verb, what, why, fix);
    }

    /**
     * One for each mistake, in the order of the source. A library's insides are one mistake for each call into it,
     * since nothing else can be changed from here.
     */
    static Stream<Offence> distinct(List<Offence> offences, Function<Offence, Object> mistakeInSource) {
        Map<Object, Offence> distinct = new LinkedHashMap<>();
        for (Offence offence : offences) {
            Step step = offence.step();
            distinct.putIfAbsent(
                    step.use().inSource()
                            ? mistakeInSource.apply(offence)
                            : step.lastInSource().<Object>map(Use::place).orElse(step.root()),
                    offence);
        }
        return distinct.values().stream()
                .sorted(Comparator.comparing((Offence offence) ->
                                Member.topLevel(offence.shown().method().owner().name()))
                        .thenComparing(offence -> offence.shown().place().line()));
    }

    /** The use that it is reported on. */
    Use shown() {
        return step.lastInSource().orElse(step.use());
    }
}
