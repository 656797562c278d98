package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Activation;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds {@code hashCode} and {@code toString} calls whose result depends on an object's identity or shows a
 * floating-point field. The object may be inside a collection or a record, or have been passed to generic code.
 */
final class ObjectIdentityCheck {
    private final Program program;

    ObjectIdentityCheck(Program program) {
        this.program = program;
    }

    /** Checks a call by the class that it names. */
    Stream<Violation> checkDeclared(Operation operation, Function<Operation, List<CallPath>> pathsTo) {
        return isDeclaredWrong(operation)
                ? pathsTo.apply(operation).stream().map(path -> describe(path, operation.target()))
                : Stream.of();
    }

    private boolean isDeclaredWrong(Operation operation) {
        Member target = operation.target();
        boolean named =
                operation.kind() == Operation.Kind.CALL || !target.owner().equals(Member.OBJECT);
        return operation.isCall() && named && target.isTextOrHash() && (isByIdentity(target) || showsFloat(target));
    }

    /** Checks a call by the objects that its receiver may refer to. */
    Optional<Violation> checkActual(Call call) {
        if (!call.target().isTextOrHash()
                || (call.target().equals(call.operation().target()) && isDeclaredWrong(call.operation()))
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
                .map(object -> describe(call.path(), call.target().on(object.type)));
    }

    /** Whether an object's hash code differs from run to run. */
    boolean hashesByIdentity(HeapObject object) {
        return !object.type.equals(Member.OBJECT)
                && !program.isRecord(object.type)
                && isByIdentity(new Member(object.type, "hashCode", "()I"));
    }

    /**
     * Whether a hash code only serves a lookup. That is assumed for an object passed in, unless the number reaches
     * MECS.
     */
    private boolean isForALookup(Call call) {
        boolean given = !(call.operation().operand(0) instanceof Value.Result result)
                || (result.operation().isCall() && result.operation().kind() != Operation.Kind.NEW);
        return given && !entersTheGame(call.from(), call.operation(), new HashSet<>());
    }

    private boolean entersTheGame(Activation activation, Operation source, Set<Operation> seen) {
        MethodCode method = source.method();
        return seen.add(source)
                && (method.operations().stream()
                                .filter(operation -> operation.isCall()
                                        && program.isMecs(operation.target().owner()))
                                .anyMatch(operation ->
                                        Value.producers(operation.operands()).contains(source))
                        || (Value.producers(method.returned()).contains(source)
                                && isNumber(method.id())
                                && activation.callers.stream()
                                        .anyMatch(caller -> entersTheGame(caller.from(), caller.operation(), seen))));
    }

    /** A table's index or size is no hash code any more, so only static helpers are followed. */
    private boolean isNumber(Member method) {
        return method.descriptor().matches(".*\\)[IJ]")
                && program.resolve(method)
                        .filter(body -> body.form() == MethodCode.Form.STATIC
                                || !program.isTrustedLibrary(body.owner().name()))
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

    private Violation describe(CallPath path, Member method) {
        String what = method.label();
        if (method.key().equals(Member.TO_STRING)) {
            return isFloat(method.owner()) || showsFloat(method)
                    ? ForbiddenApi.FLOAT_TEXT.at(path, what)
                    : new Violation(
                            path,
                            what,
                            "it shows an identity hash code, which differs in every run",
                            "Build the text from the values inside the object.");
        }
        if (program.isRecord(method.owner())) {
            return new Violation(
                    path,
                    what,
                    "a record's hash code may differ between versions of the JDK",
                    "Compute a number from its fields yourself. Using it as a HashMap's key is fine.");
        }
        return program.isEnum(method.owner())
                ? new Violation(path, what, "an enum's hash code differs in every run", "Use ordinal().")
                : new Violation(
                        path,
                        what,
                        "an identity hash code differs in every run",
                        "Compute a number from the values inside the object, or use entity.index().");
    }
}
