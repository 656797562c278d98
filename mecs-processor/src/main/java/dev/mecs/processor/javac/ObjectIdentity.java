package dev.mecs.processor.javac;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds hash codes and text that come from an object's identity, and text that shows a floating-point field. The object
 * may be within a collection or a record, or have been handed to generic code.
 */
final class ObjectIdentity {
    private final Program program;

    ObjectIdentity(Program program) {
        this.program = program;
    }



    /** Judges a call by the class that it names. */
    Stream<Offence> checkDeclared(Use use, Function<Use, List<Step>> ways) {
        return isDeclaredWrong(use) ? ways.apply(use).stream().map(way -> describe(way, use.target())) : Stream.of();
    }

    private boolean isDeclaredWrong(Use use) {
        Member target = use.target();
        boolean named = use.kind() == Use.Kind.CALL || !target.owner().equals(Member.OBJECT);
        return use.isCall() && named && target.isTextOrHash() && (isByIdentity(target) || showsFloat(target));
    }

    /** Judges a call by the objects that it gets to. */
    Optional<Offence> checkActual(Call call) {
        if (!call.target().isTextOrHash()
                || (call.target().equals(call.use().target()) && isDeclaredWrong(call.use()))
                || (call.target().isGenericHash() && isForALookup(call))) {
            return Optional.empty();
        }
        return call.objects(0)
                .filter(object -> object.kind != HeapObject.Kind.UNKNOWN || !object.type.equals(Member.OBJECT))
                .filter(object -> !object.type.equals(call.target().owner()) || object.type.equals(Member.OBJECT))
                .filter(object -> object.kind == HeapObject.Kind.FUNCTION
                        || isByIdentity(call.target().on(object.type))
                        || showsFloat(call.target().on(object.type))
                        || (isFloat(object.type) && call.target().key().equals(Member.TO_STRING)))
                .findFirst()
                .map(object -> describe(call.step(), call.target().on(object.type)));
    }

    /** Whether an object's hash code differs from run to run. */
    boolean hashesByIdentity(HeapObject object) {
        return !object.type.equals(Member.OBJECT)
                && !program.is(object.type, "java/lang/Record")
                && isByIdentity(new Member(object.type, "hashCode", "()I"));
    }

    /** Generic code hashes what it is given in order to find it again, unless the number itself goes into the game. */
    private boolean isForALookup(Call call) {
        boolean given = !(call.use().operand(0) instanceof Value.Result result)
                || (result.use().isCall() && result.use().kind() != Use.Kind.NEW);
        return given && !entersTheGame(call.from(), call.use(), new HashSet<>());
    }

    private boolean entersTheGame(Activation activation, Use source, Set<Use> seen) {
        MethodCode method = source.method();
        return seen.add(source)
                && (method.uses().stream()
                                .filter(use -> use.isCall()
                                        && program.isMecs(use.target().owner()))
                                .anyMatch(use -> Value.feeders(use.operands()).contains(source))
                        || (Value.feeders(method.returned()).contains(source)
                                && isNumber(method.id())
                                && activation.callers.stream()
                                        .anyMatch(caller -> entersTheGame(caller.from(), caller.use(), seen))));
    }

    /** A table's index or size is no hash code any more, so only static helpers are followed. */
    private boolean isNumber(Member method) {
        return method.descriptor().matches(".*\\)[IJ]")
                && program.resolve(method)
                        .filter(body -> body.form() == MethodCode.Form.STATIC || !program.isLibrary(body.owner()))
                        .isPresent();
    }

    private boolean isByIdentity(Member method) {
        Optional<ClassCode> code = program.find(method.owner());
        if (code.isEmpty()) {
            return program.jdk().inheritsFromObject(method.owner(), method.name());
        }
        if (program.resolve(method).isPresent()
                || program.isMecs(method.owner())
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

    private boolean showsFloat(Member method) {
        return method.key().equals(Member.TO_STRING)
                && program.resolve(method).isEmpty()
                && program.componentsOf(method.owner()).stream()
                        .anyMatch(field -> field.descriptor().matches("[FD]"));
    }

    private static boolean isFloat(String type) {
        return type.equals("java/lang/Float") || type.equals("java/lang/Double");
    }

    private Offence describe(Step step, Member method) {
        String what = method.label();
        if (method.key().equals(Member.TO_STRING)) {
            return isFloat(method.owner()) || showsFloat(method)
                    ? Hazard.FLOAT_TEXT.at(step, what)
                    : new Offence(
                            step,
                            what,
                            "it shows an identity hash code, which differs in every run",
                            "Build the text from the values inside the object.");
        }
        if (program.is(method.owner(), "java/lang/Record")) {
            return new Offence(
                    step,
                    what,
                    "a record's hash code may differ between versions of the JDK",
                    "Compute a number from its fields yourself. Using it as a HashMap's key is fine.");
        }
        return program.is(method.owner(), "java/lang/Enum")
                ? new Offence(step, what, "an enum's hash code differs in every run", "Use ordinal().")
                : new Offence(
                        step,
                        what,
                        "an identity hash code differs in every run",
                        "Compute a number from the values inside the object, or use entity.index().");
    }
}
