package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A method as it runs in one context, with the objects that its parameters and results have there. */
final class Activation {
    /**
     * What tells one activation of a method from the others.
     *
     * @param failing whether the result only goes into an exception
     * @param receiver the object that it runs on; for a static method or a lambda, that of its caller
     * @param function the lambda whose body it is
     * @param outer in a library, the project's call into that; otherwise the last few calls before {@code call}
     * @param root the method that the calls start from, as long as they hand its {@code Commands} on
     */
    record Context(
            MethodCode method,
            Actor actor,
            boolean failing,
            @Nullable HeapObject receiver,
            @Nullable HeapObject function,
            @Nullable Use call,
            List<Use> outer,
            @Nullable MethodCode root) {
        static Context root(MethodCode method, Actor actor) {
            return new Context(method, actor, false, null, null, null, List.of(), method);
        }
    }

    final Context context;
    /** The first way that was found to it, or null for a root. */
    final @Nullable Step entry;

    final ObjectSet returned;
    final Map<Integer, ObjectSet> parameters = new HashMap<>(4);
    final Map<Use, ObjectSet> results = new HashMap<>(4);
    final IdentityHashMap<Value, ObjectSet> values = new IdentityHashMap<>(4);
    final List<Call> callers = new ArrayList<>();

    Activation(Context context, @Nullable Step entry, ObjectSet returned) {
        this.context = context;
        this.entry = entry;
        this.returned = returned;
    }

    MethodCode method() {
        return context.method();
    }
}
