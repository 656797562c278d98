package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads the error codes in {@code @SuppressWarnings}. It sees only source, since class files lose that annotation. */
public final class SuppressedCodes {
    private static final Set<String> ANNOTATIONS = Set.of("java.lang.SuppressWarnings", "kotlin.Suppress");

    private SuppressedCodes() {}

    /**
     * The values of the declaration's own annotation. It is read as a mirror, which still works when a value is broken.
     */
    public static Stream<String> on(Element declaration) {
        return declaration.getAnnotationMirrors().stream()
                .filter(annotation -> annotation.getAnnotationType().asElement() instanceof TypeElement type
                        && ANNOTATIONS.contains(type.getQualifiedName().toString()))
                .flatMap(annotation -> annotation.getElementValues().values().stream())
                .flatMap(value -> value.getValue() instanceof List<?> list ? list.stream() : Stream.of(value))
                .map(value -> String.valueOf(((AnnotationValue) value).getValue()));
    }

    /** Whether the declaration, or one around it, suppresses the rule. */
    public static boolean suppresses(@Nullable Element declaration, Code rule) {
        return declaration != null
                && (on(declaration).anyMatch(rule.name()::equals)
                        || suppresses(declaration.getEnclosingElement(), rule));
    }
}
