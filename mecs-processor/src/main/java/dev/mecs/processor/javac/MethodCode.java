package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a method's body does, in the same terms whether it was read from source or from a class file. Its parameters are
 * counted from the receiver. Those of a lambda in source are its arguments and then its captures.
 */
final class MethodCode {
    /** How a method gets its parameters, or that it has no body to read. */
    enum Form {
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
    private final List<Use> uses = new ArrayList<>();
    private final List<Value> returned = new ArrayList<>();
    private final List<Value> thrown = new ArrayList<>();
    private final Form form;
    private @Nullable Runnable reader;
    private @Nullable Set<Use> forExceptions;

    MethodCode(ClassCode owner, Member id, String label, Form form) {
        this.form = form;
        this.owner = owner;
        this.id = id;
        this.label = label;
    }

    /** Puts off reading the body until it is asked for. Most of a library's never are. */
    void readLater(Runnable bodyReader) {
        reader = bodyReader;
    }

    ClassCode owner() {
        return owner;
    }

    Member id() {
        return id;
    }

    /** What messages call it. A lambda goes by the method around it. */
    String label() {
        return label;
    }

    Form form() {
        return form;
    }

    boolean isStaticInitialiser() {
        return id.name().equals(Member.STATIC_INITIALISER);
    }

    List<Use> uses() {
        read();
        return uses;
    }

    List<Value> returned() {
        read();
        return returned;
    }

    List<Value> thrown() {
        read();
        return thrown;
    }

    /** Whether a use's result only goes into an exception that is thrown here. */
    boolean isForAnException(Use use) {
        if (forExceptions == null) {
            Set<Use> failing = Value.feeders(thrown());
            List<Value> otherwiseUsed = new ArrayList<>(failing.isEmpty() ? List.of() : returned);
            uses.stream()
                    .filter(other -> !failing.isEmpty() && !failing.contains(other))
                    .filter(other -> !(other.kind() == Use.Kind.STORE && other.operand(0) instanceof Value.NewArray))
                    .forEach(other -> otherwiseUsed.addAll(other.operands()));
            failing.removeAll(Value.feeders(otherwiseUsed));
            forExceptions = failing;
        }
        return forExceptions.contains(use);
    }

    private void read() {
        Runnable unread = reader;
        reader = null;
        if (unread != null) unread.run();
    }

    Use add(Use.Kind kind, Member target, List<Value> operands, Use.Place place) {
        return add(kind, target, operands, place, "");
    }

    /** Adds a use, after those that the JDK is known to make on its behalf. */
    Use add(Use.Kind kind, Member target, List<Value> operands, Use.Place place, String implemented) {
        List<Value> passed = new ArrayList<>(operands);
        Member called = target;
        if (kind == Use.Kind.VIRTUAL && target.owner().equals(Member.OBJECT) && !operands.isEmpty()) {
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
            for (int i = kind == Use.Kind.VIRTUAL ? 1 : 0; implied != null && i < passed.size(); i++) {
                Value operand = passed.get(i);
                passed.set(i, spreads ? callOnElements(implied, operand, place) : callOn(implied, operand, place));
            }
        }
        Use use = new Use(kind, called, passed, place, implemented);
        uses.add(use);
        return use;
    }

    /** The text that concatenation makes of a value. */
    Value textOf(Value value, Use.Place place) {
        return callOn(TO_STRING, value, place);
    }

    private Value callOnElements(Member method, Value array, Use.Place place) {
        if (method.equals(TO_STRING) && array.type().matches("\\[+[FD]")) {
            return callOn(method, Value.ofType(array, array.type().replace("[", "")), place);
        }
        if (!array.type().startsWith("[L")) {
            return array;
        }
        List<Value> elements = array instanceof Value.NewArray && !array.parts().isEmpty()
                ? array.parts()
                : List.of(new Value.Held(
                        array, null, array.type().substring(2, array.type().length() - 1)));
        return new Value.Made(
                elements.stream().map(element -> callOn(method, element, place)).toList(), array.type());
    }

    private Value callOn(Member method, Value receiver, Use.Place place) {
        if (receiver instanceof Value.FloatingPoint number && method.equals(TO_STRING)) {
            return new Value.Result(add(Use.Kind.VIRTUAL, method.on(number.box()), List.of(receiver), place), "");
        }
        if (receiver.type().isEmpty() || receiver.type().equals(Member.STRING)) {
            return receiver;
        }
        return new Value.Result(add(Use.Kind.VIRTUAL, method, List.of(receiver), place), "");
    }
}
