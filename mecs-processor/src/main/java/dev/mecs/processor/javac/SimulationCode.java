package dev.mecs.processor.javac;

import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.TypeModel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The roots of all that a simulation can run: its methods, and what generated code calls on its records. */
final class SimulationCode {
    private final Program program;
    private final CallGraph graph;
    private final Set<String> records = new HashSet<>();

    private SimulationCode(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    /** Takes the project's own classes unless they are a view's, and what these games take from libraries. */
    static void addTo(CallGraph graph, Program program, List<GameModel> games, List<GameModel> views) {
        Stream<ClassCode> listed = games.stream()
                .flatMap(game -> Stream.concat(
                        game.modules().stream().map(ModuleModel::type),
                        game.types().stream().map(TypeModel::type)))
                .flatMap(type -> program.find(Member.internalName(type)).stream());
        Set<String> ofViews = views.stream()
                .flatMap(view -> view.modules().stream())
                .map(module -> Member.internalName(module.type()))
                .collect(Collectors.toSet());
        Stream<ClassCode> own = program.own().stream()
                .filter(code -> !ofViews.contains(code.name())
                        && code.entries().stream()
                                .noneMatch(entry -> entry.annotations().contains("ViewSystem")));
        List<ClassCode> classes = Stream.concat(own, listed).toList();
        classes.forEach(code -> code.entries().forEach(graph::start));
        SimulationCode roots = new SimulationCode(program, graph);
        classes.stream().filter(code -> code.is(ClassCode.Trait.DATA)).forEach(roots::addRecord);
    }

    private void addRecord(ClassCode record) {
        if (!record.is(ClassCode.Trait.RECORD) || !records.add(record.name())) {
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
                field.mentions().forEach(type -> program.find(type).ifPresent(this::addRecord));
            }
        }
        program.resolve(new Member(record.name(), Member.CONSTRUCTOR, "(" + parameters + ")V"))
                .ifPresent(graph::start);
    }
}
