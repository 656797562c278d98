package dev.mecs.processor.schema;

import java.util.List;
import java.util.stream.Collectors;

/** The type of a field in a random schema. */
sealed interface Shape {
    /** The type as a field declares it. */
    String source();

    /** The bytes that it should take. */
    int size();

    private static int lengthSize(int capacity) {
        return capacity > 255 ? 2 : 1;
    }

    /** A primitive, an enum or an entity. */
    record Scalar(String source, int size) implements Shape {}

    record Text(int capacity) implements Shape {
        @Override
        public String source() {
            return "@Capacity(" + capacity + ") String";
        }

        @Override
        public int size() {
            return capacity + lengthSize(capacity);
        }
    }

    record Array(Shape element, int capacity) implements Shape {
        @Override
        public String source() {
            return "@Capacity(" + capacity + ") " + element.source() + "[]";
        }

        @Override
        public int size() {
            return capacity * element.size() + lengthSize(capacity);
        }
    }

    record Field(String name, Shape shape) {}

    /** A record, whose name is its {@link #source}. */
    record Struct(String source, List<Field> fields) implements Shape {
        @Override
        public int size() {
            return fields.stream().mapToInt(field -> field.shape().size()).sum();
        }

        /** Declares a record with these fields. */
        String declare(String name) {
            return fields.stream()
                    .map(field -> field.shape().source() + " " + field.name())
                    .collect(Collectors.joining(", ", "public record " + name + "(", ") {}\n"));
        }
    }
}
