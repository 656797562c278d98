package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Tracks the {@link Value} of each local variable while one method body is scanned from source. */
final class Variables {
    private final MethodCode method;
    private final @Nullable Variables outer;
    private final Map<Element, Value> values = new HashMap<>();
    private final List<Value> captures = new ArrayList<>();
    private final Set<Element> capturedByClass;
    private final Map<Element, List<Value>> carried = new HashMap<>();
    private @Nullable Value self;

    /**
     * @param outer for a lambda, the variables around it, of which it takes those that it uses as parameters
     * @param capturedByClass gets the variables from around the method's class, which are kept in fields of that
     */
    Variables(MethodCode method, @Nullable Variables outer, Set<Element> capturedByClass) {
        this.method = method;
        this.outer = outer;
        this.capturedByClass = capturedByClass;
    }

    /** The field in which an object of a local or anonymous class keeps a variable. */
    static Member fieldFor(String type, Element variable) {
        return new Member(type, "val$" + variable.getSimpleName(), "");
    }

    Value self() {
        if (self == null) {
            self = outer == null ? new Value.Parameter(method, 0, method.owner().name()) : capture(outer.self());
        }
        return self;
    }

    Value get(Element variable, String type) {
        Value value = values.get(variable);
        if (value == null) {
            if (outer == null) capturedByClass.add(variable);
            value = outer == null
                    ? new Value.Load(self(), fieldFor(method.owner().name(), variable), type)
                    : capture(outer.get(variable, type));
            values.put(variable, value);
        }
        return value;
    }

    void set(Element variable, Value value) {
        values.put(variable, value);
        List<Value> inLoop = carried.get(variable);
        if (inLoop != null) inLoop.add(value);
    }

    boolean has(Element variable) {
        return values.containsKey(variable);
    }

    /** Starts a loop that assigns a variable. Until {@link #endLoop}, each assignment also counts for the next pass. */
    boolean startLoop(Element variable, String type) {
        if (!has(variable)) return false;
        if (carried.containsKey(variable)) {
            values.put(variable, new Value.AnyOf(carried.get(variable), type));
            return false;
        }
        List<Value> alternatives = new ArrayList<>(List.of(get(variable, type)));
        set(variable, new Value.AnyOf(alternatives, type));
        carried.put(variable, alternatives);
        return true;
    }

    /** The loop may have been left after any of the assignments. */
    void endLoop(Element variable, String type) {
        values.put(variable, new Value.AnyOf(Objects.requireNonNull(carried.remove(variable)), type));
    }

    List<Value> captures() {
        return captures;
    }

    Map<Element, Value> copy() {
        return new HashMap<>(values);
    }

    /** Ends a branch that may not have run: each variable that it set may also hold what it did before. */
    @SuppressWarnings("ReferenceEquality")
    void merge(Map<Element, Value> before) {
        before.forEach((variable, old) -> values.merge(
                variable,
                old,
                (now, same) -> now == old
                        ? old
                        : new Value.AnyOf(
                                List.of(old, now),
                                old.type().equals(now.type()) || old.type().isEmpty() ? now.type() : Member.OBJECT)));
    }

    private Value capture(Value value) {
        captures.add(value);
        return new Value.Parameter(method, method.id().parameterTypes().size() + captures.size() - 1, value.type());
    }
}
