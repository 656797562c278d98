package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.TypeModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;

/**
 * Warns of modules, components, messages and queries that are in none of the build's games (MECS010). A build with no
 * games is a library, and gets no warning.
 */
public final class UnusedDeclarations {
    private static final int MAX_NAMED = 3;

    private UnusedDeclarations() {}

    public static List<Diagnostic> check(Compilation compilation, Elements elements) {
        if (compilation.gamesAndViews().isEmpty()
                || !compilation.gamesAndViews().stream().allMatch(GameModel::valid)) {
            return List.of();
        }
        Set<ClassRef> accounted = inGamesOrForOthers(compilation);
        List<String> names = compilation.gamesAndViews().stream()
                .map(game -> game.type().simpleName())
                .toList();
        String games = names.size() > MAX_NAMED ? "there are " + names.size() : Diagnostic.list(names);
        List<Diagnostic> warnings = new ArrayList<>();
        // A forgotten module gives one warning, which also covers its types and its nested systems.
        Set<String> packages = new HashSet<>();
        for (ModuleModel module : compilation.modules().stream()
                .sorted(Comparator.comparing(each -> each.type().canonicalName()))
                .toList()) {
            if (!module.methods().isEmpty() && accounted.add(module.type())) {
                packages.add(module.type().packageName());
                module.methods().stream().flatMap(MethodModel::types).forEach(type -> accounted.add(type.type()));
                if (!isStepsOfUnusedModule(module, warnings)) warnings.add(describe(module, games));
            }
        }
        List<TypeModel> queriesFirst = compilation.types().stream()
                .sorted(Comparator.comparing(type -> !(type instanceof QueryModel)))
                .toList();
        for (TypeModel type : queriesFirst) {
            if (!packages.contains(type.type().packageName()) && accounted.add(type.type())) {
                type.types().forEach(named -> accounted.add(named.type()));
                warnings.add(describe(type, games));
            }
        }
        return warnings.stream()
                .filter(warning -> {
                    String name = warning.locations().get(0).type();
                    return compilation.isSource(name)
                            && !SuppressedCodes.suppresses(elements.getTypeElement(name), Code.MECS010);
                })
                .toList();
    }

    private static Set<ClassRef> inGamesOrForOthers(Compilation compilation) {
        Set<ClassRef> accounted = nestedRecords(compilation);
        for (GameModel game : compilation.gamesAndViews()) {
            game.modules().forEach(module -> accounted.add(module.type()));
            game.types().forEach(type -> accounted.add(type.type()));
        }
        // A build with no views is a library of its view declarations, and one with no games a library of the others.
        Predicate<Boolean> hasNoRoot = ofView -> (ofView ? compilation.views() : compilation.games()).isEmpty();
        for (ModuleModel module : compilation.modules()) {
            if (hasNoRoot.test(isOfView(module))) {
                accounted.add(module.type());
                module.methods().stream().flatMap(MethodModel::types).forEach(type -> accounted.add(type.type()));
            }
        }
        compilation.types().stream()
                .filter(type -> hasNoRoot.test(type.isOfView()))
                .forEach(type -> accounted.add(type.type()));
        return accounted;
    }

    /** The records that are fields of a component or message, and so are in use without being in a game. */
    static Set<ClassRef> nestedRecords(Compilation compilation) {
        return compilation.types().stream()
                .flatMap(type -> type instanceof RecordModel record
                        ? record.shape().groups().skip(1)
                        : Stream.empty())
                .map(Shape.Group::type)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean isOfView(ModuleModel module) {
        return module.methods().stream()
                .anyMatch(method -> method.role() instanceof Role.EachFrame
                        || method.types().anyMatch(TypeModel::isOfView)
                        || method.signature().arguments(Argument.Service.class).anyMatch(Argument.Service::isOfView));
    }

    private static String rootAnnotation(boolean ofView) {
        return ofView ? "@EcsView(game = ..., " : "@EcsGame(";
    }

    private static boolean isStepsOfUnusedModule(ModuleModel module, List<Diagnostic> unusedModules) {
        return module.methods().stream().anyMatch(MethodModel::isStep)
                && unusedModules.stream()
                        .anyMatch(outer -> module.type()
                                .canonicalName()
                                .startsWith(outer.locations().get(0).type() + "."));
    }

    private static Diagnostic describe(ModuleModel module, String games) {
        String name = module.type().simpleName();
        List<String> methods =
                module.methods().stream().map(MethodModel::shortName).toList();
        String idle = methods.size() > MAX_NAMED ? "its " + methods.size() + " methods" : Diagnostic.list(methods);
        return new Diagnostic(
                Code.MECS010,
                module.type().location(),
                name + " is in none of this build's games (" + games + "), so " + idle + " will never run.",
                "List it in a game, as in " + rootAnnotation(isOfView(module)) + "modules = " + name
                        + ".class). If it is for another build's game, put @SuppressWarnings(\"MECS010\") on it.");
    }

    private static Diagnostic describe(TypeModel type, String games) {
        String name = type.type().simpleName();
        String kind = type instanceof RecordModel record ? record.isMessage() ? "message" : "component" : "query";
        return new Diagnostic(
                Code.MECS010,
                type.type().location(),
                "The " + kind + " " + name + " is in none of this build's games (" + games
                        + "), so using it will throw.",
                "Name it in a game method's signature, move it to a module's package, or add "
                        + rootAnnotation(type.isOfView()) + "include = " + name
                        + ".class). If it is for another build's game, put @SuppressWarnings(\"MECS010\") on it.");
    }
}
