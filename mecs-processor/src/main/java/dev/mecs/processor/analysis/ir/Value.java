package dev.mecs.processor.analysis.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operand or result in a method body, described by where it came from. Values share their parts, and loops make
 * cycles, so compare them only by identity.
 */
public sealed interface Value {
    /** The internal name of its class or array type, or empty for a primitive. */
    String type();

    /** The same value after a cast. */
    Value as(String narrower);

    /** The values that it was made from. */
    List<Value> parts();

    /** The outcome of an operator; without parts, a value that refers to nothing of interest, such as null. */
    record Computed(List<Value> parts, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Computed(parts, narrower);
        }
    }

    /** What a caller passed. An instance method's receiver comes first, as {@link MethodCode} says. */
    record Parameter(MethodCode method, int index, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Parameter(method, index, narrower);
        }

        @Override
        public List<Value> parts() {
            return List.of();
        }
    }

    /** What a call returned, a constructor made or a static field held; or a lambda. */
    record Result(Operation operation, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Result(operation, narrower);
        }

        @Override
        public List<Value> parts() {
            return operation.operands();
        }
    }

    /** What an object's field held, or without a field, an array's element. */
    record Load(Value holder, @Nullable Member field, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Load(holder, field, narrower);
        }

        @Override
        public List<Value> parts() {
            return List.of(holder);
        }
    }

    /** A new array, with the elements that it is given. */
    record NewArray(List<Value> parts, String type, Operation.Site site) implements Value {
        @Override
        public Value as(String narrower) {
            return this;
        }
    }

    /** A constant string or {@code int}. A boolean is 0 or 1, as in a class file. */
    record Literal(Object constant) implements Value {
        @Override
        public String type() {
            return constant instanceof String ? Member.STRING : "";
        }

        @Override
        public Value as(String narrower) {
            return this;
        }

        @Override
        public List<Value> parts() {
            return List.of();
        }
    }

    /** A {@code float} or a {@code double}, which the compiler may box or make text of without a call in the source. */
    record FloatingPoint(Value number, String box) implements Value {
        @Override
        public String type() {
            return "";
        }

        @Override
        public Value as(String narrower) {
            return this;
        }

        @Override
        public List<Value> parts() {
            return List.of(number);
        }
    }

    /** An exception that was caught. */
    record Caught(String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Caught(narrower);
        }

        @Override
        public List<Value> parts() {
            return List.of();
        }
    }

    /** A class literal. */
    record ClassLiteral(String named) implements Value {
        @Override
        public String type() {
            return "java/lang/Class";
        }

        @Override
        public Value as(String narrower) {
            return this;
        }

        @Override
        public List<Value> parts() {
            return List.of();
        }
    }

    /** One of several, depending on the branch taken. */
    record AnyOf(List<Value> parts, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new AnyOf(parts, narrower);
        }
    }

    static Value unknown(String type) {
        return new Computed(List.of(), type);
    }

    static Value anyOf(List<Value> values, String type) {
        return values.size() == 1 ? values.get(0) : values.isEmpty() ? unknown(type) : new AnyOf(values, type);
    }

    /** Marks a value as floating-point if that is what the descriptor says. */
    static Value ofType(Value value, String descriptor) {
        return switch (descriptor) {
            case "F" -> new FloatingPoint(value, "java/lang/Float");
            case "D" -> new FloatingPoint(value, "java/lang/Double");
            default -> value;
        };
    }

    static Set<Value> newSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** These values and all that went into them. */
    static List<Value> withParts(List<Value> values) {
        Set<Value> seen = newSet();
        List<Value> all = new ArrayList<>();
        for (Deque<Value> open = new ArrayDeque<>(values); !open.isEmpty(); ) {
            Value value = open.pop();
            if (seen.add(value)) {
                all.add(value);
                open.addAll(value.parts());
            }
        }
        return all;
    }

    /** The operations whose results went into these values. */
    static Set<Operation> producers(List<Value> values) {
        Set<Operation> producers = new LinkedHashSet<>();
        for (Value value : withParts(values)) {
            if (value instanceof Result result) producers.add(result.operation());
        }
        return producers;
    }
}
