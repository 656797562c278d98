package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import dev.mecs.processor.model.ClassRef;
import java.io.File;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic.Kind;

/**
 * Works around bugs in ecj, the compiler of Eclipse and VS Code. Under any other compiler, these methods do nothing.
 */
public final class EcjWorkarounds {
    private static final String MESSAGER = "org.eclipse.jdt.internal.compiler.apt.dispatch.BaseMessagerImpl";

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
            Object lookup = get(environment, "getLookupEnvironment");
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

    /** The place at which ecj prints a diagnostic on an element. Its API does not tell, but its messager does. */
    public static Optional<Finding> findingAt(Element element, Diagnostic diagnostic) {
        if (!isEcj(element)) return Optional.empty();
        try {
            Object problem = Class.forName(MESSAGER, false, element.getClass().getClassLoader())
                    .getMethod(
                            "createProblem",
                            Kind.class,
                            CharSequence.class,
                            Element.class,
                            AnnotationMirror.class,
                            AnnotationValue.class)
                    .invoke(null, Kind.NOTE, "", element, null, null);
            char[] file = (char[]) get(problem, "getOriginatingFileName");
            if (file == null) return Optional.empty();
            int line = (Integer) get(problem, "getSourceLineNumber");
            int column = line > 0 ? (Integer) get(problem, "getSourceColumnNumber") : 0;
            return Optional.of(new Finding(diagnostic, new File(String.valueOf(file)).toURI(), line, column));
        } catch (ReflectiveOperationException otherVersion) {
            return Optional.empty();
        }
    }

    private static Object get(Object object, String getter) throws ReflectiveOperationException {
        return object.getClass().getMethod(getter).invoke(object);
    }

    /**
     * Whether a record's member is declared in source, or empty under another compiler. ecj's API calls all members
     * explicit.
     */
    public static Optional<Boolean> isExplicit(ExecutableElement method) {
        if (!isEcj(method)) return Optional.empty();
        try {
            Object binding = method.getClass().getField("_binding").get(method);
            return Optional.of(get(binding, "sourceMethod") != null && !(Boolean) get(binding, "isImplicit"));
        } catch (ReflectiveOperationException otherVersion) {
            // It is better to miss an error that javac will report than to refuse every component.
            return Optional.of(false);
        }
    }
}
