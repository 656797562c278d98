package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds uses of the JDK's {@link Hazard}s, and of hash codes and text that come from an object's identity. */
final class JdkCalls {
    private final Program program;
    private final CallGraph graph;
    private final Function<Member, Optional<Hazard>> hazards = Hazard.finder();

    JdkCalls(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    Optional<Offence> check(Step step) {
        Use use = step.use();
        Optional<Hazard> found = hazardOf(use);
        if (found.isEmpty()) {
            return checkIdentity(step);
        }
        Hazard hazard = found.get();
        boolean seededLater = use.target().is("java/util/Random", Member.CONSTRUCTOR)
                && use.method().uses().stream().anyMatch(other -> other.name().equals("setSeed"));
        // What is done with a thread, a file or a generator is the same mistake as getting one.
        boolean followsFrom = use.kind() != Use.Kind.CALL
                && Value.feeders(use.operands()).stream()
                        .anyMatch(feeder -> hazardOf(feeder)
                                .filter(earlier -> earlier == hazard
                                        || earlier == Hazard.UNSEEDED
                                        || earlier == Hazard.INPUT_OUTPUT)
                                .isPresent());
        // How a library builds its error messages is nothing that its user could mend.
        boolean excusable = hazard.isOnlyText() || use.place().site() == null;
        if (seededLater || followsFrom || (excusable && isForAnException(program, step))) {
            return Optional.empty();
        }
        return Optional.of(hazard.at(step, name(use)));
    }

    private Optional<Hazard> hazardOf(Use use) {
        return program.inJdk(use).flatMap(hazards);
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

    /** Whether the result only goes into an exception, which ends the tick whatever its message is. */
    static boolean isForAnException(Program program, Step step) {
        return step.back().anyMatch(each -> isForAnException(program, each.use()));
    }

    private static boolean isForAnException(Program program, Use use) {
        Set<Use> failing = new HashSet<>();
        for (Use made : use.method().uses()) {
            if (made.target().isConstructor() && program.is(made.target().owner(), "java/lang/Throwable")) {
                failing.add(made);
                failing.addAll(Value.feeders(made.operands()));
            }
        }
        List<Value> otherwiseUsed = new ArrayList<>(use.method().returned());
        use.method().uses().stream()
                .filter(other -> !failing.contains(other) && !other.target().equals(Use.ELEMENT))
                .forEach(other -> otherwiseUsed.addAll(other.operands()));
        return failing.contains(use) && !Value.feeders(otherwiseUsed).contains(use);
    }

    private Optional<Offence> checkIdentity(Step step) {
        Use use = step.use();
        boolean hash = use.target().key().equals("hashCode()I");
        if (!hash && !use.target().key().equals("toString()Ljava/lang/String;")) {
            return Optional.empty();
        }
        return receivers(use)
                .filter(type -> isByIdentity(use.target().on(type)))
                .findFirst()
                .filter(type -> !isForAnException(program, step))
                .map(type -> hash
                        ? hashOffence(step, type)
                        : new Offence(
                                step,
                                Member.simpleName(type) + ".toString",
                                "it shows an identity hash code, which differs in every run",
                                "Build the text from the values inside the object."));
    }

    /** The classes that the receiver is known to have. Generic code that hashes any key for a lookup gives none. */
    private Stream<String> receivers(Use use) {
        String type = use.target().owner();
        if (use.kind() == Use.Kind.CALL) {
            return Stream.of(type);
        }
        if (type.equals(Member.OBJECT)) {
            boolean generic = use.place().site() == null
                    ? !(use.operand(0) instanceof Value.Result result)
                            || result.use().isCall()
                    : use.operand(0) instanceof Value.Parameter;
            return generic
                    ? Stream.empty()
                    : graph.origins().of(use.operand(0)).stream()
                            .filter(origin -> !origin.type().equals(Member.OBJECT)
                                    || (origin instanceof Value.Result made
                                            && made.use().kind() == Use.Kind.NEW))
                            .map(Value::type);
        }
        return Stream.concat(Stream.of(type), graph.liveSubtypes(type).stream());
    }

    private boolean isByIdentity(Member method) {
        Optional<ClassCode> code = program.find(method.owner());
        if (code.isEmpty()) {
            return program.jdk().inheritsFromObject(method.owner(), method.name());
        }
        if (program.resolve(method).isPresent()
                || (code.get().is(ClassCode.Trait.ABSTRACT) && !code.get().is(ClassCode.Trait.ENUM))) {
            return false;
        }
        return code.get().is(ClassCode.Trait.RECORD)
                ? method.name().equals("hashCode")
                : program.supertypes(method.owner()).stream()
                        .filter(program.jdk()::has)
                        .limit(1)
                        .anyMatch(superclass -> program.jdk().inheritsFromObject(superclass, method.name()));
    }

    private Offence hashOffence(Step step, String type) {
        String what = Member.simpleName(type) + ".hashCode";
        if (program.is(type, "java/lang/Record")) {
            return new Offence(
                    step,
                    what,
                    "a record's hash code may differ between versions of the JDK",
                    "Compute a number from its fields yourself. Using it as a HashMap's key is fine.");
        }
        return program.is(type, "java/lang/Enum")
                ? new Offence(step, what, "an enum's hash code differs in every run", "Use ordinal().")
                : new Offence(
                        step,
                        what,
                        "an identity hash code differs in every run",
                        "Compute a number from the values inside the object, or use entity.index().");
    }
}
