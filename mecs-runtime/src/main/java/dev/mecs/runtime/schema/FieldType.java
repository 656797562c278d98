package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a field holds. Its values are plain Java: the boxed primitive, an {@link Entity}, a {@code String} for text and
 * for the name of an enum constant, a {@code List} for an array, and a {@code Map} by field name for a record.
 *
 * <p>{@code toString} gives the type as messages show it.
 */
public sealed interface FieldType {
    /** What a zeroed field holds. */
    Object zero();

    /**
     * The value in this type's own form. Any number will do for a numeric field that holds it: exactly for an integer,
     * or rounded for a float. A record's missing fields are zero.
     *
     * @throws IllegalArgumentException if it does not fit, with a message that says what would
     */
    default Object check(@Nullable Object value) {
        return Coercion.check(this, value, "");
    }

    /** A primitive or an entity handle. */
    enum Basic implements FieldType {
        BOOLEAN,
        BYTE,
        SHORT,
        CHAR,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        ENTITY;

        @Override
        public Object zero() {
            return switch (this) {
                case BOOLEAN -> false;
                case CHAR -> '\0';
                case ENTITY -> Entity.NONE;
                default -> check(0);
            };
        }

        @Override
        public String toString() {
            return this == ENTITY ? "Entity" : name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A string.
     *
     * @param capacity the most bytes of UTF-8
     */
    record Text(int capacity) implements FieldType {
        @Override
        public Object zero() {
            return "";
        }

        @Override
        public String toString() {
            return "String(" + capacity + ")";
        }
    }

    /**
     * An enum.
     *
     * @param constants their names, in order of declaration
     */
    record Choice(List<String> constants) implements FieldType {
        /** Takes at least one constant. */
        public Choice {
            constants = List.copyOf(constants);
            Coercion.checkDistinct(constants, "constant");
            if (constants.isEmpty()) {
                throw new IllegalArgumentException("An enum has no constants.");
            }
        }

        @Override
        public Object zero() {
            return constants.get(0);
        }

        @Override
        public String toString() {
            return "enum";
        }
    }

    /**
     * An array.
     *
     * @param capacity the most elements
     */
    record Array(int capacity, FieldType element) implements FieldType {
        @Override
        public Object zero() {
            return List.of();
        }

        @Override
        public String toString() {
            return element + "[" + capacity + "]";
        }
    }

    /**
     * A record.
     *
     * @param fields in order of declaration
     */
    record Group(List<FieldSchema> fields) implements FieldType {
        /** Takes fields with distinct names. */
        public Group {
            fields = List.copyOf(fields);
            Coercion.checkDistinct(fields.stream().map(FieldSchema::name).toList(), "field");
        }

        /**
         * The field of that name.
         *
         * @throws IllegalArgumentException if there is none, with a message that lists the names
         */
        public FieldSchema field(String name) {
            for (FieldSchema field : fields) {
                if (field.name().equals(name)) return field;
            }
            throw new IllegalArgumentException("There is no field " + Coercion.describe(name) + ". The fields are "
                    + fields.stream().map(FieldSchema::name).toList() + ".");
        }

        @Override
        public Object zero() {
            return check(Map.of());
        }

        @Override
        public String toString() {
            return "record";
        }
    }
}
