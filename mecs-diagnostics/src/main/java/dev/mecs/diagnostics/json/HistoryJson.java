package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.util.Optional;

/** Reads and writes the JSON of a component's past value, and of the moment that an input's sender saw. */
final class HistoryJson {
    private HistoryJson() {}

    static void write(Schema schema, PastValue past, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("entity", ValueJson.handle(past.entity()));
        out.writeNumberField("ticksAgo", past.ticksAgo());
        out.writeStringField("type", schema.shortName(past.type()));
        if (past.value().isPresent()) {
            out.writeFieldName("value");
            ValueJson.write(past.value().get().fields(), out);
        }
        out.writeEndObject();
    }

    static PastValue readPastValue(Schema schema, JsonValue node) {
        node.allow("entity", "ticksAgo", "type", "value");
        JsonValue name = node.get("type");
        TypeSchema type = name.position().locateErrors(() -> schema.type(name.string()));
        Integer length = schema.history().get(type.name());
        if (length == null) throw name.expected("a component that has a history in the schema");
        int ticksAgo = (int) ValueJson.integer(node.get("ticksAgo"), "ticksAgo", 1, length);
        Optional<Value> value = node.find("value").map(fields -> ValueJson.read(type, fields));
        return new PastValue(ValueJson.entity(node.get("entity"), "entity"), ticksAgo, type, value);
    }

    static void write(Moment seen, JsonGenerator out) throws IOException {
        out.writeObjectFieldStart("seen");
        out.writeFieldName("tick");
        ValueJson.write(seen.tick(), out);
        out.writeNumberField("span", seen.span());
        out.writeFieldName("blend");
        ValueJson.write(seen.blend(), out);
        out.writeNumberField("ticksAhead", seen.ticksAhead());
        out.writeFieldName("aheadBlend");
        ValueJson.write(seen.aheadBlend(), out);
        out.writeEndObject();
    }

    static Moment readMoment(JsonValue node) {
        node.allow("tick", "span", "blend", "ticksAhead", "aheadBlend");
        long tick = ValueJson.integer(node.get("tick"), "tick", 0, Long.MAX_VALUE);
        int span = count(node, "span", 1);
        int ticksAhead = count(node, "ticksAhead", 0);
        float blend = blend(node, "blend");
        float aheadBlend = blend(node, "aheadBlend");
        return node.position().locateErrors(() -> new Moment(tick, span, blend, ticksAhead, aheadBlend));
    }

    private static int count(JsonValue node, String key, int otherwise) {
        return node.find(key).map(given -> ValueJson.count(given, key)).orElse(otherwise);
    }

    private static float blend(JsonValue node, String key) {
        return node.find(key)
                .map(given -> (Float) ValueJson.read(FieldType.Basic.FLOAT, given, key))
                .orElse(1f);
    }
}
