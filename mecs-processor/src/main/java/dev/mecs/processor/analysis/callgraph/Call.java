package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One {@link Operation} in one {@link Activation}, with the objects that its operands and result may refer to. A store
 * or an access to a static field counts as a call of that field. When the JDK calls a lambda or a method reference,
 * that is also a call, with all of its operands.
 *
 * @param forException whether the result only goes into an exception
 */
public record Call(
        Activation from,
        CallPath path,
        ExecutionDomain domain,
        boolean forException,
        Operation.Kind kind,
        Member target,
        List<PointsToSet> operands,
        PointsToSet result) {

    public Operation operation() {
        return path.operation();
    }

    public String name() {
        return target.name();
    }

    public boolean hasReceiver() {
        return operands.size() > target.parameterTypes().size();
    }

    /** The operands after the receiver. */
    public List<PointsToSet> arguments() {
        return hasReceiver() ? operands.subList(1, operands.size()) : operands;
    }

    /** The objects of an operand. A method that cannot be verified has lost its operands. */
    public Stream<HeapObject> objects(int operand) {
        return operand < operands.size() ? operands.get(operand).stream() : Stream.empty();
    }

    public boolean matches(Pattern pattern) {
        return pattern.matcher(target.fullName()).lookingAt();
    }

    /** A virtual call that the JDK makes while it runs this one. */
    Call then(Member method, List<PointsToSet> given, PointsToSet into) {
        return new Call(from, path, domain, forException, Operation.Kind.VIRTUAL, method, given, into);
    }
}
