package dev.mecs.runtime.schema;

import dev.mecs.runtime.UniqueID;

/**
 * A component or a message.
 *
 * @param name its canonical name
 * @param record its fields
 */
public record TypeSchema(UniqueID id, String name, Kind kind, FieldType.Group record) {
    /** What a type is for. */
    public enum Kind {
        COMPONENT,
        SINGLETON,
        MESSAGE
    }

    /** The name without its package and enclosing classes. */
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The canonical name. */
    @Override
    public String toString() {
        return name;
    }
}
