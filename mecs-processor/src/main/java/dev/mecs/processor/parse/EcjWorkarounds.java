package dev.mecs.processor.parse;

import dev.mecs.processor.model.ClassRef;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Works around bugs in ecj, the compiler of Eclipse and VS Code. Under any other compiler, these methods do nothing.
 */
public final class EcjWorkarounds {
    private EcjWorkarounds() {}

    static boolean isEcj(Object object) {
        return object.getClass().getName().startsWith("org.eclipse.jdt.");
    }

    /**
     * Keeps ecj from forgetting generated classes. When a generated class was reported missing before, ecj restarts
     * with that round's files, and loses those of every round since its last restart. Registering each new class as
     * missing makes it restart in every round, so none is lost.
     */
    public static void retainAcrossRounds(ProcessingEnvironment environment, ClassRef generated) {
        if (!isEcj(environment)) return;
        char[][] name = Stream.of(generated.canonicalName().split("\\.", -1))
                .map(String::toCharArray)
                .toArray(char[][]::new);
        try {
            Object lookup =
                    environment.getClass().getMethod("getLookupEnvironment").invoke(environment);
            for (Method method : lookup.getClass().getMethods()) {
                if (method.getName().equals("createMissingType") && method.getParameterCount() == 2) {
                    method.invoke(lookup, null, name);
                }
            }
        } catch (ReflectiveOperationException | IllegalArgumentException otherVersion) {
            // If this version of ecj has the bug too, its own errors name the lost classes.
        }
    }

    /** ecj does not find a class by name if one of its members names a missing type, but its package lists it. */
    static Optional<TypeElement> findInPackage(Elements elements, String name) {
        if (!isEcj(elements)) return Optional.empty();
        for (int dot = name.length(); dot > 0; ) {
            dot = name.lastIndexOf('.', dot - 1);
            Optional<TypeElement> found = Stream.ofNullable(
                            elements.getPackageElement(name.substring(0, Math.max(dot, 0))))
                    .flatMap(owner -> ElementFilter.typesIn(owner.getEnclosedElements()).stream())
                    .filter(top -> top.asType().getKind() == TypeKind.DECLARED
                            && (name + ".").startsWith(top.getQualifiedName() + "."))
                    .flatMap(Mirrors::typesWithin)
                    .filter(type -> Mirrors.isNamed(type, name))
                    .findFirst();
            if (found.isPresent()) return found;
        }
        return Optional.empty();
    }

    /**
     * ecj gives no line for a diagnostic on a record, but the implicit constructor has the line of the record's name.
     */
    static Element withPosition(Element element) {

        if (!isEcj(element) || element.getKind() != ElementKind.RECORD) return element;
        return ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                .min(Comparator.comparing(constructor -> isExplicit(constructor).orElse(false)))
                .map(Element.class::cast)
                .orElse(element);
    }

    /**
     * Whether a record's member is declared in source, or empty under another compiler. ecj's API calls all members
     * explicit.
     */
    static Optional<Boolean> isExplicit(ExecutableElement method) {
        if (!isEcj(method)) return Optional.empty();
        try {
            Object binding = method.getClass().getField("_binding").get(method);
            return Optional.of(binding.getClass().getMethod("sourceMethod").invoke(binding) != null
                    && !(Boolean) binding.getClass().getMethod("isImplicit").invoke(binding));
        } catch (ReflectiveOperationException otherVersion) {
            // It is better to miss an error that javac will report than to refuse every component.
            return Optional.of(false);
        }
    }
}
