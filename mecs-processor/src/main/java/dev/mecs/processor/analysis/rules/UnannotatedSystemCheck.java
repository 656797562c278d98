package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.read.TreeCheck;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.parse.MecsAnnotation;
import dev.mecs.processor.parse.Mirrors;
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
 * Warns of a method that looks like a system, but has no annotation and is never called (MECS010). Such a method takes
 * a writer, which only MECS creates, and is not public, so no host, test or other project can be its caller.
 */
public final class UnannotatedSystemCheck implements TreeCheck {
    private final Elements elements;
    private final List<Operation.Site> candidates = new ArrayList<>();

    public UnannotatedSystemCheck(Elements elements) {
        this.elements = elements;
    }

    @Override
    public void onMethod(ExecutableElement method, Supplier<Operation.Site> declaration) {
        if (looksLikeSystem(method)) candidates.add(declaration.get());
    }

    private boolean looksLikeSystem(ExecutableElement method) {
        Set<Modifier> modifiers = method.getModifiers();
        return modifiers.contains(Modifier.STATIC)
                && !modifiers.contains(Modifier.PUBLIC)
                && !modifiers.contains(Modifier.PROTECTED)
                && method.getReturnType().getKind() == TypeKind.VOID
                && MecsAnnotation.on(method, MecsAnnotation.ROLES).isEmpty()
                && method.getParameters().stream()
                        .anyMatch(parameter -> parameter.asType() instanceof DeclaredType type
                                && isWriter((TypeElement) type.asElement()))
                && !SuppressedCodes.suppresses(method, Code.MECS010);
    }

    private boolean isWriter(TypeElement type) {
        return type.getSimpleName().toString().endsWith("Writer") && Mirrors.isAccessor(elements, type);
    }

    /**
     * Warns of the candidates that are in a module of this build's games or views, and that nothing in the project
     * calls.
     */
    public List<LocalFinding> check(Program program, Compilation compilation) {
        if (candidates.isEmpty()) {
            return List.of();
        }
        Set<String> modules = compilation.gamesAndViews().stream()
                .flatMap(game -> game.modules().stream())
                .map(module -> Member.internalName(module.type()))
                .collect(Collectors.toSet());
        List<Member> called =
                program.ownOperations().map(Operation::target).distinct().toList();
        return candidates.stream()
                .filter(site -> modules.contains(site.method().id().owner()))
                // A class file may name a subclass as the owner.
                .filter(site -> called.stream()
                        .noneMatch(target -> target.name()
                                        .equals(site.method().id().name())
                                && program.is(target.owner(), site.method().id().owner())))
                .map(site -> LocalFinding.at(
                        site,
                        Code.MECS010,
                        "takes a writer, but has no annotation such as @EcsSystem and is never called, so it will never"
                                + " run.",
                        "Annotate it, call it or remove it. To keep it as it is, put @SuppressWarnings(\"MECS010\") on"
                                + " it."))
                .toList();
    }
}
