package dev.mecs.processor.parse;

import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Recognises what Kotlin's compiler has made. A processor sees that as class files, or under kapt as Java stubs without
 * method bodies.
 */
public final class KotlinClasses {
    private KotlinClasses() {}

    /** Whether kapt runs the processor. Kotlin's plugins for Gradle and for Maven both set this option. */
    public static boolean isKapt(ProcessingEnvironment environment) {
        return environment.getOptions().containsKey("kapt.kotlin.generated");
    }

    static boolean isKotlin(TypeElement type) {
        return has(type, "kotlin.Metadata");
    }

    /** The class around a companion object keeps it in a field of the same name. */
    static boolean isCompanion(TypeElement type) {
        return isKotlin(type)
                && type.getEnclosingElement() instanceof TypeElement outer
                && ElementFilter.fieldsIn(outer.getEnclosedElements()).stream()
                        .anyMatch(field -> field.getSimpleName().equals(type.getSimpleName()));
    }

    /** Whether this is a companion's function of which the class around it has a static copy, annotations included. */
    static boolean hasStaticCopy(ExecutableElement method) {
        return !method.getModifiers().contains(Modifier.STATIC) && has(method, "kotlin.jvm.JvmStatic");
    }

    /** Whether a type mentions the placeholder that kapt writes by default for a class that is yet to be generated. */
    static boolean mentionsPlaceholder(TypeMirror type) {
        return type.toString().contains("error.NonExistentClass");
    }

    private static boolean has(Element element, String annotation) {
        return element.getAnnotationMirrors().stream()
                .anyMatch(mirror ->
                        Mirrors.isNamed((TypeElement) mirror.getAnnotationType().asElement(), annotation));
    }
}
