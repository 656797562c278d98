package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.EcjWorkarounds;
import dev.mecs.processor.parse.Mirrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Refuses instance methods and canonical constructors in components, which readers and writers would bypass. It runs
 * after the last round, so that it also sees those that Lombok adds.
 */
public final class ComponentLogic {
    private final Elements elements;
    private final Types types;
    private final Predicate<ExecutableElement> hasBody;

    /** {@code hasBody} tells the methods that have source from those that the compiler adds, where that is known. */
    public ComponentLogic(ProcessingEnvironment environment, Predicate<ExecutableElement> hasBody) {
        elements = environment.getElementUtils();
        types = environment.getTypeUtils();
        this.hasBody = hasBody;
    }

    public List<Diagnostic> check(Compilation compilation) {
        List<Diagnostic> errors = new ArrayList<>();
        for (TypeModel type : compilation.types()) {
            String name = type.type().canonicalName();
            // A class file does not say which members were written by hand. It was checked when it was compiled.
            if (type instanceof RecordModel record && !record.isMessage() && compilation.isSource(name)) {
                Mirrors.find(elements, name)
                        .filter(element -> element.getKind() == ElementKind.RECORD)
                        .ifPresent(element -> check(element, errors));
            }
        }
        return errors;
    }

    private void check(TypeElement component, List<Diagnostic> errors) {
        String name = component.getSimpleName().toString();
        for (Element member : component.getEnclosedElements()) {
            if (!(member instanceof ExecutableElement method)
                    || method.getModifiers().contains(Modifier.STATIC)) continue;
            boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
            if (constructor && isCanonical(method, component) && isExplicitConstructor(method)) {
                errors.add(new Diagnostic(
                        Code.MECS005,
                        Mirrors.locate(method),
                        "The component " + name + " has an explicit canonical constructor.",
                        "Writers set fields without it, so it would guard nothing. Remove it; check"
                                + " values in a static factory method, or in the message that carries them."
                                + lombokHint(method)));
            } else if (!constructor && isExplicitMethod(method, component)) {
                errors.add(new Diagnostic(
                        Code.MECS005,
                        Mirrors.locate(method),
                        "The component " + name + " has the instance method " + method.getSimpleName() + "().",
                        "Systems get a reader, not the record, so they could not call it. Make it static, with " + name
                                + "Reader as a parameter, or move it to a system." + lombokHint(method)));
            }
        }
    }

    /** Lombok marks what it adds by suppressing all warnings there. */
    private static String lombokHint(ExecutableElement method) {
        return SuppressedCodes.on(method).anyMatch("all"::equals)
                ? " If Lombok adds it, as for @With or @NonNull, remove that annotation."
                : "";
    }

    private boolean isCanonical(ExecutableElement constructor, TypeElement component) {
        List<RecordComponentElement> fields = Mirrors.componentsOf(component);
        return constructor.getParameters().size() == fields.size()
                && IntStream.range(0, fields.size())
                        .allMatch(i -> types.isSameType(
                                constructor.getParameters().get(i).asType(),
                                fields.get(i).asType()));
    }

    private boolean isExplicitConstructor(ExecutableElement constructor) {
        return EcjWorkarounds.isExplicit(constructor)
                .orElseGet(() -> elements.getOrigin(constructor) == Elements.Origin.EXPLICIT);
    }

    private boolean isExplicitMethod(ExecutableElement method, TypeElement component) {
        return EcjWorkarounds.isExplicit(method)
                .orElseGet(() -> hasBody.test(method) || !looksImplicit(method, component));
    }

    /**
     * The implicit toString, hashCode and equals are final. An explicit accessor can be detected only from its tree.
     */
    private static boolean looksImplicit(ExecutableElement method, TypeElement component) {
        String name = method.getSimpleName().toString();
        int arity = method.getParameters().size();
        boolean ofObject =
                arity == 0 ? name.equals("toString") || name.equals("hashCode") : arity == 1 && name.equals("equals");
        return ofObject
                ? method.getModifiers().contains(Modifier.FINAL)
                : arity == 0
                        && Mirrors.componentsOf(component).stream()
                                .anyMatch(field -> field.getSimpleName().contentEquals(name));
    }
}
