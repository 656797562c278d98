package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** What the local variables of one body hold, as a scan goes down it. */
final class Variables {
    private final MethodCode method;
    private final @Nullable Variables outer;
    private final Map<Element, Value> values = new HashMap<>();
    private final List<Value> captures = new ArrayList<>();
    private @Nullable Value self;

    /** A lambda has the variables around it as {@code outer}, and takes those that it uses as parameters. */
    Variables(MethodCode method, @Nullable Variables outer) {
        this.method = method;
        this.outer = outer;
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
            value = outer == null ? Value.unknown(type) : capture(outer.get(variable, type));
            values.put(variable, value);
        }
        return value;
    }

    void set(Element variable, Value value) {
        values.put(variable, value);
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
        return new Value.Parameter(method, captures.size() - 1, value.type());
    }
}
