package dev.mecs.processor.analysis.ir;

import dev.mecs.diagnostics.Code;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of the intermediate form that the checks inside bodies work on: a call, a store, an access to a
 * static field, or a comparison of objects. Operations are compared by identity.
 */
public final class Operation {
    /** What is done, and with which operands. */
    public enum Kind {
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

        public boolean isCall() {
            return this == CALL || this == VIRTUAL || this == NEW;
        }
    }

    /**
     * Where an operation is in the code.
     *
     * @param position null in a class file
     * @param line from 1, or 0 if it is not known
     * @param suppressed what {@code @SuppressWarnings} says around it
     * @param asserted whether it is within an {@code assert}
     */
    public record Site(
            MethodCode method, @Nullable SourcePosition position, int line, Set<String> suppressed, boolean asserted) {
        public Site(MethodCode method, @Nullable SourcePosition position, int line, Set<String> suppressed) {
            this(method, position, line, suppressed, false);
        }
    }

    /** The target of a store into an array. */
    public static final Member ELEMENT = new Member("[", "[]", "");

    /** The target of a comparison. */
    public static final Member SAME_ENTITY = new Member(Member.ENTITY, "==", "");

    /** The target of an assignment. */
    public static final Member VARIABLE = new Member("[", "=", "");

    private final Kind kind;
    private final Member target;
    private final List<Value> operands;
    private final Site site;
    private final String implemented;

    /** For a lambda or a method reference, {@code implemented} is its interface, and the operands its captures. */
    public Operation(Kind kind, Member target, List<Value> operands, Site site, String implemented) {
        this.kind = kind;
        this.target = target;
        this.operands = operands;
        this.site = site;
        this.implemented = implemented;
    }

    public Kind kind() {
        return kind;
    }

    public Member target() {
        return target;
    }

    public String name() {
        return target.name();
    }

    public List<Value> operands() {
        return operands;
    }

    /** A method reference lacks the operands that its caller will pass. */
    public Value operand(int index) {
        return index < operands.size() ? operands.get(index) : Value.unknown("");
    }

    public Site site() {
        return site;
    }

    public MethodCode method() {
        return site.method();
    }

    public String implemented() {
        return implemented;
    }

    public boolean isLambda() {
        return !implemented.isEmpty();
    }

    public boolean isCall() {
        return kind.isCall();
    }

    public boolean inSource() {
        return site.position() != null;
    }

    public boolean suppresses(Code rule) {
        return site.suppressed().contains(rule.name());
    }
}
