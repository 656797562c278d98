package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.text.Spelling;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.Ordering;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.Signature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Parses the {@code @OrderBy} of a query or a game method, and refuses one that cannot sort (MECS016). */
final class OrderingParser {
    private final Declarations declarations;
    private final Location location;
    private final String subject;

    OrderingParser(Declarations declarations, Location location, String owner) {
        this.declarations = declarations;
        this.location = location;
        subject = "@OrderBy on " + owner;
    }

    /** Reports an {@code @OrderBy} on a type or its methods that nothing will parse. */
    static void checkPlaces(TypeElement type, Consumer<Diagnostic> errors) {
        String fix = "Put it on a @Query interface, or on a per-entity @ViewSystem.";
        // An interface without @Query may be one that a query extends.
        if (MecsAnnotation.ORDER_BY.isOn(type) && type.getKind() != ElementKind.INTERFACE) {
            errors.accept(new Diagnostic(
                    Code.MECS016,
                    Mirrors.refOf(type).location(),
                    "@OrderBy is on the class " + type.getSimpleName() + ", where it sorts nothing.",
                    fix));
        }
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (MecsAnnotation.ORDER_BY.isOn(method)
                    && MecsAnnotation.on(method, MecsAnnotation.ROLES).isEmpty()) {
                errors.accept(new Diagnostic(
                        Code.MECS016,
                        Mirrors.locate(method),
                        "@OrderBy is on the method " + type.getSimpleName() + "." + method.getSimpleName()
                                + ", where it sorts nothing.",
                        fix));
            }
        }
    }

    /** The element's order, given the rest of its signature, or null if it has none. */
    @Nullable
    Ordering parse(Element element, Signature unordered) {
        if (!MecsAnnotation.ORDER_BY.isOn(element)) {
            return null;
        }
        TypeMirror named = MecsAnnotation.ORDER_BY.value(element, "value", TypeMirror.class);
        String path = MecsAnnotation.ORDER_BY.value(element, "field", String.class);
        boolean descending = MecsAnnotation.ORDER_BY.value(element, "descending", Boolean.class);
        if (named.getKind() != TypeKind.VOID) {
            return new Ordering(key(component(named), path, unordered), descending);
        }
        if (!path.isEmpty()) {
            throw reject(
                    " names a field, but no component.",
                    "Name it, as in @OrderBy(value = Position.class, field = \"y\").");
        }
        return new Ordering(null, descending);
    }

    private RecordModel component(TypeMirror type) {
        TypeElement named = Mirrors.classOf(type);
        if (named == null || !MecsAnnotation.COMPONENT.isOn(named)) {
            throw reject(
                    " names " + Mirrors.describe(type) + ", which is no component.",
                    "Name a record that is marked @Component, not its reader or writer.");
        }
        RecordModel component = declarations.use(named, location);
        if (component.isSingleton()) {
            throw reject(
                    " names " + component.name() + ", a singleton, which is the same for all entities.",
                    "Name a component of the entities, or none to go by their indices.");
        }
        return component;
    }

    private Ordering.Key key(RecordModel component, String path, Signature signature) {
        Shape.Single field = field(component, path);
        if (signature.forbids(component)) {
            throw reject(
                    " sorts by " + component.name() + ", but its @Without excludes every entity that has one.",
                    "Remove one of the two.");
        }
        List<Argument.Access> reads = signature
                .arguments(Argument.Access.class)
                .filter(read -> read.component().sameType(component) && !read.fromParent())
                .toList();
        if (reads.isEmpty()) {
            return new Ordering.Key(
                    new Argument.Access(component, Argument.Form.READER, false, false, false, null, false, null),
                    true,
                    field);
        }
        if (signature.required().noneMatch(component::sameType)) {
            throw reject(
                    " sorts by " + component.name() + ", which is @Maybe there, so some entities have no value.",
                    "Remove @Maybe, or sort by a component that all of them have.");
        }
        return new Ordering.Key(
                reads.stream()
                        .filter(Argument.Access::isAsSeen)
                        .findFirst()
                        .or(() -> reads.stream()
                                .filter(read -> !read.previous() && !read.isOfFrame())
                                .findFirst())
                        .orElse(reads.get(0)),
                false,
                field);
    }

    private Shape.Single field(RecordModel component, String path) {
        Map<String, Shape.Single> sortable = new LinkedHashMap<>();
        addSortable(component.shape(), sortable);
        String only = sortable.size() == 1 && component.shape().columns().size() == 1
                ? sortable.keySet().iterator().next()
                : "";
        Shape.Single field = sortable.get(path.isEmpty() ? only : path);
        if (field != null) {
            return field;
        }
        if (sortable.isEmpty()) {
            throw reject(
                    " names " + component.name() + ", which has no number, enum or Entity to sort by.",
                    "Name another component, or none to go by the entities' indices.");
        }
        throw reject(
                path.isEmpty()
                        ? " does not say by which field of " + component.name() + " to sort."
                        : " names the field " + declarations.elements().getConstantExpression(path) + ", but "
                                + component.name() + " has no such number, enum or Entity.",
                "Give field = \""
                        + Objects.requireNonNull(
                                Spelling.nearest(path, sortable.keySet()).orElse(null))
                        + "\". It can sort by " + Diagnostic.list(List.copyOf(sortable.keySet())) + ".");
    }

    private static void addSortable(Shape.Group group, Map<String, Shape.Single> byPath) {
        for (Shape.Field field : group.fields()) {
            if (field.shape() instanceof Shape.Single single) {
                byPath.put(single.column().path(), single);
            } else if (field.shape() instanceof Shape.Group nested) {
                addSortable(nested, byPath);
            }
        }
    }

    private RejectedException reject(String problem, String fix) {
        return declarations.reject(Code.MECS016, location, subject + problem, fix);
    }
}
