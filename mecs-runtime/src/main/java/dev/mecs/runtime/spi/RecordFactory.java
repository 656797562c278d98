package dev.mecs.runtime.spi;

import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.List;
import java.util.Map;

/** The layout and the serializer of a component or a message. */
public abstract sealed class RecordFactory<T> permits ComponentFactory, MessageFactory {
    private final Class<T> type;
    private final String canonicalName;
    private final UniqueID id;
    private final List<Column> columns;
    private final int size;

    RecordFactory(Class<T> type, String canonicalName, UniqueID id, List<Column> columns) {
        this.type = type;
        this.canonicalName = canonicalName;
        this.id = id;
        this.columns = List.copyOf(columns);
        int end = 0;
        for (Column column : this.columns) {
            if (column.offset() != end) {
                throw new IllegalArgumentException("The columns of " + canonicalName + " are not packed.");
            }
            end += column.width();
        }
        this.size = end;
    }

    public final Class<T> type() {
        return type;
    }

    /** The name in source. An obfuscator renames the class, so nothing that is stored or sent may ask that. */
    public final String canonicalName() {
        return canonicalName;
    }

    /** The simple name in source. */
    public final String name() {
        return canonicalName.substring(canonicalName.lastIndexOf('.') + 1);
    }

    public final UniqueID id() {
        return id;
    }

    public final List<Column> columns() {
        return columns;
    }

    /** The bytes that one record takes. There is no padding. */
    public final int size() {
        return size;
    }

    /** The fields, for files and tools. A game that uses neither never builds this. */
    public abstract FieldType.Group fields();

    final TypeSchema schema() {
        TypeSchema.Kind kind = TypeSchema.Kind.MESSAGE;
        if (this instanceof ComponentFactory<?> component) {
            kind = component.singleton() ? TypeSchema.Kind.SINGLETON : TypeSchema.Kind.COMPONENT;
        }
        return new TypeSchema(id, canonicalName, kind, fields());
    }

    /** What {@code @Formerly} gives, by the path of the field or enum constant. The type's own path is empty. */
    public Map<String, List<String>> formerNames() {
        return Map.of();
    }

    /** Writes the record's {@link #size} bytes, column after column, or throws before writing any. */
    public abstract void write(T value, byte[] bytes, int at);

    public abstract T read(byte[] bytes, int at);

    /**
     * A {@link DirectAccessor} for a parameter, which shows nothing until it is moved to a row. With that type here,
     * the verifier would load the class along with the factory. While an interface has only one loaded implementation,
     * the JIT inlines its methods even where it has no profile.
     */
    public abstract Object directAccessor(CellSource source, int term);
}
