package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Signature;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Parses the annotations whose values are components: the filters, such as {@code @With}, and an observer's type. */
final class FilterParser {
    private final Declarations declarations;
    private final Location location;
    private final String owner;

    FilterParser(Declarations declarations, Location location, String owner) {
        this.declarations = declarations;
        this.location = location;
        this.owner = owner;
    }

    Signature signature(Element element, List<Signature.Parameter> parameters) {
        Map<FilterKind, List<RecordModel>> filters = new EnumMap<>(FilterKind.class);
        for (FilterKind kind : FilterKind.values()) {
            if (MecsAnnotation.of(kind).isOn(element)) filters.put(kind, filter(MecsAnnotation.of(kind), element));
        }
        Signature unordered = new Signature(List.copyOf(parameters), filters, null);
        return new Signature(
                unordered.parameters(),
                filters,
                new OrderingParser(declarations, location, owner).parse(element, unordered));
    }

    private List<RecordModel> filter(MecsAnnotation annotation, Element element) {
        List<RecordModel> components = annotation.classes(element, "value").stream()
                .map(type -> component(annotation, type))
                .toList();
        if (components.isEmpty()) {
            throw declarations.invalid(
                    location, annotation + " on " + owner + " names no component.", "Name one, or remove it.");
        }
        return components;
    }

    /** Parses one component that an annotation names. Only {@code @OnChanged} may name a singleton. */
    RecordModel component(MecsAnnotation annotation, TypeMirror type) {
        TypeElement named = Mirrors.classOf(type);
        if (named == null || !MecsAnnotation.COMPONENT.isOn(named)) {
            throw declarations.invalid(
                    location,
                    annotation + " on " + owner + " names " + Mirrors.describe(type) + ", which is no component.",
                    "Name a record that is marked @Component, not its reader or writer.");
        }
        RecordModel component = declarations.use(named, location);
        if (component.isSingleton() && annotation != MecsAnnotation.ON_CHANGED) {
            throw declarations.invalid(
                    location,
                    annotation + " on " + owner + " names " + component.name()
                            + ", a singleton, which always exists and belongs to no entity.",
                    insteadOfFiltering(component));
        }
        if (annotation == MecsAnnotation.ON_CHANGED
                && component.shape().columns().isEmpty()) {
            throw declarations.invalid(
                    location,
                    annotation + " on " + owner + " names " + component.name()
                            + ", which has no value that could change.",
                    component.isSingleton() ? "Give it a field." : "Observe a tag with @OnAdded or @OnRemoved.");
        }
        return component;
    }

    private static String insteadOfFiltering(RecordModel singleton) {
        if (singleton.shape().columns().isEmpty()) {
            return "Give it a field, and observe it with @OnChanged.";
        }
        return "Take " + singleton.name() + "Reader as a parameter, or observe it with @OnChanged."
                + (ConditionParser.enumFields(singleton).size() == 1
                        ? " To run a system or an interpreter only in some of its states, use @When."
                        : "");
    }
}
