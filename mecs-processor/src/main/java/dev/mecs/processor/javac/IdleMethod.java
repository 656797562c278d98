package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.parse.Mark;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.parse.Unresolved;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;

/**
 * MECS010 for a method that looks like a system but has no annotation. Only MECS makes writers, so a host or a test has
 * no use for it; and it is not public, so another project cannot call it.
 */
record IdleMethod(Use.Place place) {
    static boolean looksLikeASystem(ExecutableElement method, Elements elements) {
        Set<Modifier> modifiers = method.getModifiers();
        return modifiers.contains(Modifier.STATIC)
                && !modifiers.contains(Modifier.PUBLIC)
                && !modifiers.contains(Modifier.PROTECTED)
                && method.getReturnType().getKind() == TypeKind.VOID
                && Mark.on(method, Mark.ROLES).isEmpty()
                && method.getParameters().stream()
                        .anyMatch(parameter -> parameter.asType() instanceof DeclaredType type
                                && isWriter((TypeElement) type.asElement(), elements))
                && !SuppressedCodes.lifts(method, Code.MECS010);
    }

    private static boolean isWriter(TypeElement type, Elements elements) {
        try {
            return type.getSimpleName().toString().endsWith("Writer")
                    && Mirrors.recordOfAccessor(elements, type).isPresent();
        } catch (Unresolved missingType) {
            // The compiler reports that.
            return false;
        }
    }

    /** Warns of those that are in a module of this build's games or views, and that nothing in the project calls. */
    static List<Slip> check(List<IdleMethod> methods, Program program, Compiled compiled) {
        if (methods.isEmpty()) {
            return List.of();
        }
        Set<String> modules = compiled.gamesAndViews().stream()
                .flatMap(game -> game.modules().stream())
                .map(module -> Member.internalName(module.type()))
                .collect(Collectors.toSet());
        List<Member> called = program.ownUses().map(Use::target).distinct().toList();
        return methods.stream()
                .filter(method -> modules.contains(method.id().owner()))
                // A class file may name a subclass as the owner.
                .filter(method -> called.stream()
                        .noneMatch(target -> target.name().equals(method.id().name())
                                && program.is(target.owner(), method.id().owner())))
                .map(method -> Slip.at(
                        method.place(),
                        Code.MECS010,
                        "takes a writer, but has no annotation such as @EcsSystem and is never called, so it will never"
                                + " run.",
                        "Annotate it, call it or remove it. To keep it as it is, put @SuppressWarnings(\"MECS010\") on"
                                + " it."))
                .toList();
    }

    private Member id() {
        return place.method().id();
    }
}
