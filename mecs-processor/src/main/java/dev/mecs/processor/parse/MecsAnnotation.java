package dev.mecs.processor.parse;

import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.FilterKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * The annotations that the processor reads. They are read as mirrors, which still work when a value does not resolve.
 */
public enum MecsAnnotation {
    COMPONENT("Component"),
    MESSAGE("Message"),
    QUERY("Query"),
    GAME("EcsGame"),
    VIEW("EcsView"),
    CAPACITY("Capacity"),
    RECIPIENT("Recipient"),
    RELATION("Relation"),
    FORMERLY("Formerly"),
    COORDINATES("Coordinates"),
    INDEXED("Indexed"),
    PRECISION("Precision"),
    ANGLE("Angle"),
    SIGHT_RADIUS("SightRadius"),
    ALWAYS_IN_SIGHT("AlwaysInSight"),
    ORDER_BY("OrderBy"),
    SYSTEM("EcsSystem"),
    STEP("Step"),
    VIEW_SYSTEM("ViewSystem"),
    STARTUP("Startup"),
    INTERPRETER("Interpreter"),
    ON_ADDED("OnAdded"),
    ON_CHANGED("OnChanged"),
    ON_REMOVED("OnRemoved"),
    WITH("With"),
    WITHOUT("Without"),
    WITH_ANY("WithAny"),
    WHEN("When"),
    WHEN_ALL("When.All"),
    MAYBE("Maybe"),
    PREVIOUS("Previous"),
    INTERPOLATED("Interpolated"),
    CONFIRMED("Confirmed"),
    AS_SEEN("AsSeen"),
    PREDICTED("Predicted"),
    SERVER_ONLY("ServerOnly"),
    PREDICTABLE("Predictable"),
    FROM_PARENT("FromParent"),
    RESOURCE("Resource"),
    BUILDS("Builds"),
    SCRATCH("Scratch");

    static final List<MecsAnnotation> DECLARATIONS = List.of(COMPONENT, MESSAGE, QUERY);
    public static final List<MecsAnnotation> ROLES =
            List.of(SYSTEM, STEP, VIEW_SYSTEM, STARTUP, INTERPRETER, ON_ADDED, ON_CHANGED, ON_REMOVED);
    static final List<MecsAnnotation> FILTERS =
            Stream.of(FilterKind.values()).map(MecsAnnotation::of).toList();
    static final List<MecsAnnotation> READ_MODES =
            List.of(MAYBE, PREVIOUS, FROM_PARENT, INTERPOLATED, CONFIRMED, AS_SEEN);
    static final List<MecsAnnotation> ROOTS = List.of(GAME, VIEW);
    static final List<MecsAnnotation> HEAP_DATA = List.of(RESOURCE, BUILDS, SCRATCH);

    private final String simpleName;
    private final String canonicalName;

    MecsAnnotation(String simpleName) {
        this.simpleName = simpleName;
        this.canonicalName = ClassRef.ANNOTATIONS + "." + simpleName;
    }

    static MecsAnnotation of(FilterKind filter) {
        return valueOf(filter.name());
    }

    /** Returns those of the given annotations that the element has. */
    public static List<MecsAnnotation> on(Element element, List<MecsAnnotation> annotations) {
        return element.getAnnotationMirrors().isEmpty()
                ? List.of()
                : annotations.stream()
                        .filter(annotation -> annotation.isOn(element))
                        .toList();
    }

    public boolean isOn(Element element) {
        return mirror(element) != null;
    }

    /** A value of the annotation on the element, or its default. */
    public <T> T value(Element element, String name, Class<T> type) {
        return value(Objects.requireNonNull(mirror(element)), name, type);
    }

    static <T> T value(AnnotationMirror mirror, String name, Class<T> type) {
        AnnotationValue found = null;
        for (ExecutableElement member :
                ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements())) {
            if (member.getSimpleName().contentEquals(name)) {
                found = member.getDefaultValue();
            }
        }
        for (Map.Entry<? extends ExecutableElement, ? extends AnnotationValue> given :
                mirror.getElementValues().entrySet()) {
            if (given.getKey().getSimpleName().contentEquals(name)) {
                found = given.getValue();
            }
        }
        return cast(found, type);
    }

    /** A value that is an array of classes. */
    List<TypeMirror> classes(Element element, String name) {
        return values(Objects.requireNonNull(mirror(element)), name, TypeMirror.class);
    }

    /** A value that is an array of strings, or none if the element lacks the annotation. */
    List<String> strings(Element element) {
        AnnotationMirror mirror = mirror(element);
        return mirror == null ? List.of() : values(mirror, "value", String.class);
    }

    /** A value that is an array. */
    static <T> List<T> values(AnnotationMirror mirror, String name, Class<T> type) {
        List<?> values = value(mirror, name, List.class);
        return values.stream().map(value -> cast((AnnotationValue) value, type)).toList();
    }

    /** Each use of a repeatable annotation on the element, whether it stands alone or in its container. */
    List<AnnotationMirror> repeatedOn(Element element, MecsAnnotation container) {
        return Stream.concat(
                        Stream.ofNullable(mirror(element)),
                        Stream.ofNullable(container.mirror(element))
                                .flatMap(all -> values(all, "value", AnnotationMirror.class).stream()))
                .toList();
    }

    // A value that is missing or of the wrong type is an error that the compiler reports itself.
    private static <T> T cast(@Nullable AnnotationValue value, Class<T> type) {
        if (value == null || !type.isInstance(value.getValue()) || "<error>".equals(value.getValue())) {
            throw new UnresolvedException();
        }
        return type.cast(value.getValue());
    }

    private @Nullable AnnotationMirror mirror(Element element) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (mirror.getAnnotationType().asElement() instanceof TypeElement type
                    && type.getQualifiedName().contentEquals(canonicalName)) {
                return mirror;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return "@" + simpleName;
    }
}
