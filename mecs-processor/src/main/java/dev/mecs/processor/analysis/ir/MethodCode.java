package dev.mecs.processor.analysis.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method body as a list of {@link Operation}s, the same whether it was read from source or from a class file.
 * Parameters are numbered from the receiver. A lambda in source has its arguments first, and then its captures.
 */
public final class MethodCode {
    /** How a method gets its parameters, or that it has no body to read. */
    public enum Form {
        STATIC,
        INSTANCE,
        SOURCE_LAMBDA,
        NATIVE
    }

    private static final Pattern TAKES_TEXT =
            Pattern.compile("java/(lang/String\\.(valueOf|format|formatted)|lang/StringBu(ilder|ffer)\\.(append|insert)"
                    + "|util/Formatter\\.format|text/MessageFormat\\.format"
                    + "|util/Objects\\.toString|util/Arrays\\.(toString|deepToString))\\(.*Ljava/lang/Object;.*");
    private static final Pattern TAKES_HASH =
            Pattern.compile("java/util/(Objects|Arrays)\\.(hash|hashCode|deepHashCode)\\(\\[?Ljava/lang/Object;.*");
    private static final Member TO_STRING = new Member(Member.OBJECT, "toString", "()Ljava/lang/String;");
    private static final Member HASH_CODE = new Member(Member.OBJECT, "hashCode", "()I");

    private final ClassCode owner;
    private final Member id;
    private final String label;
    private final List<Operation> operations = new ArrayList<>();
    private final List<Value> returned = new ArrayList<>();
    private final List<Value> thrown = new ArrayList<>();
    private final Form form;
    private @Nullable Runnable reader;
    private @Nullable Set<Operation> forExceptions;

    MethodCode(ClassCode owner, Member id, String label, Form form) {
        this.form = form;
        this.owner = owner;
        this.id = id;
        this.label = label;
    }

    /** Puts off reading the body until it is asked for. Most of a library's never are. */
    public void readLater(Runnable bodyReader) {
        reader = bodyReader;
    }

    public ClassCode owner() {
        return owner;
    }

    public Member id() {
        return id;
    }

    /** The name used in diagnostics. A lambda has the name of the enclosing method. */
    public String label() {
        return label;
    }

    public Form form() {
        return form;
    }

    public boolean isStaticInitialiser() {
        return id.name().equals(Member.STATIC_INITIALISER);
    }

    public List<Operation> operations() {
        read();
        return operations;
    }

    public List<Value> returned() {
        read();
        return returned;
    }

    public List<Value> thrown() {
        read();
        return thrown;
    }

    /** Whether an operation's result only goes into an exception that is thrown here. */
    public boolean isForAnException(Operation operation) {
        if (forExceptions == null) {
            Set<Operation> forException = Value.producers(thrown());
            List<Value> otherwiseUsed = new ArrayList<>(forException.isEmpty() ? List.of() : returned);
            operations.stream()
                    .filter(other -> !forException.isEmpty() && !forException.contains(other))
                    .filter(other ->
                            !(other.kind() == Operation.Kind.STORE && other.operand(0) instanceof Value.NewArray))
                    .forEach(other -> otherwiseUsed.addAll(other.operands()));
            forException.removeAll(Value.producers(otherwiseUsed));
            forExceptions = forException;
        }
        return forExceptions.contains(operation);
    }

    private void read() {
        Runnable unread = reader;
        reader = null;
        if (unread != null) unread.run();
    }

    public Operation add(Operation.Kind kind, Member target, List<Value> operands, Operation.Site site) {
        return add(kind, target, operands, site, "");
    }

    /**
     * Adds an operation. If the JDK is known to call {@code toString} or {@code hashCode} on its operands, those calls
     * are added first.
     */
    public Operation add(
            Operation.Kind kind, Member target, List<Value> operands, Operation.Site site, String implemented) {
        List<Value> passed = new ArrayList<>(operands);
        Member called = target;
        if (kind == Operation.Kind.VIRTUAL && target.owner().equals(Member.OBJECT) && !operands.isEmpty()) {
            // Compilers name Object as the owner of its methods, whatever the receiver is.
            called = operands.get(0).type().isEmpty()
                    ? target
                    : target.on(operands.get(0).type());
        } else if (target.owner().startsWith("java/") && target.descriptor().contains("Object;")) {
            String call = target.fullName();
            Member implied = TAKES_TEXT.matcher(call).matches()
                    ? TO_STRING
                    : TAKES_HASH.matcher(call).matches() ? HASH_CODE : null;
            boolean spreads = target.descriptor().contains("[Ljava/lang/Object;");
            for (int i = kind == Operation.Kind.VIRTUAL ? 1 : 0; implied != null && i < passed.size(); i++) {
                Value operand = passed.get(i);
                passed.set(i, spreads ? callOnElements(implied, operand, site) : callOn(implied, operand, site));
            }
        }
        Operation operation = new Operation(kind, called, passed, site, implemented);
        operations.add(operation);
        return operation;
    }

    /** The text that concatenation makes of a value. */
    public Value textOf(Value value, Operation.Site site) {
        return callOn(TO_STRING, value, site);
    }

    private Value callOnElements(Member method, Value array, Operation.Site site) {
        if (method.equals(TO_STRING) && array.type().matches("\\[+[FD]")) {
            return callOn(method, Value.ofType(array, array.type().replace("[", "")), site);
        }
        if (!array.type().startsWith("[L")) {
            return array;
        }
        List<Value> elements = array instanceof Value.NewArray && !array.parts().isEmpty()
                ? array.parts()
                : List.of(new Value.Load(
                        array, null, array.type().substring(2, array.type().length() - 1)));
        return new Value.Computed(
                elements.stream().map(element -> callOn(method, element, site)).toList(), array.type());
    }

    private Value callOn(Member method, Value receiver, Operation.Site site) {
        if (receiver instanceof Value.FloatingPoint number && method.equals(TO_STRING)) {
            return new Value.Result(add(Operation.Kind.VIRTUAL, method.on(number.box()), List.of(receiver), site), "");
        }
        if (receiver.type().isEmpty() || receiver.type().equals(Member.STRING)) {
            return receiver;
        }
        return new Value.Result(add(Operation.Kind.VIRTUAL, method, List.of(receiver), site), "");
    }
}
