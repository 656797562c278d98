package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RowClass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Static helpers for the compiler's elements and type mirrors. */
public final class Mirrors {
    private Mirrors() {}

    public static ClassRef refOf(TypeElement type) {
        Deque<String> names = new ArrayDeque<>();
        Element element = type;
        for (; !(element instanceof PackageElement); element = Objects.requireNonNull(element.getEnclosingElement())) {
            names.addFirst(element.getSimpleName().toString());
        }
        return new ClassRef(((PackageElement) element).getQualifiedName().toString(), List.copyOf(names));
    }

    /** The class or interface that a type names, or null for a primitive, an array or a type variable. */
    public static @Nullable TypeElement classOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new UnresolvedException();
        }
        return type.getKind() == TypeKind.DECLARED ? (TypeElement) ((DeclaredType) type).asElement() : null;
    }

    /** The class of a canonical name. */
    public static Optional<TypeElement> find(Elements elements, String name) {
        return Optional.ofNullable(elements.getTypeElement(name))
                .or(() -> EcjWorkarounds.findInPackage(elements, name));
    }

    /** Whether a class is marked as a component or a message. */
    public static boolean isData(TypeElement type) {
        return MecsAnnotation.COMPONENT.isOn(type) || MecsAnnotation.MESSAGE.isOn(type);
    }

    /**
     * Returns the record whose reader or writer this is. An accessor is recognised by its {@code toRecord()}, not by
     * name alone.
     */
    static Optional<TypeElement> recordOfAccessor(Elements elements, TypeElement type) {
        if (type.getKind() != ElementKind.INTERFACE) return Optional.empty();
        return ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
                .filter(method -> method.getSimpleName().contentEquals("toRecord"))
                .flatMap(method -> Stream.ofNullable(classOf(method.getReturnType())))
                .filter(record -> isData(record)
                        && List.of(refOf(record).reader(), refOf(record).writer())
                                .contains(refOf(type)))
                .findFirst();
    }

    /** Whether it is a reader or a writer. One whose record is missing is not, and the compiler reports that. */
    public static boolean isAccessor(Elements elements, TypeElement type) {
        try {
            return recordOfAccessor(elements, type).isPresent();
        } catch (UnresolvedException missingRecord) {
            return false;
        }
    }

    public static boolean isNamed(@Nullable TypeElement type, String canonicalName) {
        return type != null && type.getQualifiedName().contentEquals(canonicalName);
    }

    /** A type as a user would write it. */
    public static String describe(TypeMirror type) {
        if (type instanceof ArrayType array && type.getKind() == TypeKind.ARRAY) {
            return describe(array.getComponentType()) + "[]";
        }
        if (type instanceof DeclaredType declared && type.getKind() == TypeKind.DECLARED) {
            List<String> arguments =
                    declared.getTypeArguments().stream().map(Mirrors::describe).toList();
            return declared.asElement().getSimpleName()
                    + (arguments.isEmpty() ? "" : "<" + String.join(", ", arguments) + ">");
        }
        return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : type.toString();
    }

    /** Whether a generated top-level class in that package can name the element. */
    public static boolean isVisible(Element element, String packageName) {
        boolean allPublic = true;
        Element outer = element;
        for (; !(outer instanceof PackageElement); outer = Objects.requireNonNull(outer.getEnclosingElement())) {
            if (outer.getModifiers().contains(Modifier.PRIVATE)) {
                return false;
            }
            allPublic &= outer.getModifiers().contains(Modifier.PUBLIC);
        }
        return allPublic || ((PackageElement) outer).getQualifiedName().contentEquals(packageName);
    }

    /** The classes within an element, at any depth, with the element itself if it is one. */
    static Stream<TypeElement> typesWithin(Element element) {
        Stream<TypeElement> nested =
                ElementFilter.typesIn(element.getEnclosedElements()).stream().flatMap(Mirrors::typesWithin);
        return element instanceof TypeElement type ? Stream.concat(Stream.of(type), nested) : nested;
    }

    /**
     * A record's components, and none for any other class, where ecj would throw. When a record is generated over its
     * earlier class file, javac 17 lists that one's components too, before the new ones.
     */
    public static List<RecordComponentElement> componentsOf(TypeElement type) {
        if (type.getKind() != ElementKind.RECORD) return List.of();
        Set<String> fields = ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .map(field -> field.getSimpleName().toString())
                .collect(Collectors.toSet());
        Map<String, RecordComponentElement> components = new LinkedHashMap<>();
        for (RecordComponentElement component : type.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            components.remove(name);
            if (fields.contains(name)) components.put(name, component);
        }
        return List.copyOf(components.values());
    }

    /** The fingerprint of a record that was made from rows. */
    public static Optional<Object> rowFingerprint(TypeElement type) {
        return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().contentEquals(RowClass.FINGERPRINT_FIELD))
                .findFirst()
                .map(VariableElement::getConstantValue);
    }

    public static Location locate(ExecutableElement method) {
        TypeElement owner = (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
        String name = method.getSimpleName().toString();
        return refOf(owner).location().method(name, overloads(owner, name).indexOf(method));
    }

    public static List<ExecutableElement> overloads(TypeElement owner, String name) {
        return owner.getEnclosedElements().stream()
                .filter(member -> member instanceof ExecutableElement
                        && member.getSimpleName().contentEquals(name))
                .map(ExecutableElement.class::cast)
                .toList();
    }

    /** The element at a location in that type, or the nearest one around it. */
    public static Element elementAt(TypeElement type, Location location) {
        if (location.kind() == Location.Kind.FIELD) {
            // The field, since javac has no position for the record component that declares it.
            for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
                if (field.getSimpleName().contentEquals(location.member())) return field;
            }
        }
        List<ExecutableElement> methods = overloads(type, location.member());
        if (location.kind() != Location.Kind.METHOD || location.index() < 0 || location.index() >= methods.size()) {
            return EcjWorkarounds.withPosition(type);
        }
        ExecutableElement method = methods.get(location.index());
        // ecj gives no line for a diagnostic on a parameter.
        return location.parameter() < 0 || EcjWorkarounds.isEcj(method)
                ? method
                : method.getParameters().get(location.parameter());
    }
}
