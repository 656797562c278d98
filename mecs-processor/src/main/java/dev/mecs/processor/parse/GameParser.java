package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.TypeModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Parses an {@code @EcsGame} or an {@code @EcsView}. It collects the methods of its modules, and every type that they
 * name or that is in a module's package.
 */
final class GameParser {
    private static final int MAX_TICKS_PER_SECOND = 100_000;
    private static final List<String> BUILT_IN = List.of("ChildOf", "Owner", "PlayerJoined", "PlayerLeft", "VisibleTo");

    private final Declarations declarations;
    private final TypeElement root;
    private final ClassRef ref;
    private final MecsAnnotation annotation;
    private final Map<ClassRef, ModuleModel> modules = new LinkedHashMap<>();
    private final List<MethodModel> methods = new ArrayList<>();
    private final Map<String, TypeModel> types = new TreeMap<>();
    private final Map<String, Integer> moduleRanks = new HashMap<>();
    private final Set<String> packages = new HashSet<>();
    private final Set<TypeElement> listed = new HashSet<>();
    private boolean valid = true;

    GameParser(Declarations declarations, TypeElement root) {
        this.declarations = declarations;
        this.root = root;
        ref = Mirrors.refOf(root);
        annotation = MecsAnnotation.VIEW.isOn(root) ? MecsAnnotation.VIEW : MecsAnnotation.GAME;
    }

    GameModel parse() {
        GameModel simulated = annotation == MecsAnnotation.VIEW ? simulated() : null;
        int rate = simulated != null ? simulated.ticksPerSecond() : rate();
        annotation.classes(root, "modules").stream()
                .map(Mirrors::classOf)
                .filter(Objects::nonNull)
                .forEach(listed::add);
        addModule(root);
        for (TypeMirror module : annotation.classes(root, "modules")) {
            attempt(() -> addModule(listedModule(module)));
        }
        for (TypeMirror included : annotation.classes(root, "include")) {
            attempt(() -> addType(includedType(included)));
        }
        BUILT_IN.forEach(name -> addType(declarations.element(ClassRef.API + "." + name)));
        methods.stream().flatMap(MethodModel::types).forEach(this::add);
        return new GameModel(
                ref,
                rate,
                List.copyOf(modules.values()),
                List.copyOf(methods),
                Map.copyOf(moduleRanks),
                usableTypes(simulated),
                simulated,
                valid);
    }

    private int rate() {
        int rate = MecsAnnotation.GAME.value(root, "ticksPerSecond", Integer.class);
        if (rate < 1 || rate > MAX_TICKS_PER_SECOND) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " has ticksPerSecond = " + rate + ".",
                    "Give a rate from 1 to " + MAX_TICKS_PER_SECOND + ".");
        }
        return rate;
    }

    private GameModel simulated() {
        if (MecsAnnotation.GAME.isOn(root)) {
            throw declarations.reject(
                    Code.MECS007,
                    ref.location(),
                    ref.simpleName() + " is marked both @EcsGame and @EcsView.",
                    "A server loads no view. Give the view a class of its own.");
        }
        TypeMirror named = MecsAnnotation.VIEW.value(root, "game", TypeMirror.class);
        TypeElement game = Mirrors.classOf(named);
        if (game == null || !MecsAnnotation.GAME.isOn(game) || MecsAnnotation.VIEW.isOn(game)) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " is a view of " + Mirrors.describe(named) + ", which is no @EcsGame.",
                    "Name the class that has @EcsGame.");
        }
        GameModel model = new GameParser(declarations, game).parse();
        valid &= model.valid();
        return model;
    }

    /**
     * Drops a view's types from a game, and another game's from a view, since one package may hold both. A method that
     * names such a type is reported elsewhere.
     */
    private List<TypeModel> usableTypes(@Nullable GameModel simulated) {
        if (simulated == null) {
            return types.values().stream().filter(type -> !type.isOfView()).toList();
        }
        Map<ClassRef, TypeModel> all = new LinkedHashMap<>();
        simulated.types().forEach(type -> all.put(type.type(), type));
        Predicate<TypeModel> usable = type -> all.containsKey(type.type())
                || !(type instanceof RecordModel record)
                || record.isMessage()
                || record.isOfView();
        types.values().stream()
                .filter(type -> type.types().allMatch(usable))
                .forEach(type -> all.putIfAbsent(type.type(), type));
        return List.copyOf(all.values());
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (RejectedException e) {
            valid = false;
        }
    }

    private TypeElement listedModule(TypeMirror type) {
        TypeElement module = Mirrors.classOf(type);
        if (module == null || (isDeclaration(module) && !ModuleParser.holdsMethods(module))) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " lists " + Mirrors.describe(type)
                            + " as a module, but it is not a class of game methods.",
                    "Remove it. Components, messages and queries go in include.");
        }
        return module;
    }

    private TypeElement includedType(TypeMirror type) {
        TypeElement included = Mirrors.classOf(type);
        if (included == null || !isDeclaration(included)) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " includes " + Mirrors.describe(type)
                            + ", which is no component, message or query.",
                    "Annotate it, or remove it. Classes of game methods go in modules.");
        }
        return included;
    }

    private static boolean isDeclaration(TypeElement type) {
        return !MecsAnnotation.on(type, MecsAnnotation.DECLARATIONS).isEmpty();
    }

    /** Adds a module's own methods, its nested step classes and the methods that rows give those, by name. */
    private void addModule(TypeElement module) {
        List<MethodModel> own = new ArrayList<>();
        // A step class that is listed itself takes that place in the order, not its enclosing module's.
        // A companion object has no valid game methods, but those that lack @JvmStatic must not be passed over.
        for (TypeElement nested : Mirrors.typesWithin(module)
                .filter(type -> type.equals(module)
                        || KotlinClasses.isCompanion(type)
                        || (isStepClass(type) && !listed.contains(type)))
                .toList()) {
            attempt(() -> own.addAll(methodsOf(nested)));
            rowMethodsOf(nested).ifPresent(rows -> attempt(() -> own.addAll(methodsOf(rows))));
        }
        own.sort(Comparator.comparing(MethodModel::system)
                .thenComparing(method ->
                        method.role() instanceof Role.EachTick tick ? Objects.requireNonNullElse(tick.step(), 0) : 0));
        int rank = methods.size();
        own.forEach(method -> moduleRanks.put(method.canonicalName(), rank));
        methods.addAll(own);
        if (packages.add(Mirrors.refOf(module).packageName())) {
            for (TypeElement type : declarations.typesIn(Mirrors.refOf(module).packageName()).stream()
                    .filter(GameParser::isDeclaration)
                    .toList()) {
                attempt(() -> addType(type));
            }
        }
    }

    private boolean isStepClass(TypeElement type) {
        return MecsAnnotation.SYSTEM.isOn(type)
                || rowMethodsOf(type).filter(MecsAnnotation.SYSTEM::isOn).isPresent();
    }

    private Optional<TypeElement> rowMethodsOf(TypeElement type) {
        return declarations.find(Mirrors.refOf(type).rowSystems().canonicalName());
    }

    private List<MethodModel> methodsOf(TypeElement type) {
        ClassRef name = Mirrors.refOf(type);
        if (modules.containsKey(name) || !(ModuleParser.holdsMethods(type) || type.equals(root))) {
            return List.of();
        }
        ModuleModel module = declarations.module(name.canonicalName()).orElseThrow(RejectedException::new);
        declarations.requireGenerated(name, name.bridge(), ref.location());
        modules.put(name, module);
        valid &= module.valid();
        return module.methods();
    }

    private void addType(TypeElement type) {
        if (Mirrors.isData(type)) {
            add(declarations.use(type, ref.location()));
        } else {
            declarations.useQuery(type, ref.location()).types().forEach(this::add);
        }
    }

    private void add(TypeModel type) {
        types.put(type.type().canonicalName(), type);
    }
}
