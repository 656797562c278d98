package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes the JSON of components, messages and their fields. Every value reads back exactly, even after
 * passing through a JavaScript tool.
 */
public final class ValueJson {
    /** Past this, a tool that reads numbers as doubles would change a long, so it is written as a string. */
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private static final Pattern HANDLE = Pattern.compile("(-?\\d{1,10})v(-?\\d{1,10})");

    private ValueJson() {}

    /** Writes a member of the open object: the type's name, and its fields. */
    static void writeNamed(Schema schema, Value value, JsonGenerator out) throws IOException {
        out.writeFieldName(schema.shortName(value.type()));
        write(value.fields(), out);
    }

    /** Writes a value that is in one of the forms that {@link FieldType} describes. */
    public static void write(Object value, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName(field.getKey().toString());
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) write(item, out);
            out.writeEndArray();
        } else if (value instanceof Number number) {
            writeNumber(number, out);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Entity entity) {
            out.writeString(entity.isNone() ? null : handle(entity));
        } else {
            out.writeString(value.toString());
        }
    }

    /** Jackson itself puts NaN and the infinities in quotes. */
    private static void writeNumber(Number number, JsonGenerator out) throws IOException {
        if (number instanceof Float single) {
            out.writeNumber(single.floatValue());
        } else if (number instanceof Double wide) {
            out.writeNumber(wide.doubleValue());
        } else if (number.longValue() > MAX_SAFE_INTEGER || number.longValue() < -MAX_SAFE_INTEGER) {
            out.writeString(number.toString());
        } else {
            out.writeNumber(number.longValue());
        }
    }

    public static String handle(Entity entity) {
        return entity.index() + "v" + entity.generation();
    }

    /**
     * Reads a component or a message. Fields that are left out are zero.
     *
     * @throws InvalidJsonException if a field is unknown or its value does not fit
     */
    static Value read(TypeSchema type, JsonValue node) {
        return new Value(type, fields(type.record(), node, type.simpleName()));
    }

    /**
     * Reads a field's value, which messages call {@code path}.
     *
     * @throws InvalidJsonException if it does not fit
     */
    static Object read(FieldType type, JsonValue node, String path) {
        if (type instanceof FieldType.Group group) {
            return fields(group, node, path);
        }
        if (type == FieldType.Basic.ENTITY) {
            return entity(node, path);
        }
        Object plain = type instanceof FieldType.Array array && node.isList()
                ? items(array, node, path)
                : node.scalar(type.toString());
        try {
            return type.check(plain);
        } catch (IllegalArgumentException invalid) {
            throw node.position().error(path + ": " + invalid.getMessage());
        }
    }

    private static Map<String, Object> fields(FieldType.Group group, JsonValue node, String path) {
        if (!node.isObject()) {
            throw node.expected("the fields of " + path + " in { }");
        }
        Map<String, Object> fields = new HashMap<>();
        node.members().forEach((name, member) -> {
            FieldType type =
                    member.position().locateErrors(() -> group.field(name)).type();
            fields.put(name, read(type, member, path + "." + name));
        });
        return fields;
    }

    private static List<Object> items(FieldType.Array array, JsonValue node, String path) {
        List<Object> items = new ArrayList<>();
        for (JsonValue item : node.items()) {
            items.add(read(array.element(), item, path + "[" + items.size() + "]"));
        }
        return items;
    }

    static Entity entity(JsonValue node, String path) {
        if (node.isNull()) {
            return Entity.NONE;
        }
        return ofHandle(node.text())
                .orElseThrow(() -> node.position()
                        .error(path + ": The value must be a handle such as \"12v1\", but is " + node + "."));
    }

    /** The entity of an index and a generation, as in {@code 12v1}. */
    public static Optional<Entity> ofHandle(String text) {
        Matcher handle = HANDLE.matcher(text);
        if (!handle.matches()) return Optional.empty();
        long index = Long.parseLong(handle.group(1));
        long generation = Long.parseLong(handle.group(2));
        return index == (int) index && generation == (int) generation
                ? Optional.of(Entity.fromBits(generation << Integer.SIZE | Integer.toUnsignedLong((int) index)))
                : Optional.empty();
    }

    /** Reads an integer that belongs to the file format, such as the tick, and checks its range. */
    static long integer(JsonValue node, String path, long min, long max) {
        long value = (Long) read(FieldType.Basic.LONG, node, path);
        if (value < min || value > max) {
            throw node.position()
                    .error(path + ": The value must be from " + min + " to " + max + ", but is " + value + ".");
        }
        return value;
    }

    static int count(JsonValue node, String path) {
        return (int) integer(node, path, 0, Integer.MAX_VALUE);
    }
}
