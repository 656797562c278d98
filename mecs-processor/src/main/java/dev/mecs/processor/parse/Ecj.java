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

/** Works around faults of ecj, the compiler of Eclipse and VS Code. Under any other, it changes nothing. */
public final class Ecj {
    private Ecj() {}

    static boolean made(Object object) {
        return object.getClass().getName().startsWith("org.eclipse.jdt.");
    }

    /**
     * When a generated class is one that was missed before, ecj starts afresh with that round's files, and forgets
     * those of all rounds since it last did so. Calling each new class missing makes it start afresh every round, and
     * forget none.
     */
    public static void keep(ProcessingEnvironment environment, ClassRef generated) {
        if (!made(environment)) return;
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
            // If that version still forgets, its errors name the classes.
        }
    }

    /** ecj does not find a class by name if one of its members names a missing type, but its package lists it. */
    static Optional<TypeElement> findInPackage(Elements elements, String name) {
        if (!made(elements)) return Optional.empty();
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

    /** ecj gives a message on a record no line, but its implicit constructor has that of its name. */
    static Element withPosition(Element element) {

        if (!made(element) || element.getKind() != ElementKind.RECORD) return element;
        return ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                .min(Comparator.comparing(
                        constructor -> isWrittenOut(constructor).orElse(false)))
                .map(Element.class::cast)
                .orElse(element);
    }

    /**
     * Whether a record's member stands in its source, or nothing under another compiler. ecj calls them all explicit.
     */
    static Optional<Boolean> isWrittenOut(ExecutableElement method) {
        if (!made(method)) return Optional.empty();
        try {
            Object binding = method.getClass().getField("_binding").get(method);
            return Optional.of(binding.getClass().getMethod("sourceMethod").invoke(binding) != null
                    && !(Boolean) binding.getClass().getMethod("isImplicit").invoke(binding));
        } catch (ReflectiveOperationException otherVersion) {
            // Better to miss a mistake that javac will report than to refuse every component.
            return Optional.of(false);
        }
    }
}
