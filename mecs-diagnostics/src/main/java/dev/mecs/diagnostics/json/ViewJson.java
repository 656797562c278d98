package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.JsonStreams;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Writes the output lines of a {@link JsonPlayer}. Values and entities have the same form as in a snapshot's JSON. */
final class ViewJson {
    /** Messages are kept until the next state is printed. That may never happen, so their number is bounded. */
    private static final int MAX_MESSAGES = 10_000;

    private static final List<String> HELP = List.of(
            "Write one JSON object on each line. Its keys are taken in order.",
            "{\"NAME\": {\"FIELD\": VALUE}} sends one of the inputs. A field that is left out is zero.",
            "An entity is given by its @id, such as \"12v1\". It is yours if its Owner has your player number.",
            "{\"@wait\": N} lets N ticks pass, prints the state, and only then reads on. 0 prints it now.",
            "{\"@every\": N} also prints the state every N ticks. 0 turns that off.",
            "{\"@only\": [\"COMPONENT\"]} leaves out the entities that have none of these. [] shows all again.");

    private interface Members {
        void write(JsonGenerator json) throws IOException;
    }

    private final View view;
    private final ViewMirror mirror;
    private final PrintWriter out;
    private final Deque<Value> messages = new ArrayDeque<>();
    private long messagesLeftOut;
    private List<TypeSchema> only = List.of();

    ViewJson(View view, ViewMirror mirror, PrintWriter out) {
        this.view = view;
        this.mirror = mirror;
        this.out = out;
    }

    /**
     * Prints the first line, which describes the game and its inputs. Each entry of the map becomes a further member.
     */
    void header(Map<String, Object> extras) {
        print(out, json -> {
            json.writeStringField("game", mirror.schema().game());
            json.writeNumberField("player", view.player());
            json.writeArrayFieldStart("inputs");
            for (ViewMirror.Input input : mirror.inputs()) {
                json.writeStartObject();
                json.writeStringField("name", mirror.schema().shortName(input.type()));
                SchemaJson.writeFields(input.type().record(), json);
                if (input.ownedField().isPresent()) {
                    json.writeStringField("mustOwn", input.ownedField().get());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeFieldName("help");
            ValueJson.write(HELP, json);
            for (Map.Entry<String, Object> extra : extras.entrySet()) {
                json.writeFieldName(extra.getKey());
                ValueJson.write(extra.getValue(), json);
            }
        });
    }

    void showOnly(List<TypeSchema> components) {
        only = components;
    }

    /** Keeps the messages of the frame that has just run. */
    void collectMessages() {
        messages.addAll(mirror.received());
        for (; messages.size() > MAX_MESSAGES; messagesLeftOut++) messages.remove();
    }

    void state() {
        print(out, json -> {
            json.writeNumberField("tick", view.tickNumber());
            json.writeFieldName("singletons");
            SnapshotJson.writeEntity(mirror, Entity.NONE, json);
            json.writeArrayFieldStart("entities");
            for (Entity entity : shown()) SnapshotJson.writeEntity(mirror, entity, json);
            json.writeEndArray();
            json.writeArrayFieldStart("messages");
            for (Value message : messages) {
                json.writeStartObject();
                ValueJson.writeNamed(mirror.schema(), message, json);
                json.writeEndObject();
            }
            json.writeEndArray();
            if (messagesLeftOut > 0) json.writeNumberField("messagesLeftOut", messagesLeftOut);
        });
        messages.clear();
        messagesLeftOut = 0;
    }

    private List<Entity> shown() {
        if (only.isEmpty()) return mirror.with();
        return only.stream()
                .flatMap(type -> mirror.with(type).stream())
                .distinct()
                .sorted(Comparator.comparingInt(Entity::index))
                .toList();
    }

    void error(long line, String problem) {
        print(out, json -> {
            json.writeStringField("error", problem);
            json.writeNumberField("line", line);
        });
    }

    void end(String reason) {
        end(reason, out);
    }

    static void end(String reason, PrintWriter out) {
        print(out, json -> json.writeStringField("end", reason));
    }

    /** Whether the output has been closed by its reader. */
    boolean isClosed() {
        return out.checkError();
    }

    private static void print(PrintWriter out, Members members) {
        try (JsonGenerator json = JsonStreams.generator(out, true)) {
            json.writeStartObject();
            members.write(json);
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.flush();
    }
}
