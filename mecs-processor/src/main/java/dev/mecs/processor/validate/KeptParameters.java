package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.MecsAnnotation;
import dev.mecs.processor.parse.Mirrors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reports fields that keep an accessor or a service beyond the call that it is valid for (MECS011). */
public final class KeptParameters {
    private static final Set<String> SERVICES = ClassRef.inApi("Tick", "Rng", "Commands", "Sender");

    /** The host's instances of these last as long as the simulation, so a static field may hold them. */
    private static final Set<String> SHARED_WITH_HOST = ClassRef.inApi("EntityLibrary", "EntityQuery");

    /** The JDK's containers, which hold objects of their type arguments. Functions and comparators do not. */
    private static final Pattern HOLDER =
            Pattern.compile("java\\.(util\\.(\\w+\\.)*\\w*(Collection|List|Set|Map|Queue|Deque"
                    + "|Vector|Stack|Entry|Optional|Iterator|Reference|ReferenceArray)"
                    + "|lang\\.(Iterable|ThreadLocal|ref\\.\\w+))");

    private final Elements elements;
    private final Set<String> heapData = new HashSet<>();
    private final List<Diagnostic> errors = new ArrayList<>();

    private KeptParameters(Elements elements) {
        this.elements = elements;
    }

    public static List<Diagnostic> check(Compilation compilation, Elements elements) {
        KeptParameters rule = new KeptParameters(elements);
        compilation
                .allModules()
                .flatMap(module -> module.methods().stream())
                .flatMap(method -> method.signature().arguments(Argument.HeapData.class))
                .forEach(data -> rule.heapData.add(data.type().canonicalName()));
        Set<String> generated = Stream.concat(
                        compilation.types().stream().map(TypeModel::factory),
                        compilation.modules().stream()
                                .map(module -> module.type().bridge()))
                .map(ClassRef::canonicalName)
                .collect(Collectors.toSet());
        // A bad field of a component or a message has its own rule.
        Set<String> records = compilation.types().stream()
                .map(type -> type.type().canonicalName())
                .collect(Collectors.toSet());
        for (String name : new TreeSet<>(compilation.sources())) {
            TypeElement type = records.contains(name) ? null : elements.getTypeElement(name);
            if (type != null
                    && !generated.contains(topLevel(type).getQualifiedName().toString())) {
                ElementFilter.fieldsIn(type.getEnclosedElements()).forEach(field -> rule.check(type, field));
            }
        }
        return rule.errors;
    }

    /**
     * Only static fields and the fields of resources and scratch objects count. Any other object may be dropped within
     * the call.
     */
    private void check(TypeElement owner, VariableElement field) {
        boolean onHeap = heapData.contains(owner.getQualifiedName().toString());
        boolean outlivesCall = onHeap || field.getModifiers().contains(Modifier.STATIC);
        for (TypeElement held : heldBy(field.asType()).toList()) {
            String name = held.getQualifiedName().toString();
            boolean accessor = Mirrors.isAccessor(elements, topLevel(held)) || MecsAnnotation.QUERY.isOn(held);
            if ((outlivesCall && (accessor || SERVICES.contains(name)))
                    || (onHeap && SHARED_WITH_HOST.contains(name))) {
                if (!SuppressedCodes.suppresses(field, Code.MECS011)) {
                    errors.add(describe(owner, field, held, accessor));
                }
                return;
            }
        }
    }

    private static Diagnostic describe(TypeElement owner, VariableElement field, TypeElement held, boolean accessor) {
        return new Diagnostic(
                Code.MECS011,
                Location.ofType(owner.getQualifiedName().toString())
                        .field(field.getSimpleName().toString()),
                "The field " + owner.getSimpleName() + "." + field.getSimpleName() + " keeps " + held.getSimpleName()
                        + ", which is valid only for the call that it was handed to.",
                (accessor ? "Keep the Entity, or a copy from toRecord(), instead." : "Pass it as a parameter instead.")
                        + " If the field never outlives that, put @SuppressWarnings(\"MECS011\") on it.");
    }

    private static Stream<TypeElement> heldBy(@Nullable TypeMirror type) {
        if (type == null) {
            return Stream.empty();
        }
        return switch (type.getKind()) {
            case ARRAY -> heldBy(((ArrayType) type).getComponentType());
            case WILDCARD -> heldBy(((WildcardType) type).getExtendsBound());
            case DECLARED -> {
                TypeElement named = (TypeElement) ((DeclaredType) type).asElement();
                yield HOLDER.matcher(named.getQualifiedName()).matches()
                        ? ((DeclaredType) type).getTypeArguments().stream().flatMap(KeptParameters::heldBy)
                        : Stream.of(named);
            }
            default -> Stream.empty();
        };
    }

    private static TypeElement topLevel(TypeElement type) {
        return type.getEnclosingElement() instanceof TypeElement outer ? topLevel(outer) : type;
    }
}
