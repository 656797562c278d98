package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes the JSON of a queued command, message or observer event. Members with default values are left out.
 */
final class PendingJson {
    private PendingJson() {}

    static void write(Schema schema, Pending pending, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("kind", JsonValue.nameOf(pending.kind()));
        if (pending.player() != 0) out.writeNumberField("player", pending.player());
        if (pending.delay() != 1) out.writeNumberField("delay", pending.delay());
        if (pending.kind() == Pending.Kind.SET_FOR) out.writeNumberField("ticks", pending.ticks());
        if (!pending.entity().isNone()) out.writeStringField("entity", ValueJson.handle(pending.entity()));
        if (pending.seen() != null) HistoryJson.write(pending.seen(), out);
        if (!pending.values().isEmpty()) {
            out.writeArrayFieldStart("values");
            for (Value value : pending.values()) {
                out.writeStartObject();
                ValueJson.writeNamed(schema, value, out);
                out.writeEndObject();
            }
            out.writeEndArray();
        }
        if (!pending.children().isEmpty()) {
            out.writeArrayFieldStart("children");
            for (Pending child : pending.children()) write(schema, child, out);
            out.writeEndArray();
        }
        out.writeEndObject();
    }

    static Pending read(Schema schema, JsonValue node) {
        node.allow("kind", "player", "delay", "ticks", "entity", "seen", "values", "children");
        List<Value> values = new ArrayList<>();
        for (JsonValue item : node.find("values").map(JsonValue::items).orElse(List.of())) {
            if (item.members().size() != 1) {
                throw item.position().error("Each of the values must have one key, the name of its type.");
            }
            item.members()
                    .forEach((name, fields) -> values.add(
                            ValueJson.read(fields.position().locateErrors(() -> schema.type(name)), fields)));
        }
        Pending.Kind kind = node.get("kind").constant(Pending.Kind.values());
        int player = node.find("player")
                .map(given -> ValueJson.count(given, "player"))
                .orElse(0);
        int delay =
                node.find("delay").map(given -> ValueJson.count(given, "delay")).orElse(1);
        int ticks = kind == Pending.Kind.SET_FOR || node.find("ticks").isPresent()
                ? ValueJson.count(node.get("ticks"), "ticks")
                : 0;
        Entity entity = node.find("entity")
                .map(given -> ValueJson.entity(given, "entity"))
                .orElse(Entity.NONE);
        List<Pending> children = node.find("children").map(JsonValue::items).orElse(List.of()).stream()
                .map(child -> read(schema, child))
                .toList();
        Moment seen = node.find("seen").map(HistoryJson::readMoment).orElse(null);
        return node.position()
                .locateErrors(() -> new Pending(kind, player, delay, entity, values, children, ticks, seen));
    }
}
