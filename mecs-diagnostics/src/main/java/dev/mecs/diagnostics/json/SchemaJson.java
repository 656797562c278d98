package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads and writes the JSON of a game's schema. Everything that has an order is a list, because tools may reorder an
 * object's keys.
 */
public final class SchemaJson {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private SchemaJson() {}

    public static void write(Schema schema, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("game", schema.game());
        out.writeArrayFieldStart("types");
        for (TypeSchema type : schema.types()) {
            out.writeStartObject();
            out.writeStringField("name", type.name());
            out.writeStringField("kind", JsonValue.nameOf(type.kind()));
            if (schema.toggled().contains(type.name())) out.writeBooleanField("toggled", true);
            Integer history = schema.history().get(type.name());
            if (history != null) out.writeNumberField("history", history);
            out.writeStringField("id", type.id().toString());
            writeFields(type.record(), out);
            out.writeEndObject();
        }
        out.writeEndArray();
        out.writeArrayFieldStart("writers");
        for (Map.Entry<String, String> writer : schema.writers().entrySet()) {
            out.writeStartObject();
            out.writeStringField("component", writer.getKey());
            out.writeStringField("system", writer.getValue());
            out.writeEndObject();
        }
        out.writeEndArray();
        out.writeEndObject();
    }

    static void writeFields(FieldType.Group group, JsonGenerator out) throws IOException {
        out.writeArrayFieldStart("fields");
        for (FieldSchema field : group.fields()) {
            out.writeStartObject();
            out.writeStringField("name", field.name());
            out.writeFieldName("type");
            writeType(field.type(), out);
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private static void writeType(FieldType type, JsonGenerator out) throws IOException {
        if (type instanceof FieldType.Basic basic) {
            out.writeString(JsonValue.nameOf(basic));
            return;
        }
        out.writeStartObject();
        if (type instanceof FieldType.Text text) {
            out.writeNumberField("string", text.capacity());
        } else if (type instanceof FieldType.Choice choice) {
            out.writeFieldName("enum");
            ValueJson.write(choice.constants(), out);
        } else if (type instanceof FieldType.Array array) {
            out.writeNumberField("array", array.capacity());
            out.writeFieldName("of");
            writeType(array.element(), out);
        } else {
            writeFields((FieldType.Group) type, out);
        }
        out.writeEndObject();
    }

    static Schema read(JsonValue node) {
        node.allow("game", "types", "writers");
        List<TypeSchema> types =
                node.get("types").items().stream().map(SchemaJson::readRecord).toList();
        Set<String> toggled = node.get("types").items().stream()
                .filter(SchemaJson::isToggled)
                .map(type -> type.get("name").string())
                .collect(Collectors.toSet());
        Map<String, Integer> history = new HashMap<>();
        for (JsonValue type : node.get("types").items()) {
            type.find("history")
                    .ifPresent(ticks -> history.put(type.get("name").string(), (int)
                            ValueJson.integer(ticks, "history", 1, Schema.MAX_HISTORY)));
        }
        Map<String, String> writers = new LinkedHashMap<>();
        for (JsonValue writer : node.find("writers").map(JsonValue::items).orElse(List.of())) {
            writer.allow("component", "system");
            String component = writer.get("component").string();
            if (writers.put(component, writer.get("system").string()) != null) {
                throw writer.position().error(JsonValue.quote(component) + " has a writer already.");
            }
        }
        return node.get("types")
                .position()
                .locateErrors(() -> new Schema(node.get("game").string(), types, writers, toggled, history));
    }

    private static boolean isToggled(JsonValue type) {
        return type.find("toggled").filter(JsonValue::flag).isPresent();
    }

    private static TypeSchema readRecord(JsonValue node) {
        node.allow("name", "kind", "toggled", "history", "id", "fields");
        JsonValue id = node.get("id");
        if (!ID.matcher(id.string()).matches()) {
            throw id.expected("a UUID");
        }
        UUID uuid = UUID.fromString(id.string());
        return new TypeSchema(
                new UniqueID(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits()),
                node.get("name").string(),
                node.get("kind").constant(TypeSchema.Kind.values()),
                readFields(node.get("fields")));
    }

    private static FieldType.Group readFields(JsonValue node) {
        List<FieldSchema> fields = new ArrayList<>();
        for (JsonValue field : node.items()) {
            field.allow("name", "type");
            fields.add(new FieldSchema(field.get("name").string(), readType(field.get("type"))));
        }
        return node.position().locateErrors(() -> new FieldType.Group(fields));
    }

    private static FieldType readType(JsonValue node) {
        if (!node.isObject()) {
            return node.constant(FieldType.Basic.values());
        }
        node.allow("string", "enum", "array", "of", "fields");
        if (node.find("string").isPresent()) {
            node.allow("string");
            return new FieldType.Text(ValueJson.count(node.get("string"), "string"));
        }
        if (node.find("enum").isPresent()) {
            node.allow("enum");
            List<String> constants =
                    node.get("enum").items().stream().map(JsonValue::string).toList();
            return node.position().locateErrors(() -> new FieldType.Choice(constants));
        }
        if (node.find("fields").isPresent()) {
            node.allow("fields");
            return readFields(node.get("fields"));
        }
        return new FieldType.Array(ValueJson.count(node.get("array"), "array"), readType(node.get("of")));
    }
}
