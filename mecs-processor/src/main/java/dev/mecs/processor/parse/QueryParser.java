package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.Signature;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Parses a {@code @Query} interface, including the methods that it inherits. */
final class QueryParser {
    private final Declarations declarations;
    private final TypeElement type;
    private final ClassRef ref;

    QueryParser(Declarations declarations, TypeElement type) {
        this.declarations = declarations;
        this.type = type;
        ref = Mirrors.refOf(type);
    }

    QueryModel parse() {
        if (type.getKind() != ElementKind.INTERFACE || type.getModifiers().contains(Modifier.SEALED)) {
            throw declarations.invalid(
                    ref.location(),
                    "@Query " + ref.simpleName() + " is "
                            + (type.getKind() == ElementKind.INTERFACE ? "sealed" : "not an interface")
                            + ", so MECS cannot implement it.",
                    "Declare it as a plain one, as in @Query interface " + ref.simpleName()
                            + " { PositionReader position(); }.");
        }
        declarations.requireUsable(type, MecsAnnotation.QUERY);
        checkParents(type);
        // By name, since compilers list the members of a class file in different orders.
        Map<String, Signature.Parameter> terms = new TreeMap<>();
        for (ExecutableElement method :
                ElementFilter.methodsIn(declarations.elements().getAllMembers(type))) {
            if (method.getModifiers().contains(Modifier.ABSTRACT) && !isOfObject(method)) {
                terms.put(method.getSimpleName().toString(), term(method));
            }
        }
        Signature signature = new FilterParser(declarations, ref.location(), ref.simpleName())
                .signature(type, List.copyOf(terms.values()));
        return new QueryModel(
                ref, declarations.id(MecsAnnotation.QUERY, type, ref.canonicalName(), ref.location()), signature);
    }

    /** An interface may declare a method of {@code Object} again, which every class already has. */
    private boolean isOfObject(ExecutableElement method) {
        return Mirrors.overloads(
                        declarations.element("java.lang.Object"),
                        method.getSimpleName().toString())
                .stream()
                .anyMatch(inherited -> inherited.getModifiers().contains(Modifier.PUBLIC)
                        && declarations.types().isSubsignature((ExecutableType) method.asType(), (ExecutableType)
                                inherited.asType()));
    }

    private void checkParents(TypeElement child) {
        for (TypeMirror parentType : child.getInterfaces()) {
            TypeElement parent = Objects.requireNonNull(Mirrors.classOf(parentType));
            for (MecsAnnotation filter : MecsAnnotation.on(parent, MecsAnnotation.FILTERS)) {
                if (!filter.isOn(type)) {
                    throw declarations.invalid(
                            ref.location(),
                            "The query " + ref.simpleName() + " extends " + parent.getSimpleName() + ", whose " + filter
                                    + " is not inherited.",
                            "Put a " + filter + " on " + ref.simpleName() + " too.");
                }
            }
            if (MecsAnnotation.ORDER_BY.isOn(parent) && !MecsAnnotation.ORDER_BY.isOn(type)) {
                throw declarations.reject(
                        Code.MECS016,
                        ref.location(),
                        "The query " + ref.simpleName() + " extends " + parent.getSimpleName()
                                + ", whose @OrderBy is not inherited.",
                        "Put an @OrderBy on " + ref.simpleName() + " too.");
            }
            checkParents(parent);
        }
    }

    private Signature.Parameter term(ExecutableElement method) {
        String name = method.getSimpleName().toString();
        Location location = type.equals(method.getEnclosingElement()) ? Mirrors.locate(method) : ref.location();
        String subject = "The query method " + ref.simpleName() + "." + name;
        if (!method.getParameters().isEmpty() || !method.getTypeParameters().isEmpty()) {
            throw declarations.invalid(
                    location,
                    subject + " has " + (method.getParameters().isEmpty() ? "type " : "") + "parameters.",
                    "Remove them, or make it a default method.");
        }
        TypeMirror returned = ((ExecutableType) declarations.types().asMemberOf((DeclaredType) type.asType(), method))
                .getReturnType();
        return new Signature.Parameter(
                name,
                location,
                new ArgumentParser(declarations, method, returned, location, ref.packageName(), subject).parse());
    }
}
