package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.parse.Mark;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.parse.Unresolved;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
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
final class IdleMethod implements TreeCheck {
    private final Elements elements;
    private final List<Use.Place> candidates = new ArrayList<>();

    IdleMethod(Elements elements) {
        this.elements = elements;
    }

    @Override
    public void onMethod(ExecutableElement method, Supplier<Use.Place> declaration) {
        if (looksLikeASystem(method)) candidates.add(declaration.get());
    }

    private boolean looksLikeASystem(ExecutableElement method) {
        Set<Modifier> modifiers = method.getModifiers();
        return modifiers.contains(Modifier.STATIC)
                && !modifiers.contains(Modifier.PUBLIC)
                && !modifiers.contains(Modifier.PROTECTED)
                && method.getReturnType().getKind() == TypeKind.VOID
                && Mark.on(method, Mark.ROLES).isEmpty()
                && method.getParameters().stream()
                        .anyMatch(parameter -> parameter.asType() instanceof DeclaredType type
                                && isWriter((TypeElement) type.asElement()))
                && !SuppressedCodes.lifts(method, Code.MECS010);
    }

    private boolean isWriter(TypeElement type) {
        try {
            return type.getSimpleName().toString().endsWith("Writer")
                    && Mirrors.recordOfAccessor(elements, type).isPresent();
        } catch (Unresolved missingType) {
            // The compiler reports that.
            return false;
        }
    }

    /** Warns of the candidates that are in a module of this build's games or views, and that nothing in the project calls. */
    List<Slip> check(Program program, Compiled compiled) {
        if (candidates.isEmpty()) {
            return List.of();
        }
        Set<String> modules = compiled.gamesAndViews().stream()
                .flatMap(game -> game.modules().stream())
                .map(module -> Member.internalName(module.type()))
                .collect(Collectors.toSet());
        List<Member> called = program.ownUses().map(Use::target).distinct().toList();
        return candidates.stream()
                .filter(place -> modules.contains(place.method().id().owner()))
                // A class file may name a subclass as the owner.
                .filter(place -> called.stream()
                        .noneMatch(target -> target.name().equals(place.method().id().name())
                                && program.is(target.owner(), place.method().id().owner())))
                .map(place -> Slip.at(
                        place,
                        Code.MECS010,
                        "takes a writer, but has no annotation such as @EcsSystem and is never called, so it will never"
                                + " run.",
                        "Annotate it, call it or remove it. To keep it as it is, put @SuppressWarnings(\"MECS010\") on"
                                + " it."))
                .toList();
    }

}
