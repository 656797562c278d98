package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.TypeModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Divides the project's classes between the simulation and the views, and gives the entry points of each. Every module
 * belongs to exactly one of the two, whether or not a game lists it.
 */
public final class EntryPoints {
    /** The runtime's types that only a view may use. */
    public static final Set<String> VIEW_API =
            Set.of("dev/mecs/runtime/View", "dev/mecs/runtime/ViewInput", "dev/mecs/runtime/Frame");

    private final Program program;
    private final Set<String> gameClasses = new LinkedHashSet<>();
    private final Set<String> viewModules = new LinkedHashSet<>();
    private final Set<String> viewMessages = new HashSet<>();
    /** A view's components and queries, by their own names and their accessors'. */
    private final Map<String, String> viewData = new HashMap<>();

    public EntryPoints(Program program, Compilation compilation) {
        this.program = program;
        compilation.gamesAndViews().stream()
                .map(game -> Objects.requireNonNullElse(game.viewOf(), game))
                .forEach(game -> gameClasses.addAll(classesOf(game)));
        for (GameModel view : compilation.views()) {
            view.modules().forEach(module -> viewModules.add(Member.internalName(module.type())));
            view.types().forEach(type -> viewMessages.add(Member.internalName(type.type())));
        }
        Stream.concat(compilation.types().stream(), compilation.views().stream().flatMap(view -> view.types().stream()))
                .filter(TypeModel::isOfView)
                .map(TypeModel::type)
                .forEach(type -> Stream.of(type, type.reader(), type.writer())
                        .forEach(name -> viewData.put(Member.internalName(name), type.simpleName())));
        program.own().stream()
                .filter(code -> code.entries().stream().anyMatch(this::needsAView))
                .forEach(code -> viewModules.add(code.name()));
        viewModules.removeAll(gameClasses);
        viewMessages.removeAll(gameClasses);
    }

    private static List<String> classesOf(GameModel game) {
        return Stream.concat(
                        game.modules().stream().map(ModuleModel::type),
                        game.types().stream().map(TypeModel::type))
                .map(Member::internalName)
                .toList();
    }

    private boolean needsAView(ClassCode.Entry entry) {
        return entry.annotations().contains("ViewSystem")
                || entry.given().stream()
                        .anyMatch(type ->
                                VIEW_API.contains(type) || viewData(type).isPresent());
    }

    /** The name of the view component or query that a class is, or is an accessor of. */
    public Optional<String> viewData(String type) {
        return Optional.ofNullable(viewData.getOrDefault(type, viewData.get(Member.topLevel(type))))
                .or(() -> program.find(type)
                        .filter(code -> code.is(ClassCode.Trait.VIEW_SCOPE))
                        .map(code -> Member.simpleName(type)));
    }

    /** Whether it is a view's module, or a class within one. Records and enums there may be fields of shared data. */
    public boolean isViewCode(String type) {
        if (viewModules.contains(type) || viewModules.isEmpty() || gameClasses.contains(type)) {
            return viewModules.contains(type);
        }
        return !type.equals(Member.topLevel(type))
                && program.find(type)
                        .filter(code -> !code.is(ClassCode.Trait.RECORD) && !code.is(ClassCode.Trait.ENUM))
                        .isPresent()
                && isViewCode(type.substring(0, type.lastIndexOf('$')));
    }

    /** The methods of the project's own view modules, and of those that these views take from libraries. */
    public List<ClassCode.Entry> viewEntries(List<GameModel> views) {
        return withListed(program.own().stream(), views)
                .filter(code -> viewModules.contains(code.name()))
                .flatMap(code -> code.entries().stream())
                .toList();
    }

    /** The project's own classes unless they are a view's, and what these games take from libraries. */
    public List<ClassCode> simulationClasses(List<GameModel> games) {
        Stream<ClassCode> own = program.own().stream()
                .filter(code -> !viewModules.contains(code.name())
                        && !viewMessages.contains(code.name())
                        && !code.is(ClassCode.Trait.VIEW_SCOPE));
        return withListed(own, games).toList();
    }

    private Stream<ClassCode> withListed(Stream<ClassCode> own, List<GameModel> games) {
        return Stream.concat(own.map(ClassCode::name), games.stream().flatMap(game -> classesOf(game).stream()))
                .distinct()
                .flatMap(name -> program.find(name).stream());
    }

    /** Starts a walk at the methods of these classes, and at what generated code calls on their records. */
    public void start(CallGraph graph, List<ClassCode> classes) {
        classes.forEach(code -> code.entries().forEach(graph::start));
        Set<String> records = new HashSet<>();
        classes.stream().filter(code -> code.is(ClassCode.Trait.DATA)).forEach(code -> start(graph, code, records));
    }

    private void start(CallGraph graph, ClassCode record, Set<String> started) {
        if (!record.is(ClassCode.Trait.RECORD) || !started.add(record.name())) {
            return;
        }
        graph.supply(record.name());
        StringBuilder parameters = new StringBuilder();
        for (ClassCode.FieldCode field : record.fields().values()) {
            if (!field.traits().contains(ClassCode.FieldTrait.STATIC)) {
                Member id = field.id();
                parameters.append(id.descriptor());
                program.resolve(new Member(id.owner(), id.name(), "()" + id.descriptor()))
                        .ifPresent(graph::start);
                field.mentions().forEach(type -> program.find(type).ifPresent(nested -> start(graph, nested, started)));
            }
        }
        program.resolve(new Member(record.name(), Member.CONSTRUCTOR, "(" + parameters + ")V"))
                .ifPresent(graph::start);
    }
}
