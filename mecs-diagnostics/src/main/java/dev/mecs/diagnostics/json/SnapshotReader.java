package dev.mecs.diagnostics.json;

import dev.mecs.diagnostics.text.JsonFile;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.diagnostics.text.TextPosition;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds a snapshot from its JSON, through a {@link SnapshotEditor}. Each error names the line that caused it, where
 * there is one.
 */
final class SnapshotReader {
    private static final List<String> KEYS = List.of(
            "format",
            "version",
            "tick",
            "seed",
            "predictableSeed",
            "fingerprints",
            "seats",
            "singletons",
            "entities",
            "pending",
            "history",
            "tables",
            "free",
            "indexLimit",
            "schema");

    private static final long MAX_TICK = (1L << 62) - 1;

    /** Finds the entity index in an error message of {@link SnapshotEditor}, so that the error can be given a line. */
    private static final Pattern ENTITY_INDEX = Pattern.compile("(?:Entity\\[|index (?:of )?)(-?\\d{1,10})");

    private final SnapshotEditor state;
    private final Schema schema;

    // These three are by entity index.
    private final Map<Integer, TextPosition> alive = new HashMap<>();
    private final Map<Integer, TextPosition> free = new HashMap<>();
    private final Map<Integer, TextPosition> mentioned = new HashMap<>();

    private boolean hasNewEntities;

    private SnapshotReader(SnapshotEditor state) {
        this.state = state;
        schema = state.schema();
    }

    static Snapshot read(JsonFile file) throws IOException {
        JsonValue schema = readHeader(file);
        return new SnapshotReader(schema.position().locateErrors(() -> SnapshotEditor.of(SchemaJson.read(schema))))
                .readState(file);
    }

    /**
     * Checks the format and the version, and returns the schema. The version comes first, since a newer one would
     * explain any other error.
     */
    private static JsonValue readHeader(JsonFile file) throws IOException {
        Map<String, JsonValue> header = new HashMap<>();
        Map<String, Consumer<JsonValue>> readers = new HashMap<>();
        for (String key : List.of("format", "version", "schema")) {
            readers.put(key, node -> header.put(key, node));
        }
        file.readPass(readers, Map.of());
        JsonValue format = header.get("format");
        if (format == null) {
            throw TextPosition.UNKNOWN.error("This is not the JSON of a MECS snapshot: it has no \"format\".");
        }
        if (!format.text().equals(SnapshotJson.FORMAT)) {
            throw format.expected("the format " + JsonValue.quote(SnapshotJson.FORMAT));
        }
        JsonValue version = header.get("version");
        if (version != null && ValueJson.integer(version, "version", 1, Long.MAX_VALUE) > SnapshotJson.VERSION) {
            throw version.position()
                    .error("This is version " + version + " of the format, but this MECS reads version "
                            + SnapshotJson.VERSION + ". Use a newer mecs.jar.");
        }
        file.keys().forEach((key, position) -> {
            if (!KEYS.contains(key)) throw JsonValue.unknown(key, position, KEYS);
        });
        JsonValue schema = header.get("schema");
        if (version == null || schema == null) {
            throw TextPosition.UNKNOWN.error(
                    "The key \"" + (version == null ? "version" : "schema") + "\" is missing.");
        }
        return schema;
    }

    private Snapshot readState(JsonFile file) throws IOException {
        file.readPass(
                Map.of(
                        "tick",
                        node -> state.tickNumber(ValueJson.integer(node, "tick", 0, MAX_TICK)),
                        "seed",
                        node -> state.seed(ValueJson.integer(node, "seed", Long.MIN_VALUE, Long.MAX_VALUE)),
                        "predictableSeed",
                        node -> state.predictableSeed(
                                ValueJson.integer(node, "predictableSeed", Long.MIN_VALUE, Long.MAX_VALUE)),
                        "fingerprints",
                        this::fingerprints,
                        "seats",
                        this::seats,
                        "singletons",
                        this::singletons,
                        "indexLimit",
                        this::indexLimit),
                Map.of(
                        "entities",
                        this::entity,
                        "pending",
                        this::pending,
                        "history",
                        this::pastValue,
                        "tables",
                        this::table,
                        "free",
                        this::free));
        // An entity whose index is also in the free list was added by hand, and takes that index.
        state.freeHandles().removeIf(handle -> alive.containsKey(handle.index()));
        if (hasNewEntities) {
            // Entities without an id come last, when it is known which handles are free.
            state.freeHandles().forEach(handle -> state.indexLimit(handle.index() + 1));
            file.readPass(Map.of(), Map.of("entities", this::newEntity));
        }
        try {
            return state.toSnapshot();
        } catch (IllegalArgumentException inconsistent) {
            String problem = String.valueOf(inconsistent.getMessage());
            throw positionOfError(problem).error(problem);
        }
    }

    private TextPosition positionOfError(String problem) {
        Matcher match = ENTITY_INDEX.matcher(problem);
        if (!match.find()) {
            return TextPosition.UNKNOWN;
        }
        int index = (int) Long.parseLong(match.group(1));
        return alive.getOrDefault(index, free.getOrDefault(index, mentioned.getOrDefault(index, TextPosition.UNKNOWN)));
    }

    private void fingerprints(JsonValue node) {
        node.members().forEach((resource, fingerprint) -> state.fingerprints().put(resource, fingerprint.string()));
    }

    private void seats(JsonValue node) {
        String text = node.string();
        try {
            state.seats(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException notBase64) {
            throw node.expected("the Base64 text that dump wrote");
        }
    }

    private void singletons(JsonValue node) {
        values(node, TypeSchema.Kind.SINGLETON).forEach(value -> state.set(Entity.NONE, value));
    }

    private void indexLimit(JsonValue node) {
        int limit = ValueJson.count(node, "indexLimit");
        state.indexLimit(limit);
        mentioned.put(limit - 1, node.position());
    }

    private void entity(JsonValue node) {
        List<Value> components = values(node, TypeSchema.Kind.COMPONENT);
        JsonValue id = node.members().get(SnapshotJson.ID);
        if (id == null) {
            hasNewEntities = true;
            return;
        }
        Entity entity = ValueJson.entity(id, SnapshotJson.ID);
        TextPosition earlier = entity.isNone() ? null : alive.put(entity.index(), id.position());
        if (earlier != null) {
            throw id.position()
                    .error("The index of " + id + " is taken by the entity on line " + earlier.line()
                            + ". Leave out \"@id\" to get a free one.");
        }
        id.position().locateErrors(() -> {
            state.add(entity, components);
            return entity;
        });
        timers(entity, node);
    }

    private void newEntity(JsonValue node) {
        if (node.find(SnapshotJson.ID).isEmpty()) {
            Entity entity = node.position().locateErrors(() -> state.spawn(values(node, TypeSchema.Kind.COMPONENT)));
            alive.put(entity.index(), node.position());
            timers(entity, node);
        }
    }

    private void timers(Entity entity, JsonValue node) {
        node.find(SnapshotJson.TICKS_LEFT)
                .map(JsonValue::members)
                .orElse(Map.of())
                .forEach((name, left) -> {
                    TypeSchema type = type(name, left.position(), TypeSchema.Kind.COMPONENT);
                    Value component = state.find(entity, type)
                            .orElseThrow(() -> left.position()
                                    .error("The entity has a timer for " + name
                                            + ", but not that component. Add the component, or delete the timer."));
                    if (state.ticksLeft(entity, type).isPresent()) {
                        throw left.position().error("The entity has two timers for " + name + ". Delete one.");
                    }
                    state.setFor(entity, component, ValueJson.count(left, name));
                });
    }

    private List<Value> values(JsonValue node, TypeSchema.Kind kind) {
        List<Value> values = new ArrayList<>();
        // A type has a simple and a canonical name, so distinct keys are not enough.
        Map<String, TextPosition> seen = new HashMap<>();
        node.members().forEach((name, fields) -> {
            if (kind == TypeSchema.Kind.COMPONENT
                    && (name.equals(SnapshotJson.ID) || name.equals(SnapshotJson.TICKS_LEFT))) return;
            TypeSchema type = type(name, fields.position(), kind);
            TextPosition earlier = seen.put(type.name(), fields.position());
            if (earlier != null) {
                throw JsonValue.repeated(name, fields.position(), earlier);
            }
            values.add(ValueJson.read(type, fields));
        });
        return values;
    }

    private TypeSchema type(String name, TextPosition position, TypeSchema.Kind kind) {
        TypeSchema type = position.locateErrors(() -> schema.type(name));
        if (type.kind() != kind) {
            throw position.error(
                    name + " is a " + JsonValue.nameOf(type.kind()) + ", not a " + JsonValue.nameOf(kind) + ".");
        }
        return type;
    }

    private void pending(JsonValue node) {
        Pending pending = PendingJson.read(schema, node);
        state.pending().add(pending);
        if (pending.kind() == Pending.Kind.REMOVED) {
            mentioned.putIfAbsent(pending.entity().index(), node.position());
        }
    }

    private void pastValue(JsonValue node) {
        PastValue past = HistoryJson.readPastValue(schema, node);
        state.history().add(past);
        mentioned.putIfAbsent(past.entity().index(), node.position());
    }

    private void table(JsonValue node) {
        List<TypeSchema> types = new ArrayList<>();
        for (JsonValue name : node.items()) {
            types.add(type(name.string(), name.position(), TypeSchema.Kind.COMPONENT));
        }
        state.tables().add(types);
    }

    private void free(JsonValue node) {
        Entity handle = ValueJson.entity(node, "free");
        if (handle.generation() < 1) {
            throw node.expected("a handle such as \"12v1\"");
        }
        TextPosition earlier = free.put(handle.index(), node.position());
        if (earlier != null) {
            throw node.position().error("The index of " + node + " is free already, on line " + earlier.line() + ".");
        }
        state.freeHandles().add(handle);
    }
}
