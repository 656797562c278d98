package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.DepthPrettyPrinter;
import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.diagnostics.text.JsonFile;
import dev.mecs.diagnostics.text.JsonStreams;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.ReadOnlyMirror;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Converts a snapshot to and from JSON, one entity at a time. Reading what was written gives a snapshot with the same
 * bytes.
 */
public final class SnapshotJson {
    static final String FORMAT = "mecs-snapshot";

    /**
     * Raise this for any change that the current release would misread, and keep reading the earlier versions. A reader
     * refuses any key that it does not know.
     */
    static final int VERSION = 1;

    /** No Java type can have this name, so it never clashes with a component's. */
    static final String ID = "@id";

    static final String TICKS_LEFT = "@ticksLeft";

    private static final int LINE_PER_ENTRY = 2;
    private static final int LINE_PER_PART_OF_ENTRY = 3;

    private SnapshotJson() {}

    /**
     * Reads a snapshot. It takes several passes over the file, because the schema may come after the entities.
     *
     * @throws InvalidJsonException with the line of the first mistake
     */
    public static Snapshot read(Path file) throws IOException {
        return SnapshotReader.read(new JsonFile(file));
    }

    /** Writes to {@code writer}, which stays open. With {@code ascii}, all characters outside ASCII are escaped. */
    public static void write(Snapshot snapshot, Writer writer, boolean ascii) throws IOException {
        SnapshotEditor state = SnapshotEditor.of(snapshot);
        byte[] seats = state.seats();
        DepthPrettyPrinter printer = new DepthPrettyPrinter();
        try (JsonGenerator out = JsonStreams.generator(writer, ascii).setPrettyPrinter(printer)) {
            printer.breakLinesTo(LINE_PER_ENTRY);
            out.writeStartObject();
            member("format", FORMAT, out);
            member("version", VERSION, out);
            member("tick", state.tickNumber(), out);
            member("seed", state.seed(), out);
            if (state.predictableSeed() != 0) member("predictableSeed", state.predictableSeed(), out);
            member("fingerprints", state.fingerprints(), out);
            if (seats.length > 0) member("seats", Base64.getEncoder().encodeToString(seats), out);
            out.writeFieldName("singletons");
            writeEntity(state, Entity.NONE, out);

            printer.breakLinesTo(LINE_PER_PART_OF_ENTRY);
            out.writeArrayFieldStart("entities");
            for (Entity entity : state.with()) writeEntity(state, entity, out);
            out.writeEndArray();

            printer.breakLinesTo(LINE_PER_ENTRY);
            writeBookkeeping(state, out);

            printer.breakLinesTo(LINE_PER_PART_OF_ENTRY);
            out.writeFieldName("schema");
            SchemaJson.write(state.schema(), out);
            out.writeEndObject();
            out.writeRaw('\n');
        }
    }

    /** Writes an entity's handle, components and timers as one object, or for {@link Entity#NONE} the singletons. */
    static void writeEntity(ReadOnlyMirror state, Entity entity, JsonGenerator out) throws IOException {
        out.writeStartObject();
        if (!entity.isNone()) member(ID, entity, out);
        Map<String, Integer> timers = new LinkedHashMap<>();
        for (Value component : state.components(entity)) {
            ValueJson.writeNamed(state.schema(), component, out);
            state.ticksLeft(entity, component.type())
                    .ifPresent(left -> timers.put(state.schema().shortName(component.type()), left));
        }
        if (!timers.isEmpty()) member(TICKS_LEFT, timers, out);
        out.writeEndObject();
    }

    private static void writeBookkeeping(SnapshotEditor state, JsonGenerator out) throws IOException {
        Schema schema = state.schema();
        out.writeArrayFieldStart("pending");
        for (Pending pending : state.pending()) PendingJson.write(schema, pending, out);
        out.writeEndArray();
        if (!schema.history().isEmpty()) {
            out.writeArrayFieldStart("history");
            for (PastValue past : state.history()) HistoryJson.write(schema, past, out);
            out.writeEndArray();
        }
        List<List<String>> tables = state.tables().stream()
                .map(table -> table.stream().map(schema::shortName).toList())
                .toList();
        member("tables", tables, out);
        member("free", state.freeHandles(), out);
        member("indexLimit", state.indexLimit(), out);
    }

    private static void member(String key, Object value, JsonGenerator out) throws IOException {
        out.writeFieldName(key);
        ValueJson.write(value, out);
    }
}
