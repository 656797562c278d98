package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.MecsAnnotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the columns that queries and methods share in an asset database: reads, writes, filters, uses, order and
 * conditions. The accessors of all components must exist by then.
 */
final class SignatureRow {
    private static final ClassRef ENTITY_QUERY = new ClassRef(ClassRef.API, List.of("EntityQuery"));
    private static final Map<String, String> READ_MODES = Map.of(
            "maybe",
            "Maybe",
            "previous",
            "Previous",
            "parent",
            "FromParent",
            "interpolated",
            "Interpolated",
            "seen",
            "AsSeen");
    private static final Map<String, String> HEAP_DATA =
            Map.of("resource", "Resource", "builds", "Builds", "scratch", "Scratch");

    private static final Pattern CONDITION = Pattern.compile("(?i)(\\S+)\\s+is\\s+(\\S.*)", Pattern.DOTALL);
    private static final Pattern OR = Pattern.compile("(?i)\\s+or\\s+");

    private final TypeNames names;
    private final Declarations declarations;
    private final Row row;
    private final String fromPackage;
    private final Set<String> taken = new HashSet<>();

    /**
     * A parameter or a query's method. A method may take {@code alternative} instead: a record for its reader, or the
     * reverse.
     */
    record Term(RowClass.Member member, @Nullable ClassRef alternative) {}

    /** An item of a list: a type's name, after the words that stand for annotations. */
    private record Item(List<String> annotations, String name) {
        List<RowClass.Marker> markers() {
            return annotations.stream().map(RowClass.Marker::new).toList();
        }
    }

    SignatureRow(TypeNames names, Declarations declarations, Row row, String fromPackage) {
        this.names = names;
        this.declarations = declarations;
        this.row = row;
        this.fromPackage = fromPackage;
    }

    List<RowClass.Marker> filters() {
        List<RowClass.Marker> markers = new ArrayList<>();
        for (FilterKind kind : FilterKind.values()) {
            filter(kind).ifPresent(markers::add);
        }
        return markers;
    }

    private Optional<RowClass.Marker> filter(FilterKind kind) {
        return switch (kind) {
            case WITH -> filter("with_all", "With");
            case WITHOUT -> filter("with_none", "Without");
            case WITH_ANY -> filter("with_any", "WithAny");
        };
    }

    private Optional<RowClass.Marker> filter(String column, String annotation) {
        List<ClassRef> components =
                row.list(column).stream().map(name -> component(column, name)).toList();
        return components.isEmpty()
                ? Optional.empty()
                : Optional.of(new RowClass.Marker(annotation, Map.of("value", components)));
    }

    /** The row's {@code @OrderBy}, if it has one. */
    Optional<RowClass.Marker> order() {
        String name = row.text("order_by");
        String field = row.text("order_field");
        boolean descending = row.flag("descending");
        if (name.isEmpty()) {
            if (field.isEmpty() && !descending) return Optional.empty();
            throw row.wrong(
                    descending ? "descending" : "order_field",
                    "means nothing without order_by",
                    "Name a component in order_by, or clear this.");
        }
        Map<String, Object> values = new HashMap<>(Map.of("field", Identifiers.path(field), "descending", descending));
        if (!names.resolve(name, fromPackage).equals(Argument.Service.ENTITY.type())) {
            values.put("value", component("order_by", name));
        }
        return Optional.of(new RowClass.Marker("OrderBy", values));
    }

    /** A {@code @When} for each of the row's conditions. */
    List<RowClass.Marker> conditions() {
        List<RowClass.Marker> markers = new ArrayList<>();
        for (String text : row.list("runs_when")) {
            Matcher condition = CONDITION.matcher(text);
            if (!condition.matches()) {
                throw new AssetException(
                        "The column runs_when lists " + AssetException.quote(text) + ", which is no condition.",
                        "Name a singleton and its states, as in Match is PLAYING or PAUSED. Commas separate"
                                + " conditions, which must all hold.");
            }
            List<String> constants =
                    OR.splitAsStream(condition.group(2)).map(Identifiers::plain).toList();
            markers.add(new RowClass.Marker(
                    "When", Map.of("value", component("runs_when", condition.group(1)), "is", constants)));
        }
        return markers;
    }

    /** The message that an interpreter handles. */
    Term message() {
        ClassRef type = names.resolve(row.text("message"), fromPackage);
        if (!MecsAnnotation.MESSAGE.isOn(names.element(type))) {
            throw new AssetException(
                    Code.MECS006,
                    "The column message names " + type.simpleName() + ", which is no message.",
                    "Name a row of mecs_messages, or a record that is marked @Message.");
        }
        return new Term(member(type.simpleName(), new RowClass.Use(use(type)), List.of()), type.reader());
    }

    RowClass.Member entity() {
        return member("entity", new RowClass.Use(Argument.Service.ENTITY.type()), List.of());
    }

    /** The components that the row writes, and then those that it reads. */
    List<Term> accesses() {
        List<Term> terms = new ArrayList<>();
        for (String column : List.of("writes", "reads")) {
            boolean writes = column.equals("writes");
            for (Item item : items(column, READ_MODES)) {
                ClassRef component = component(column, item.name());
                ClassRef accessor = writes ? component.writer() : component.reader();
                String words = (item.annotations().contains("Previous") ? "Previous" : "")
                        + (item.annotations().contains("AsSeen") ? "Seen" : "")
                        + (item.annotations().contains("FromParent") ? "Parent" : "")
                        + component.simpleName();
                terms.add(
                        new Term(member(words, new RowClass.Use(accessor), item.markers()), writes ? null : component));
            }
        }
        return terms;
    }

    List<Term> uses() {
        List<Term> terms = new ArrayList<>();
        for (Item item : items("uses", HEAP_DATA)) {
            ClassRef type = names.resolve(item.name(), fromPackage);
            boolean query = item.annotations().isEmpty() && MecsAnnotation.QUERY.isOn(names.element(type));
            if (item.annotations().isEmpty()
                    && !query
                    && Arrays.stream(Argument.Service.values())
                            .noneMatch(service -> service.type().equals(type))) {
                throw new AssetException(
                        Code.MECS006,
                        "The column uses names " + type.simpleName()
                                + ", which is no query and none of "
                                + Diagnostic.list(Arrays.stream(Argument.Service.values())
                                        .map(service -> service.type().simpleName())
                                        .distinct()
                                        .toList())
                                + ".",
                        "Components go in reads or writes. Put resource, builds or scratch before any other class.");
            }
            RowClass.Use use = query ? new RowClass.Use(ENTITY_QUERY, type, false) : new RowClass.Use(type);
            terms.add(new Term(member(type.simpleName(), use, item.markers()), null));
        }
        return terms;
    }

    private RowClass.Member member(String words, RowClass.Use type, List<RowClass.Marker> markers) {
        return new RowClass.Member(Identifiers.fresh(words, taken), type, markers, "");
    }

    private ClassRef component(String column, String name) {
        ClassRef type = names.resolve(name, fromPackage);
        if (!MecsAnnotation.COMPONENT.isOn(names.element(type))) {
            throw new AssetException(
                    Code.MECS006,
                    "The column " + column + " names " + type.simpleName() + ", which is no component.",
                    "Name a component, not its reader or writer. A query goes in a system's column uses.");
        }
        return use(type);
    }

    private ClassRef use(ClassRef type) {
        return declarations
                .use(names.element(type), Location.ofType(type.canonicalName()))
                .type();
    }

    private List<Item> items(String column, Map<String, String> annotationsByWord) {
        List<Item> items = new ArrayList<>();
        for (String text : row.list(column)) {
            List<String> words = List.of(text.split("\\s+", -1));
            Set<String> annotations = new TreeSet<>();
            for (String word : words.subList(0, words.size() - 1)) {
                String annotation = annotationsByWord.get(word.toLowerCase(Locale.ROOT));
                if (annotation == null) {
                    throw new AssetException(
                            "The column " + column + " lists " + AssetException.quote(text) + ", but only "
                                    + Diagnostic.list(annotationsByWord.keySet().stream()
                                            .sorted()
                                            .toList()) + " may stand before a name.",
                            "Put commas between the names.");
                }
                annotations.add(annotation);
            }
            items.add(new Item(List.copyOf(annotations), words.get(words.size() - 1)));
        }
        return items;
    }
}
