package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that a method does: a call, a store, a read of a static field, or a comparison of objects. */
final class Use {
    /** What is done, and with which operands. */
    enum Kind {
        /** A call with one possible target. A receiver is the first operand. */
        CALL,
        /** A call that the first operand's class decides. */
        VIRTUAL,
        /** A constructor's call. The first operand stands for the new object. */
        NEW,
        READ_STATIC,
        /** The operand is the value. */
        WRITE_STATIC,
        /** A store into the first operand's field or element, of the second. */
        STORE,
        /** {@code ==} or {@code !=} between the two operands, which may be entities. */
        COMPARE,
        /** An assignment within an {@code assert} to a local variable from outside it. */
        ASSIGN;

        boolean isCall() {
            return this == CALL || this == VIRTUAL || this == NEW;
        }
    }

    /**
     * Where a use stands.
     *
     * @param site null in a class file
     * @param line from 1, or 0 if it is not known
     * @param lifted what {@code @SuppressWarnings} says around it
     * @param asserted whether it is within an {@code assert}
     */
    record Place(MethodCode method, @Nullable Site site, int line, Set<String> lifted, boolean asserted) {
        Place(MethodCode method, @Nullable Site site, int line, Set<String> lifted) {
            this(method, site, line, lifted, false);
        }
    }

    /** The target of a store into an array. */
    static final Member ELEMENT = new Member("[", "[]", "");

    /** The target of a comparison. */
    static final Member SAME_ENTITY = new Member(Member.ENTITY, "==", "");

    /** The target of an assignment. */
    static final Member VARIABLE = new Member("[", "=", "");

    private final Kind kind;
    private final Member target;
    private final List<Value> operands;
    private final Place place;
    private final String implemented;

    /** For a lambda or a method reference, {@code implemented} is its interface, and the operands its captures. */
    Use(Kind kind, Member target, List<Value> operands, Place place, String implemented) {
        this.kind = kind;
        this.target = target;
        this.operands = operands;
        this.place = place;
        this.implemented = implemented;
    }

    Kind kind() {
        return kind;
    }

    Member target() {
        return target;
    }

    String name() {
        return target.name();
    }

    List<Value> operands() {
        return operands;
    }

    /** A method reference lacks the operands that its caller will pass. */
    Value operand(int index) {
        return index < operands.size() ? operands.get(index) : Value.unknown("");
    }

    Place place() {
        return place;
    }

    MethodCode method() {
        return place.method();
    }

    String implemented() {
        return implemented;
    }

    boolean isLambda() {
        return !implemented.isEmpty();
    }

    boolean isCall() {
        return kind.isCall();
    }

    boolean inSource() {
        return place.site() != null;
    }

    boolean lifts(Code rule) {
        return place.lifted().contains(rule.name());
    }
}
