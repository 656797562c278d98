package dev.mecs.processor.javac;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a method got a value from. Values share their parts, so they are compared and collected by identity.
 *
 * <p>A loop's later passes are not followed: a variable holds what was assigned on the way down to its use.
 */
sealed interface Value {
    /** The internal name of its class or array type, or empty for a primitive. */
    String type();

    /** The same value after a cast. */
    Value as(String narrower);

    /** The values that it was made from. */
    List<Value> parts();

    /** A literal, a new array or the outcome of an operator; without parts, anything that is not followed. */
    record Made(List<Value> parts, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Made(parts, narrower);
        }
    }

    /** What a caller passed. An instance method's receiver comes first, and so do a lambda's captures. */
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
    record Result(Use use, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Result(use, narrower);
        }

        @Override
        public List<Value> parts() {
            return use.operands();
        }
    }

    /** What an object's field held, or without a field, an array's element. */
    record Held(Value holder, @Nullable Member field, String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Held(holder, field, narrower);
        }

        @Override
        public List<Value> parts() {
            return List.of(holder);
        }
    }

    /** An array of no elements, which nothing can change. */
    record Empty(String type) implements Value {
        @Override
        public Value as(String narrower) {
            return new Empty(narrower);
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
        return new Made(List.of(), type);
    }

    static Value anyOf(List<Value> values, String type) {
        return values.size() == 1 ? values.get(0) : values.isEmpty() ? unknown(type) : new AnyOf(values, type);
    }

    static Set<Value> newSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** The uses whose results went into these values. */
    static Set<Use> feeders(List<Value> values) {
        Set<Use> feeders = new LinkedHashSet<>();
        Set<Value> seen = newSet();
        for (Deque<Value> open = new ArrayDeque<>(values); !open.isEmpty(); ) {
            Value value = open.pop();
            if (seen.add(value)) {
                if (value instanceof Result result) feeders.add(result.use());
                open.addAll(value.parts());
            }
        }
        return feeders;
    }
}
