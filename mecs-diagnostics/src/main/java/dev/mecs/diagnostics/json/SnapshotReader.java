package dev.mecs.diagnostics.json;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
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

/** Fills an editor from a snapshot's JSON. */
final class SnapshotReader {
    private static final List<String> KEYS = List.of(
            "format",
            "version",
            "tick",
            "seed",
            "fingerprints",
            "seats",
            "singletons",
            "entities",
            "pending",
            "tables",
            "free",
            "indexLimit",
            "schema");

    private static final long MAX_TICK = (1L << 62) - 1;

    /** How the editor names an entity or an index when it finds a contradiction. */
    private static final Pattern CULPRIT = Pattern.compile("(?:Entity\\[|index (?:of )?)(-?\\d{1,10})");

    private final SnapshotEditor state;
    private final Schema schema;

    // These three are by entity index.
    private final Map<Integer, Place> alive = new HashMap<>();
    private final Map<Integer, Place> free = new HashMap<>();
    private final Map<Integer, Place> mentioned = new HashMap<>();

    private boolean hasNewEntities;

    private SnapshotReader(SnapshotEditor state) {
        this.state = state;
        schema = state.schema();
    }

    static Snapshot read(Document document) throws IOException {
        Node schema = readHeader(document);
        return new SnapshotReader(schema.place().blame(() -> SnapshotEditor.of(SchemaJson.read(schema))))
                .readState(document);
    }

    /** Gives the schema. The version is checked first, since a newer one explains any other surprise. */
    private static Node readHeader(Document document) throws IOException {
        Map<String, Node> header = new HashMap<>();
        Map<String, Consumer<Node>> readers = new HashMap<>();
        for (String key : List.of("format", "version", "schema")) {
            readers.put(key, node -> header.put(key, node));
        }
        document.pass(readers, Map.of());
        Node format = header.get("format");
        if (format == null) {
            throw Place.NOWHERE.error("This is not the JSON of a MECS snapshot: it has no \"format\".");
        }
        if (!format.text().equals(SnapshotJson.FORMAT)) {
            throw format.expected("the format " + Node.quote(SnapshotJson.FORMAT));
        }
        Node version = header.get("version");
        if (version != null && ValueJson.whole(version, "version", 1, Long.MAX_VALUE) > SnapshotJson.VERSION) {
            throw version.place()
                    .error("This is version " + version + " of the format, but this MECS reads version "
                            + SnapshotJson.VERSION + ". Use a newer mecs.jar.");
        }
        document.keys().forEach((key, place) -> {
            if (!KEYS.contains(key)) throw Node.unknown(key, place, KEYS);
        });
        Node schema = header.get("schema");
        if (version == null || schema == null) {
            throw Place.NOWHERE.error("The key \"" + (version == null ? "version" : "schema") + "\" is missing.");
        }
        return schema;
    }

    private Snapshot readState(Document document) throws IOException {
        document.pass(
                Map.of(
                        "tick", node -> state.tickNumber(ValueJson.whole(node, "tick", 0, MAX_TICK)),
                        "seed", node -> state.seed(ValueJson.whole(node, "seed", Long.MIN_VALUE, Long.MAX_VALUE)),
                        "fingerprints", this::fingerprints,
                        "seats", this::seats,
                        "singletons", this::singletons,
                        "indexLimit", this::indexLimit),
                Map.of("entities", this::entity, "pending", this::pending, "tables", this::table, "free", this::free));
        // Whoever gave a new entity a free index meant to take it.
        state.freeHandles().removeIf(handle -> alive.containsKey(handle.index()));
        if (hasNewEntities) {
            // Only now is it known which handles are left.
            state.freeHandles().forEach(handle -> state.indexLimit(handle.index() + 1));
            document.pass(Map.of(), Map.of("entities", this::newEntity));
        }
        try {
            return state.toSnapshot();
        } catch (IllegalArgumentException contradiction) {
            String problem = String.valueOf(contradiction.getMessage());
            throw placeOfCulprit(problem).error(problem);
        }
    }

    private Place placeOfCulprit(String problem) {
        Matcher culprit = CULPRIT.matcher(problem);
        if (!culprit.find()) {
            return Place.NOWHERE;
        }
        int index = (int) Long.parseLong(culprit.group(1));
        return alive.getOrDefault(index, free.getOrDefault(index, mentioned.getOrDefault(index, Place.NOWHERE)));
    }

    private void fingerprints(Node node) {
        node.members().forEach((resource, fingerprint) -> state.fingerprints().put(resource, fingerprint.string()));
    }

    private void seats(Node node) {
        String text = node.string();
        try {
            state.seats(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException notBase64) {
            throw node.expected("the Base64 text that dump wrote");
        }
    }

    private void singletons(Node node) {
        values(node, TypeSchema.Kind.SINGLETON).forEach(value -> state.set(Entity.NONE, value));
    }

    private void indexLimit(Node node) {
        int limit = ValueJson.count(node, "indexLimit");
        state.indexLimit(limit);
        mentioned.put(limit - 1, node.place());
    }

    private void entity(Node node) {
        List<Value> components = values(node, TypeSchema.Kind.COMPONENT);
        Node id = node.members().get(SnapshotJson.ID);
        if (id == null) {
            hasNewEntities = true;
            return;
        }
        Entity entity = ValueJson.entity(id, SnapshotJson.ID);
        Place earlier = entity.isNone() ? null : alive.put(entity.index(), id.place());
        if (earlier != null) {
            throw id.place()
                    .error("The index of " + id + " is taken by the entity on line " + earlier.line()
                            + ". Leave out \"@id\" to get a free one.");
        }
        id.place().blame(() -> {
            state.add(entity, components);
            return entity;
        });
    }

    private void newEntity(Node node) {
        if (node.find(SnapshotJson.ID).isEmpty()) {
            Entity entity = node.place().blame(() -> state.spawn(values(node, TypeSchema.Kind.COMPONENT)));
            alive.put(entity.index(), node.place());
        }
    }

    private List<Value> values(Node node, TypeSchema.Kind kind) {
        List<Value> values = new ArrayList<>();
        // A type has a simple and a canonical name, so distinct keys are not enough.
        Map<String, Place> seen = new HashMap<>();
        node.members().forEach((name, fields) -> {
            if (kind == TypeSchema.Kind.COMPONENT && name.equals(SnapshotJson.ID)) return;
            TypeSchema type = type(name, fields.place(), kind);
            Place earlier = seen.put(type.name(), fields.place());
            if (earlier != null) {
                throw Node.repeated(name, fields.place(), earlier);
            }
            values.add(ValueJson.read(type, fields));
        });
        return values;
    }

    private TypeSchema type(String name, Place place, TypeSchema.Kind kind) {
        TypeSchema type = place.blame(() -> schema.type(name));
        if (type.kind() != kind) {
            throw place.error(name + " is a " + Node.nameOf(type.kind()) + ", not a " + Node.nameOf(kind) + ".");
        }
        return type;
    }

    private void pending(Node node) {
        Pending pending = PendingJson.read(schema, node);
        state.pending().add(pending);
        if (pending.kind() == Pending.Kind.REMOVED) {
            mentioned.putIfAbsent(pending.entity().index(), node.place());
        }
    }

    private void table(Node node) {
        List<TypeSchema> types = new ArrayList<>();
        for (Node name : node.items()) {
            types.add(type(name.string(), name.place(), TypeSchema.Kind.COMPONENT));
        }
        state.tables().add(types);
    }

    private void free(Node node) {
        Entity handle = ValueJson.entity(node, "free");
        if (handle.generation() < 1) {
            throw node.expected("a handle such as \"12v1\"");
        }
        Place earlier = free.put(handle.index(), node.place());
        if (earlier != null) {
            throw node.place().error("The index of " + node + " is free already, on line " + earlier.line() + ".");
        }
        state.freeHandles().add(handle);
    }
}
