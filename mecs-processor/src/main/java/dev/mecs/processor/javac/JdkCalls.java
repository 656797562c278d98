package dev.mecs.processor.javac;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds uses of the JDK's {@link Hazard}s, and calls of native methods. */
final class JdkCalls {
    private final Program program;
    private final CallGraph graph;
    private final Function<Member, Optional<Hazard>> hazards = Hazard.finder();
    private final Map<List<?>, Function<Use, List<Step>>> ways = new HashMap<>();

    JdkCalls(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    Stream<Offence> check(Step step) {
        Use use = step.use();
        Optional<Hazard> found = hazardOf(use).filter(hazard -> !isHarmless(use, hazard));
        if (found.isPresent()) {
            return waysTo(use, found.get()).stream().map(way -> found.get().at(way, name(use)));
        }
        return (use.isCall() ? graph.targets(use).stream() : Stream.<MethodCode>of())
                .filter(method -> method.form() == MethodCode.Form.NATIVE)
                .limit(1)
                .flatMap(method -> waysTo(use, Hazard.NATIVE).stream()
                        .map(way -> Hazard.NATIVE.at(way, "the native method " + method.label())));
    }

    private boolean isHarmless(Use use, Hazard hazard) {
        boolean seededLater = use.target().is("java/util/Random", Member.CONSTRUCTOR)
                && use.method().uses().stream().anyMatch(other -> other.name().equals("setSeed"));
        // What is done with a thread, a file or a generator is the same mistake as getting one.
        boolean followsFrom = use.kind() != Use.Kind.CALL
                && Value.feeders(use.operands()).stream()
                        .filter(feeder -> !feeder.equals(use) && !isBefore(use, feeder))
                        .flatMap(feeder -> hazardOf(feeder).stream())
                        .anyMatch(earlier -> (earlier == hazard && !hazard.isOnlyText())
                                || earlier == Hazard.UNSEEDED
                                || earlier == Hazard.INPUT_OUTPUT);
        return seededLater || followsFrom || (hazard == Hazard.UNICODE && UnicodeTables.isOnAscii(program, use));
    }

    /** A loop can feed a use with a later one, and one of the two must be reported. */
    private static boolean isBefore(Use first, Use second) {
        return first.method().uses().indexOf(first) < first.method().uses().indexOf(second);
    }

    private List<Step> waysTo(Use use, Hazard hazard) {
        // How a library builds its error messages is nothing that its user could mend.
        boolean forExceptions = hazard.isOnlyText() || !use.inSource();
        return ways.computeIfAbsent(
                        List.of(hazard, forExceptions),
                        key -> graph.waysAvoiding(each ->
                                (forExceptions && each.method().isForAnException(each)) || excuses(each, hazard)))
                .apply(use);
    }

    /** Whether a hazard does no harm where the way to it passes this use. */
    private boolean excuses(Use use, Hazard hazard) {
        return switch (hazard) {
            // A library may look once at its options and at what the JVM offers, as JOML does.
            case PROPERTY -> program.isLibrarySwitch(use);
            case REFLECTION ->
                use.method().isStaticInitialiser()
                        && program.isLibrary(use.method().owner());
            case UNICODE -> UnicodeTables.heedsCase(use);
            default -> false;
        };
    }

    private Optional<Hazard> hazardOf(Use use) {
        return program.inJdk(use.kind(), use.target()).flatMap(hazards);
    }

    /** A stream of System's is named with what is called on it. */
    private static String name(Use use) {
        return use.target().label()
                + use.method().uses().stream()
                        .filter(call -> use.kind() == Use.Kind.READ_STATIC
                                && call.kind() == Use.Kind.VIRTUAL
                                && call.operand(0) instanceof Value.Result result
                                && result.use().equals(use))
                        .map(call -> "." + call.name())
                        .findFirst()
                        .orElse("");
    }
}
