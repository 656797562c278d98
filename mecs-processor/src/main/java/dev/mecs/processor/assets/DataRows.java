package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.parse.RejectedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Converts the asset database's rows of components, messages, fields and enum constants into classes. A type with an
 * invalid field is still written, without that field.
 */
final class DataRows {
    /** A constructor's parameters may fill this many slots, and a {@code long} or {@code double} fills two. */
    private static final int MAX_FIELD_WORDS = 254;

    /** An enum's initialiser must fit the class file's limit of 64 KiB. */
    private static final int MAX_CONSTANTS = 2000;

    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double");

    private final TypeNames names;
    private final RowErrors errors;
    private final Map<ClassRef, PendingClass> pendingClasses = new LinkedHashMap<>();

    private record PendingClass(Row row, RowClass.Form form, Positions<RowClass.Member> members) {}

    DataRows(TypeNames names, RowErrors errors) {
        this.names = names;
        this.errors = errors;
    }

    List<RowClass> read(Map<Row, ClassRef> declared, List<Row> fields, List<Row> constants) {
        declared.forEach((row, type) -> pendingClasses.put(
                type,
                new PendingClass(
                        row,
                        row.table().equals("mecs_constants") ? RowClass.Form.ENUM : RowClass.Form.RECORD,
                        new Positions<>(type))));
        fields.forEach(row -> errors.attempt(row, () -> addField(row)));
        constants.forEach(row -> errors.attempt(row, () -> addConstant(row)));
        List<RowClass> classes = new ArrayList<>();
        pendingClasses.forEach((type, pending) -> classes.add(finish(type, pending)));
        return classes;
    }

    private RowClass finish(ClassRef type, PendingClass pending) {
        Row row = pending.row();
        List<RowClass.Member> members = pending.members().inOrder();
        if (pending.form() == RowClass.Form.ENUM) {
            List<RowClass.Member> stub = List.of(new RowClass.Member("NONE", new RowClass.Use(type), List.of(), ""));
            return new RowClass(type, pending.form(), List.of(), "", members.isEmpty() ? stub : members, null);
        }
        String name = row.table().equals("mecs_messages") ? "Message" : "Component";
        List<RowClass.Marker> markers =
                errors.attempt(row, () -> recordMarkers(name, row)).orElse(List.of(new RowClass.Marker(name)));
        String description = errors.attempt(row, () -> row.text("description")).orElse("");
        return new RowClass(type, pending.form(), markers, description, members, null);
    }

    private static List<RowClass.Marker> recordMarkers(String name, Row row) {
        Map<String, Object> values = new HashMap<>();
        List<RowClass.Marker> markers = new ArrayList<>(AssetAnnotations.formerly(row));
        if (name.equals("Message")) {
            values.put("input", row.flag("input"));
        } else {
            values.put("singleton", row.flag("singleton"));
            values.put("toggled", row.flag("toggled"));
            row.integer("history").ifPresent(ticks -> values.put("history", ticks));
            row.choice("scope", "shared", "owner", "server", "view")
                    .ifPresent(scope -> values.put("scope", new RowClass.Constant("Scope", scope)));
            // Editors fill an empty column of numbers with zeros.
            int dimensions = row.integer("coordinates").orElse(0);
            if (dimensions != 0) markers.add(new RowClass.Marker("Coordinates", Map.of("dimensions", dimensions)));
            if (row.flag("always_in_sight")) markers.add(new RowClass.Marker("AlwaysInSight"));
        }
        markers.add(0, AssetAnnotations.identified(name, row, values));
        return markers;
    }

    private RowClass.Member addField(Row row) {
        ClassRef owner = owner(row);
        PendingClass pending = Objects.requireNonNull(pendingClasses.get(owner));
        RowClass.Member field = new RowClass.Member(
                Identifiers.field(row.text("name")), typeOf(row, owner), fieldMarkers(row), row.text("description"));
        if (pending.members().inOrder().stream().mapToInt(DataRows::words).sum() + words(field) > MAX_FIELD_WORDS) {
            throw new AssetException(
                    Code.MECS004,
                    owner.simpleName() + " has more than " + MAX_FIELD_WORDS
                            + " fields, counting a long or double as two.",
                    "Split it into several records, or use an array.");
        }
        return add(owner, pending, row, field);
    }

    private ClassRef owner(Row row) {
        Optional<ClassRef> owner = names.findAmong(row.text("owner"), type -> isForm(type, RowClass.Form.RECORD));
        if (owner.isEmpty()) {
            names.skipIfRefused(row.text("owner"));
            throw row.wrong(
                    "owner", "is no row of mecs_components or mecs_messages", "Check the spelling, or add that row.");
        }
        return owner.get();
    }

    private boolean isForm(ClassRef type, RowClass.Form form) {
        PendingClass pending = pendingClasses.get(type);
        return pending != null && pending.form() == form;
    }

    private static int words(RowClass.Member field) {
        String type = field.type().type().simpleName();
        return !field.type().array() && (type.equals("long") || type.equals("double")) ? 2 : 1;
    }

    private RowClass.Use typeOf(Row row, ClassRef owner) {
        String text = row.text("type");
        String name = text.replaceFirst("\\[\\s*]$", "").strip();
        String keyword = name.toLowerCase(Locale.ROOT);
        boolean array = !name.equals(text);
        if (PRIMITIVES.contains(keyword)) {
            return new RowClass.Use(new ClassRef("", List.of(keyword)), null, array);
        }
        if (names.find(name).isEmpty()) {
            throw names.unknown(
                    name,
                    Code.MECS003,
                    "A field is boolean, byte, short, char, int, long, float, double, Entity, String, an enum or a"
                            + " record. [] after the type makes an array.");
        }
        return new RowClass.Use(names.resolve(name, owner.packageName()), null, array);
    }

    private static List<RowClass.Marker> fieldMarkers(Row row) {
        List<RowClass.Marker> markers = new ArrayList<>(AssetAnnotations.formerly(row));
        row.integer("capacity")
                .ifPresent(capacity -> markers.add(new RowClass.Marker("Capacity", Map.of("value", capacity))));
        row.choice("relation", "keep", "remove", "destroy")
                .ifPresent(relation -> markers.add(new RowClass.Marker(
                        "Relation", Map.of("onDestroy", new RowClass.Constant("OnDestroy", relation)))));
        if (row.flag("indexed")) markers.add(new RowClass.Marker("Indexed"));
        float step = row.decimal("precision");
        if (step != 0) markers.add(new RowClass.Marker("Precision", Map.of("value", step)));
        if (row.flag("angle")) markers.add(new RowClass.Marker("Angle"));
        if (row.flag("sight_radius")) markers.add(new RowClass.Marker("SightRadius"));
        if (row.flag("recipient")) {
            markers.add(new RowClass.Marker("Recipient", row.flag("any_owner") ? Map.of("anyOwner", true) : Map.of()));
        } else if (row.flag("any_owner")) {
            throw row.wrong(
                    "any_owner", "means nothing in a field that is no recipient", "Set recipient too, or clear it.");
        }
        return markers;
    }

    private RowClass.Member addConstant(Row row) {
        // An enum whose name was refused has been reported, on its first row.
        ClassRef type = names.findAmong(row.text("enum"), found -> isForm(found, RowClass.Form.ENUM))
                .orElseThrow(RejectedException::new);
        PendingClass pending = Objects.requireNonNull(pendingClasses.get(type));
        if (pending.members().size() == MAX_CONSTANTS) {
            errors.report(
                    pending.row(),
                    new AssetException(
                            type.simpleName() + " has more than " + MAX_CONSTANTS + " constants.",
                            "Use an int field instead."));
            throw new RejectedException();
        }
        String name = Identifiers.plain(row.text("name"));
        return add(
                type,
                pending,
                row,
                new RowClass.Member(
                        name, new RowClass.Use(type), AssetAnnotations.formerly(row), row.text("description")));
    }

    private RowClass.Member add(ClassRef owner, PendingClass pending, Row row, RowClass.Member member) {
        pending.members().add(row, member.name(), member);
        errors.note(owner, member.name(), row);
        return member;
    }
}
