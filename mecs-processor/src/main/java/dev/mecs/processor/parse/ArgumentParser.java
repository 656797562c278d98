package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RecordModel;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Parses a game method's parameter, or a query's method, into an {@link Argument}. Whether that kind of argument is
 * allowed there is checked later.
 */
final class ArgumentParser {
    private static final String KINDS = "A parameter is a component's reader, writer or record; Entity, EntityQuery,"
            + " Tick, Rng, Commands, EntityLibrary or Sender; in a view Frame or ViewInput; or is marked @Resource,"
            + " @Builds or @Scratch. If this type is meant as data, annotate its record with @Component, or with"
            + " @Message for an @Interpreter.";

    private final Declarations declarations;
    private final Element element;
    private final TypeMirror type;
    private final Location location;
    private final String packageName;
    private final String subject;

    /** {@code subject} begins each diagnostic, as in "The parameter speed of Bounce.move". */
    ArgumentParser(
            Declarations declarations,
            Element element,
            TypeMirror type,
            Location location,
            String packageName,
            String subject) {
        this.declarations = declarations;
        this.element = element;
        this.type = type;
        this.location = location;
        this.packageName = packageName;
        this.subject = subject;
    }

    Argument parse() {
        Argument argument = parseType();
        List<MecsAnnotation> modes = MecsAnnotation.on(element, MecsAnnotation.READ_MODES);
        if (!modes.isEmpty() && !(argument instanceof Argument.Access)) {
            throw invalid(
                    "is marked " + modes.get(0) + ", but " + Mirrors.describe(type) + " is no component",
                    "Remove it. It goes on a component's reader or record, also inside a @Query interface.");
        }
        return PredictionMarks.ofParameter(declarations, element, argument, location, subject);
    }

    private Argument parseType() {
        if (KotlinClasses.mentionsPlaceholder(type)) {
            throw invalid(
                    "names a type that is generated or misspelt, which kapt hides from MECS",
                    "Turn on kapt's correctErrorTypes: in Gradle with kapt { correctErrorTypes = true }, and in Maven"
                            + " with <correctErrorTypes>true</correctErrorTypes>. See \"Kotlin\" in docs/builds.md.");
        }
        TypeElement named = Mirrors.classOf(type);
        List<MecsAnnotation> heapData = MecsAnnotation.on(element, MecsAnnotation.HEAP_DATA);
        Argument known = named == null ? null : known(named);
        if (heapData.size() > 1) {
            throw invalid(
                    "is marked both " + heapData.get(0) + " and " + heapData.get(1),
                    "Keep one: @Resource reads, @Builds rebuilds, and @Scratch is a private buffer.");
        }
        if (heapData.isEmpty()) {
            if (known == null) {
                throw invalid(
                        "is of type " + Mirrors.describe(type) + ", which MECS cannot supply",
                        element instanceof ExecutableElement
                                ? "A query's methods return a component's reader, writer or record, or Entity."
                                : alternative(named));
            }
            return known;
        }
        if (known != null) {
            throw invalid(
                    "is marked " + heapData.get(0) + ", but MECS itself supplies " + Mirrors.describe(type),
                    "Remove " + heapData.get(0) + ".");
        }
        return heapData(heapData.get(0), named);
    }

    private static String alternative(@Nullable TypeElement named) {
        return named == null
                ? "Take Tick for the time between runs, or in a view Frame; a component for state; or a @Resource"
                        + " for settings."
                : KINDS;
    }

    private @Nullable Argument known(TypeElement named) {
        for (Argument.Service service : Argument.Service.values()) {
            if (Mirrors.isNamed(named, service.type().canonicalName())) return service;
        }
        boolean entityQuery = Mirrors.isNamed(named, ClassRef.API + ".EntityQuery");
        if (element instanceof ExecutableElement && (entityQuery || MecsAnnotation.QUERY.isOn(named))) {
            throw invalid(
                    "is a query within a query", "Take it as another parameter of the system, in an EntityQuery.");
        }
        if (entityQuery) {
            return lookup();
        }
        if (MecsAnnotation.QUERY.isOn(named)) {
            throw invalid(
                    "is the query " + named.getSimpleName() + " itself",
                    "Take an EntityQuery<" + named.getSimpleName() + ">.");
        }
        if (Mirrors.isData(named)) {
            return record(named, Argument.Form.VALUE);
        }
        Optional<TypeElement> accessed = Mirrors.recordOfAccessor(declarations.elements(), named);
        if (accessed.isPresent()) {
            boolean writer =
                    Mirrors.refOf(named).equals(Mirrors.refOf(accessed.get()).writer());
            return record(accessed.get(), writer ? Argument.Form.WRITER : Argument.Form.READER);
        }
        if (declarations.isAccessorOfInvalid(Mirrors.refOf(named))) {
            throw new RejectedException();
        }
        return null;
    }

    private Argument record(TypeElement record, Argument.Form form) {
        RecordModel model = declarations.use(record, location);
        if (model.isMessage()) {
            return new Argument.Payload(model, form);
        }
        return new Argument.Access(
                model,
                form,
                MecsAnnotation.MAYBE.isOn(element),
                MecsAnnotation.PREVIOUS.isOn(element),
                MecsAnnotation.FROM_PARENT.isOn(element),
                snapOf(MecsAnnotation.INTERPOLATED),
                MecsAnnotation.CONFIRMED.isOn(element),
                snapOf(MecsAnnotation.AS_SEEN));
    }

    private @Nullable Float snapOf(MecsAnnotation mode) {
        return mode.isOn(element) ? mode.value(element, "snap", Float.class) : null;
    }

    private Argument lookup() {
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        TypeElement query = arguments.isEmpty() ? null : Mirrors.classOf(arguments.get(0));
        if (query == null || !MecsAnnotation.QUERY.isOn(query)) {
            throw invalid(
                    "is of type " + Mirrors.describe(type) + ", which names no @Query interface",
                    "Declare one, as in @Query interface Target { Entity entity(); PositionReader"
                            + " position(); }, and take an EntityQuery<Target>.");
        }
        return new Argument.Lookup(declarations.useQuery(query, location));
    }

    private Argument heapData(MecsAnnotation annotation, @Nullable TypeElement named) {
        if (named == null
                || (annotation != MecsAnnotation.SCRATCH
                        && !named.getTypeParameters().isEmpty())) {
            throw invalid(
                    "is marked " + annotation + ", but " + Mirrors.describe(type) + " is not a plain class",
                    "Wrap it in a class of your own. MECS tells these objects apart by their class.");
        }
        ClassRef ref = Mirrors.refOf(named);
        if (!Mirrors.isVisible(named, packageName)) {
            throw invalid(
                    "is of type " + ref.simpleName() + ", which generated code cannot reach",
                    "Make it public, or package-private in the same package.");
        }
        if (annotation == MecsAnnotation.RESOURCE) {
            return new Argument.Shared(ref);
        }
        boolean inner =
                named.getNestingKind().isNested() && !named.getModifiers().contains(Modifier.STATIC);
        boolean constructible = !inner
                && !named.getModifiers().contains(Modifier.ABSTRACT)
                && ElementFilter.constructorsIn(named.getEnclosedElements()).stream()
                        .anyMatch(constructor -> constructor.getParameters().isEmpty()
                                && constructor.getThrownTypes().isEmpty()
                                && Mirrors.isVisible(constructor, packageName));
        if (!constructible) {
            throw invalid(
                    "is marked " + annotation + ", but MECS cannot call new " + ref.simpleName() + "()",
                    "Use a concrete class, static if it is nested, whose constructor takes no arguments,"
                            + " declares no exceptions, and is public or package-private in the same package.");
        }
        return annotation == MecsAnnotation.BUILDS ? new Argument.Built(ref) : new Argument.Buffer(ref);
    }

    private RejectedException invalid(String problem, String fix) {
        return declarations.invalid(location, subject + " " + problem + ".", fix);
    }
}
