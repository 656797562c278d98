package dev.mecs.processor.javac;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A use as it runs in one activation, with the objects of its operands. The JDK's calls of a lambda or a method
 * reference are calls too, with the operands that the reference lacks.
 *
 * @param failing whether the result only goes into an exception
 */
record Call(
        Activation from,
        Step step,
        Actor actor,
        boolean failing,
        Use.Kind kind,
        Member target,
        List<ObjectSet> operands,
        ObjectSet result) {

    Use use() {
        return step.use();
    }

    String name() {
        return target.name();
    }

    boolean hasReceiver() {
        return operands.size() > target.parameterTypes().size();
    }

    /** The operands after the receiver. */
    List<ObjectSet> arguments() {
        return hasReceiver() ? operands.subList(1, operands.size()) : operands;
    }

    /** The objects of an operand. A method that cannot be verified has lost its operands. */
    Stream<HeapObject> objects(int operand) {
        return operand < operands.size() ? operands.get(operand).stream() : Stream.empty();
    }

    boolean matches(Pattern pattern) {
        return pattern.matcher(target.fullName()).lookingAt();
    }

    /** A virtual call that the JDK makes on this one's behalf. */
    Call then(Member method, List<ObjectSet> given, ObjectSet into) {
        return new Call(from, step, actor, failing, Use.Kind.VIRTUAL, method, given, into);
    }
}
