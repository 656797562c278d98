package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.report.DeclaredPrefab;
import dev.mecs.diagnostics.report.DeclaredType;
import dev.mecs.diagnostics.report.DeclaredType.Kind;
import dev.mecs.diagnostics.report.GameMethod;
import dev.mecs.diagnostics.report.Layout;
import dev.mecs.diagnostics.report.Schema;
import dev.mecs.diagnostics.report.Use;
import dev.mecs.diagnostics.report.Use.Access;
import dev.mecs.diagnostics.report.drawing.Markup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Writes the types and methods of one game or view into the HTML report: a card for each type and a table row for each
 * method, linked to each other.
 */
final class SchemaHtml {
    private static final String BUILT_IN = "dev.mecs.runtime.";

    /** A link to a card or a row. */
    private record Chip(String label, String target, String note) {}

    private record User(GameMethod method, Use use) {}

    private final Markup page;
    private final String scope;
    private final Schema schema;
    private final Set<String> conflicting;
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, List<User>> users = new HashMap<>();

    /**
     * Prepares to write.
     *
     * @param scope the prefix of each element id, since games may share types
     * @param conflicting the names of the types that several systems write
     */
    SchemaHtml(Markup page, String scope, Schema schema, Set<String> conflicting) {
        this.page = page;
        this.scope = scope;
        this.schema = schema;
        this.conflicting = conflicting;
        schema.types().forEach(type -> labels.put(type.name(), type.label()));
        for (GameMethod method : schema.methods()) {
            method.uses()
                    .forEach(use -> users.computeIfAbsent(use.type(), key -> new ArrayList<>())
                            .add(new User(method, use)));
        }
    }

    void write() {
        page.line().open("div", "id", scope + "/Types");
        cards("Components", Kind.COMPONENT, Kind.SINGLETON);
        cards("Messages", Kind.MESSAGE, Kind.INPUT);
        cards("Resources", Kind.RESOURCE);
        cards("Queries", Kind.QUERY);
        page.close().open("div", "id", scope + "/Methods", "class", "group");
        if (!schema.methods().isEmpty()) {
            openTable("Methods", "Method", "Runs", "Writes", "Reads", "Filters", "Also takes");
            schema.methods().forEach(this::row);
            page.close().close().close();
        }
        page.close();
        if (!schema.prefabs().isEmpty()) {
            page.open("div", "id", scope + "/Prefabs", "class", "group");
            openTable("Prefabs", "Prefab", "Components", "Descendants");
            schema.prefabs().forEach(this::row);
            page.close().close().close().close();
        }
    }

    /** Leaves a panel, its table and the table's body open. */
    private void openTable(String heading, String... columns) {
        page.element("h3", heading)
                .open("div", "class", "scrolls panel")
                .open("table", "class", "methods")
                .open("thead")
                .open("tr");
        List.of(columns).forEach(name -> page.element("th", name));
        page.close().close().open("tbody");
    }

    private void row(DeclaredPrefab prefab) {
        page.line()
                .open("tr", "data-name", prefab.label())
                .element("th", prefab.label(), "scope", "row", "title", prefab.name());
        cell(prefab.components().stream()
                .map(part ->
                        new Chip(labels.getOrDefault(part.type(), part.type()), "/type/" + part.type(), part.values()))
                .toList());
        page.element("td", prefab.entities() > 1 ? String.valueOf(prefab.entities() - 1) : "")
                .close();
    }

    private void cards(String heading, Kind... kinds) {
        List<DeclaredType> types = schema.types().stream()
                .filter(type -> List.of(kinds).contains(type.kind()))
                .sorted(Comparator.comparing(SchemaHtml::isBuiltIn).thenComparing(DeclaredType::label))
                .toList();
        if (!types.isEmpty()) {
            page.open("div", "class", "group").element("h3", heading).open("div", "class", "cards");
            types.forEach(this::card);
            page.close().close();
        }
    }

    private static boolean isBuiltIn(DeclaredType type) {
        return type.name().startsWith(BUILT_IN);
    }

    private void card(DeclaredType type) {
        boolean conflict = conflicting.contains(type.name());
        Layout layout = type.layout();
        page.line()
                .open(
                        "article",
                        "class",
                        conflict ? "type conflict" : "type",
                        "id",
                        scope + "/type/" + type.name(),
                        "data-name",
                        type.label());
        page.open("div", "class", "title")
                .element("h4", type.label(), "title", type.name() + (type.id() == null ? "" : "\n" + type.id()));
        tag(type.kind() == Kind.SINGLETON || type.kind() == Kind.INPUT, JsonObject.camelCase(type.kind()), "tag");
        DeclaredType.Scope reach = type.scope();
        if (reach != null) {
            tag(reach != DeclaredType.Scope.SHARED, JsonObject.camelCase(reach) + " only", "tag");
        }
        tag(type.toggled(), "toggled", "tag");
        tag(type.alwaysInSight(), "always in sight", "tag");
        tag(type.history() > 0, HtmlReport.count(type.history(), "tick") + " of history", "tag");
        tag(type.orderBy() != null, "by " + type.orderBy(), "tag");
        tag(isBuiltIn(type), "built in", "tag");
        tag(conflict, "conflict", "tag bad");
        if (layout != null) {
            tag(!layout.valid(), "invalid", "tag bad");
            page.element("span", HtmlReport.count(layout.size(), "byte"), "class", "size");
        }
        page.close();
        if (layout != null && !layout.fields().isEmpty()) {
            layout(layout);
        }
        page.open("dl");
        term("Writes", chips(type.uses(), Access.WRITE));
        term("Reads", chips(type.uses(), Access.READ));
        term("Filters", chips(type.uses(), Access.WITH, Access.WITHOUT, Access.WITH_ANY));
        term(type.kind() == Kind.RESOURCE ? "Built by" : "Written by", usersOf(type, Access.WRITE));
        term("Read by", usersOf(type, Access.READ));
        term("Received by", usersOf(type, Access.RECEIVE));
        term("Observed by", usersOf(type, Access.OBSERVE));
        term("Used by", usersOf(type, Access.QUERY));
        term("Switches", switchedBy(type));
        term("Filter of", usersOf(type, Access.WITH, Access.WITHOUT, Access.WITH_ANY));
        page.close().close();
    }

    private void tag(boolean applies, String text, String classes) {
        if (applies) {
            page.element("span", text, "class", classes);
        }
    }

    private void layout(Layout layout) {
        page.open("div", "class", "bytes", "aria-hidden", "true");
        layout.fields()
                .forEach(field -> page.element("i", "", "style", "flex-grow:" + field.size(), "title", field.name()));
        page.close().open("table", "class", "fields").open("thead").open("tr");
        List.of("field", "type", "offset", "bytes").forEach(name -> page.element("th", name));
        page.close().close();
        Iterator<Long> offsets = layout.offsets().iterator();
        for (Layout.Field field : layout.fields()) {

            page.open("tbody");
            cells("field", field.name(), field.type() + marksOf(field), offsets.next(), field.size());
            if (field.columns().size() > 1) {
                for (Layout.Column column : field.columns()) {
                    String count = column.count() > 1 ? "[" + column.count() + "]" : "";
                    cells(
                            "column",
                            column.path(),
                            column.scalar() + count + marksOf(column),
                            column.offset(),
                            column.size());
                }
            }
            page.close();
        }
        page.close();
    }

    private static String marksOf(Layout.Field field) {
        return (field.onDestroy() == null ? "" : " @Relation(" + field.onDestroy() + ")")
                + (field.recipient() ? " @Recipient" : "")
                + (field.coordinate() ? " coordinate" : "")
                + (field.indexed() ? " indexed" : "")
                + (field.sightRadius() ? " sight radius" : "")
                + (field.columns().size() == 1 ? marksOf(field.columns().get(0)) : "");
    }

    private static String marksOf(Layout.Column column) {
        return (column.angle() ? " angle" : "")
                + (column.precision() == null ? "" : " in steps of " + column.precision());
    }

    private void cells(String kind, String name, String type, long offset, long size) {
        page.open("tr", "class", kind).element("td", name).element("td", type);
        page.element("td", String.valueOf(offset))
                .element("td", String.valueOf(size))
                .close();
    }

    private void row(GameMethod method) {
        GameMethod.Schedule schedule = method.schedule();
        page.line()
                .open(
                        "tr",
                        "id",
                        scope + "/method/" + method.name(),
                        "data-name",
                        method.label(),
                        "data-system",
                        schedule == null ? "" : schedule.system());
        page.element("th", method.label(), "scope", "row", "title", method.name() + "\n" + method.id());
        page.open("td").text(schedule == null ? describeTrigger(method.role()) : describeSchedule(schedule));
        if (method.orderBy() != null) page.text(", by " + method.orderBy());
        chips(method.uses(), Access.RECEIVE, Access.OBSERVE).forEach(this::chip);
        for (GameMethod.Condition when : method.conditions()) {
            page.text(" when");
            chip(new Chip(labels.getOrDefault(when.type(), when.type()), "/type/" + when.type(), note(when)));
        }
        page.close();
        cell(chips(method.uses(), Access.WRITE));
        cell(chips(method.uses(), Access.READ));
        cell(chips(
                method.uses().stream().filter(use -> use.query() == null).toList(),
                Access.WITH,
                Access.WITHOUT,
                Access.WITH_ANY));
        page.open("td").text(String.join(", ", method.services()));
        chips(method.uses(), Access.QUERY).forEach(this::chip);
        page.close().close();
    }

    private static String describeTrigger(GameMethod.Role role) {
        return switch (role) {
            case STARTUP -> "at start-up";
            case INTERPRETER -> "on";
            case VIEW_SYSTEM -> "every frame";
            default -> role.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    private static String describeSchedule(GameMethod.Schedule schedule) {
        return (schedule.step() == null ? "" : "step " + schedule.step() + ", ")
                + (schedule.perEntity() ? "per entity" : "once")
                + (schedule.every() > 1
                        ? " every " + schedule.every() + " ticks"
                        : schedule.perEntity() ? "" : " a tick")
                + (schedule.offset() > 0 ? ", offset " + schedule.offset() : "");
    }

    private List<Chip> chips(List<Use> uses, Access... accesses) {
        return uses.stream()
                .filter(use -> List.of(accesses).contains(use.access()))
                .map(use -> new Chip(labels.getOrDefault(use.type(), use.type()), "/type/" + use.type(), note(use)))
                .distinct()
                .toList();
    }

    private List<Chip> usersOf(DeclaredType type, Access... accesses) {
        return users.getOrDefault(type.name(), List.of()).stream()
                .filter(user -> List.of(accesses).contains(user.use().access()))
                .map(user -> {
                    // Only systems' writes can conflict, so any other writer is labelled as running alone.
                    boolean alone = user.use().access() == Access.WRITE
                            && user.method().schedule() == null
                            && user.method().role() != GameMethod.Role.VIEW_SYSTEM;
                    return new Chip(
                            user.method().label(),
                            "/method/" + user.method().name(),
                            alone ? "runs alone" : note(user.use()));
                })
                .distinct()
                .toList();
    }

    private List<Chip> switchedBy(DeclaredType type) {
        return schema.methods().stream()
                .flatMap(method -> method.conditions().stream()
                        .filter(when -> when.type().equals(type.name()))
                        .map(when -> new Chip(method.label(), "/method/" + method.name(), note(when))))
                .toList();
    }

    private static String note(GameMethod.Condition when) {
        return String.join(" or ", when.constants());
    }

    private static String note(Use use) {
        List<String> notes = new ArrayList<>();
        if (use.access() == Access.WITH) notes.add("with");
        if (use.access() == Access.WITHOUT) notes.add("without");
        if (use.access() == Access.WITH_ANY) notes.add("any");
        if (use.previous()) notes.add("previous");
        if (use.maybe()) notes.add("maybe");
        if (use.fromParent()) notes.add("parent");
        if (use.asSeen()) notes.add("as seen");
        if (use.query() != null) notes.add("query");
        return String.join(", ", notes);
    }

    private void term(String name, List<Chip> chips) {
        if (!chips.isEmpty()) {
            page.element("dt", name).open("dd");
            chips.forEach(this::chip);
            page.close();
        }
    }

    private void cell(List<Chip> chips) {
        page.open("td");
        chips.forEach(this::chip);
        page.close();
    }

    private void chip(Chip chip) {
        page.text(" ")
                .open("a", "class", "chip", "href", "#" + scope + chip.target())
                .text(chip.label());
        if (!chip.note().isEmpty()) {
            page.text(" ").element("small", chip.note());
        }
        page.close();
    }
}
