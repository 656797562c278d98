package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.Member;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Converts javac's elements and types into the internal names and descriptors that class files use. */
public final class Descriptors {
    private final Elements elements;
    private final Types types;
    private final Map<Element, String> names = new HashMap<>();
    private final Map<Element, Member> members = new HashMap<>();

    public Descriptors(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    public String name(TypeElement type) {
        return names.computeIfAbsent(
                type, key -> elements.getBinaryName(type).toString().replace('.', '/'));
    }

    /** The internal name of a class or array type, or the empty string for a primitive. */
    public String name(@Nullable TypeMirror type) {
        if (type == null) {
            return "";
        }
        return switch (type.getKind()) {
            case DECLARED -> name((TypeElement) ((DeclaredType) type).asElement());
            case ARRAY -> descriptor(type);
            case TYPEVAR, INTERSECTION, UNION -> {
                TypeMirror erased = types.erasure(type);
                yield erased.getKind() == type.getKind() ? Member.OBJECT : name(erased);
            }
            default -> "";
        };
    }

    Member member(Element element) {
        return members.computeIfAbsent(element, key -> {
            String owner = element.getEnclosingElement() instanceof TypeElement type ? name(type) : Member.OBJECT;
            return new Member(owner, element.getSimpleName().toString(), descriptor(element));
        });
    }

    /** Whether a constructor's first parameter, unseen in source, is the enclosing object. */
    static boolean takesOuter(Element method) {
        return method.getKind() == ElementKind.CONSTRUCTOR
                && method.getEnclosingElement() instanceof TypeElement type
                && type.getKind() == ElementKind.CLASS
                && type.getNestingKind() == NestingKind.MEMBER
                && !type.getModifiers().contains(Modifier.STATIC);
    }

    /** The classes in a type, type arguments included. */
    Stream<String> mentions(@Nullable TypeMirror type) {
        if (type == null) {
            return Stream.empty();
        }
        return switch (type.getKind()) {
            case DECLARED ->
                Stream.concat(
                        Stream.of(name(type)),
                        ((DeclaredType) type).getTypeArguments().stream().flatMap(this::mentions));
            case ARRAY -> mentions(((ArrayType) type).getComponentType());
            case WILDCARD -> mentions(((WildcardType) type).getExtendsBound());
            case TYPEVAR -> Stream.of(name(type));
            default -> Stream.empty();
        };
    }

    private String descriptor(Element element) {
        if (!(element instanceof ExecutableElement method)) {
            return descriptor(element.asType());
        }
        StringBuilder text = new StringBuilder("(");
        if (takesOuter(method)) {
            Element inner = Objects.requireNonNull(method.getEnclosingElement());
            text.append(descriptor(Objects.requireNonNull(inner.getEnclosingElement())));
        }
        method.getParameters().forEach(parameter -> text.append(descriptor(parameter)));
        return text.append(')').append(descriptor(method.getReturnType())).toString();
    }

    String descriptor(TypeMirror type) {
        return switch (type.getKind()) {
            case BOOLEAN -> "Z";
            case LONG -> "J";
            case BYTE, CHAR, SHORT, INT, FLOAT, DOUBLE, VOID ->
                type.getKind().name().substring(0, 1);
            case ARRAY -> "[" + descriptor(((ArrayType) type).getComponentType());
            default -> "L" + name(type) + ";";
        };
    }
}
