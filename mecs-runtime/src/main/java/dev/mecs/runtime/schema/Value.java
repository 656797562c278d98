package dev.mecs.runtime.schema;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A component's or a message's value, without its class. It is immutable.
 *
 * @param fields by name, in order of declaration, each in the form that {@link FieldType} describes
 */
public record Value(TypeSchema type, Map<String, ?> fields) {
    /**
     * Checks the fields as {@link FieldType#check} does. Those left out are zero.
     *
     * @throws IllegalArgumentException if a field is unknown or its value does not fit
     */
    public Value {
        fields = Coercion.record(type.record(), fields, type.simpleName());
    }

    /**
     * One field's value.
     *
     * @throws IllegalArgumentException if there is no such field
     */
    public Object get(String field) {
        return Objects.requireNonNull(fields.get(type.record().field(field).name()));
    }

    /**
     * A copy with one field replaced.
     *
     * @throws IllegalArgumentException if there is no such field or the value does not fit
     */
    public Value with(String field, Object value) {
        Map<String, Object> changed = new HashMap<>(fields);
        changed.put(field, value);
        return new Value(type, changed);
    }

    @Override
    public String toString() {
        return type.simpleName() + fields;
    }
}
