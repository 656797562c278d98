package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One method in one calling context of the points-to analysis, with the objects that its parameters and results may
 * refer to there.
 */
public final class Activation {
    /**
     * The calling context, which distinguishes the activations of one method.
     *
     * @param forException whether the result only goes into an exception
     * @param receiver the object that it runs on; for a static method or a lambda, that of its caller
     * @param function the lambda whose body it is
     * @param outer in a library, the project's call into that; otherwise the last few calls before {@code call}
     * @param root the entry point that the calls start from, as long as they pass its {@code Commands} on
     */
    public record Context(
            MethodCode method,
            ExecutionDomain domain,
            boolean forException,
            @Nullable HeapObject receiver,
            @Nullable HeapObject function,
            @Nullable Operation call,
            List<Operation> outer,
            @Nullable MethodCode root) {
        static Context root(MethodCode method, ExecutionDomain domain) {
            return new Context(method, domain, false, null, null, null, List.of(), method);
        }
    }

    public final Context context;
    /** The first call path found to this activation, or null for a root. */
    public final @Nullable CallPath entry;

    final PointsToSet returned;
    final Map<Integer, PointsToSet> parameters = new HashMap<>(4);
    final Map<Operation, PointsToSet> results = new HashMap<>(4);
    final IdentityHashMap<Value, PointsToSet> values = new IdentityHashMap<>(4);
    public final List<Call> callers = new ArrayList<>();

    Activation(Context context, @Nullable CallPath entry, PointsToSet returned) {
        this.context = context;
        this.entry = entry;
        this.returned = returned;
    }

    public MethodCode method() {
        return context.method();
    }
}
