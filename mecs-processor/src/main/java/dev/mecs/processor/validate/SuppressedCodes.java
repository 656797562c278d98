package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads {@code @SuppressWarnings}, which only source has. */
public final class SuppressedCodes {
    private SuppressedCodes() {}

    /** What the declaration's own annotation lists. It is read as a mirror, which survives a value that is broken. */
    public static Stream<String> on(Element declaration) {
        return declaration.getAnnotationMirrors().stream()
                .filter(annotation -> annotation.getAnnotationType().asElement() instanceof TypeElement type
                        && type.getQualifiedName().contentEquals("java.lang.SuppressWarnings"))
                .flatMap(annotation -> annotation.getElementValues().values().stream())
                .flatMap(value -> value.getValue() instanceof List<?> list ? list.stream() : Stream.of(value))
                .map(value -> String.valueOf(((AnnotationValue) value).getValue()));
    }

    /** Whether the declaration, or one around it, lifts the rule. */
    public static boolean lifts(@Nullable Element declaration, Code rule) {
        return declaration != null
                && (on(declaration).anyMatch(rule.name()::equals) || lifts(declaration.getEnclosingElement(), rule));
    }
}
