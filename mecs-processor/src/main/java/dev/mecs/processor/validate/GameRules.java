package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.rules.NoCycleRule;
import dev.mecs.diagnostics.rules.SingleWriterRule;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import dev.mecs.processor.model.TypeModel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Checks the rules that need a whole game, such as one writer for each component, and derives the order of its systems.
 */
public final class GameRules {
    private final GameModel game;
    private final Map<String, List<MethodModel>> systems = new LinkedHashMap<>();
    private final Map<String, Set<ClassRef>> bySimpleName = new HashMap<>();
    private final SystemGraph graph;

    public GameRules(GameModel game) {
        this.game = game;
        game.methods().stream()
                .filter(method -> method.role() instanceof Role.EachTick && game.viewOf() == null)
                .forEach(method -> systems.computeIfAbsent(method.system(), key -> new ArrayList<>())
                        .add(method));
        Stream.concat(
                        game.types().stream().map(TypeModel::type),
                        game.modules().stream().map(ModuleModel::type))
                .forEach(type -> bySimpleName
                        .computeIfAbsent(type.simpleName(), key -> new HashSet<>())
                        .add(type));
        graph = new SystemGraph(systems.values().stream().map(this::node).toList());
    }

    public SystemGraph graph() {
        return graph;
    }

    public List<Diagnostic> errors() {
        List<Diagnostic> errors = new ArrayList<>(IsolationRules.check(game));
        errors.addAll(SingleWriterRule.check(graph, this::isSingleton));
        errors.addAll(NoCycleRule.check(graph));
        checkDerivedResources(errors);
        SearchRules.check(game).ifPresent(errors::add);
        ReplicationRules.check(game).ifPresent(errors::add);
        errors.addAll(PredictionRules.check(game));
        checkIdentities(errors);
        return errors;
    }

    /** Every method, with the systems last and in the order in which they run. */
    public List<MethodModel> order() {
        if (game.viewOf() != null) {
            return game.methods().stream()
                    .sorted(Comparator.comparingLong(
                            method -> method.role() instanceof Role.EachFrame frame ? frame.order() : Long.MIN_VALUE))
                    .toList();
        }
        return Stream.concat(
                        game.methods().stream().filter(method -> !method.isSystem()),
                        graph.order().stream().flatMap(node -> systems.getOrDefault(node.id(), List.of()).stream()))
                .toList();
    }

    /** Whether two systems can run in the same tick or frame, in an order that renaming them could reverse. */
    public boolean onlyNamesOrder(MethodModel one, MethodModel other) {
        if (one.system().equals(other.system()) || one.neverRunsWith(other)) {
            return false;
        }
        if (one.role() instanceof Role.EachTick first && other.role() instanceof Role.EachTick second) {
            int shared = BigInteger.valueOf(first.every())
                    .gcd(BigInteger.valueOf(second.every()))
                    .intValue();
            return (first.offset() - second.offset()) % shared == 0
                    && graph.mayRunEitherWay(
                            node(stepsOf(one.system())),
                            node(stepsOf(other.system())),
                            node -> rankOf(stepsOf(node.id()).get(0)));
        }
        return one.role().equals(other.role()) && rankOf(one) == rankOf(other);
    }

    private List<MethodModel> stepsOf(String system) {
        return Objects.requireNonNull(systems.get(system));
    }

    private int rankOf(MethodModel method) {
        return Objects.requireNonNull(game.moduleRanks().get(method.canonicalName()));
    }

    private SystemNode node(List<MethodModel> steps) {
        List<DataType> reads = new ArrayList<>();
        List<DataType> writes = new ArrayList<>();
        for (MethodModel step : steps) {
            step.signature()
                    .allAccesses()
                    .filter(access -> !access.previous())
                    .forEach(access -> (access.writes() ? writes : reads)
                            .add(data(access.component().type(), false)));
            step.signature().arguments(Argument.Shared.class).forEach(shared -> reads.add(data(shared.type(), true)));
            step.signature().arguments(Argument.Built.class).forEach(built -> writes.add(data(built.type(), true)));
        }
        MethodModel first = steps.get(0);
        String name = name(first.owner()) + (first.isStep() ? "" : "." + first.name());
        return new SystemNode(
                first.system(),
                name,
                first.isStep() ? Location.ofType(first.location().type()) : first.location(),
                reads,
                writes);
    }

    private boolean isSingleton(DataType data) {
        return game.records()
                .anyMatch(record ->
                        record.isSingleton() && record.type().canonicalName().equals(data.id()));
    }

    private DataType data(ClassRef type, boolean resource) {
        return new DataType(type.canonicalName(), name(type), resource);
    }

    /** The name of a type in diagnostics: its simple name, unless the game has another type of that name. */
    public String name(ClassRef type) {
        return bySimpleName.getOrDefault(type.simpleName(), Set.of()).size() > 1
                ? type.canonicalName()
                : type.simpleName();
    }

    /** A builder runs once more for a reader that is no system, so it must have no other effect. */
    private void checkDerivedResources(List<Diagnostic> errors) {
        for (MethodModel method : game.methods()) {
            for (Signature.Parameter parameter : method.isSystem()
                    ? List.<Signature.Parameter>of()
                    : method.signature().parameters()) {
                if (parameter.argument() instanceof Argument.Shared shared) {
                    buildersBehind(shared.type(), new HashSet<>())
                            .flatMap(builder -> builder.signature()
                                    .allAccesses()
                                    .filter(Argument.Access::writes)
                                    .map(write -> new Diagnostic(
                                            Code.MECS006,
                                            List.of(parameter.location(), builder.location()),
                                            method.shortName() + " reads "
                                                    + shared.type().simpleName() + ", for which " + builder.shortName()
                                                    + " must run before the systems, but that also writes "
                                                    + write.component().name() + ".",
                                            "Write " + write.component().name()
                                                    + " in a system of its own, which may read the resource.")))
                            .findFirst()
                            .ifPresent(errors::add);
                }
            }
        }
    }

    /** The system that builds a resource, and those that build what it reads. */
    private Stream<MethodModel> buildersBehind(ClassRef resource, Set<ClassRef> seen) {
        if (!seen.add(resource)) {
            return Stream.empty();
        }
        return game.methods().stream()
                .filter(method -> method.signature()
                        .arguments(Argument.Built.class)
                        .anyMatch(built -> built.type().equals(resource)))
                .flatMap(builder -> Stream.concat(
                        Stream.of(builder),
                        builder.signature()
                                .arguments(Argument.Shared.class)
                                .flatMap(input -> buildersBehind(input.type(), seen))));
    }

    private record Identity(String name, Location location) {}

    private void checkIdentities(List<Diagnostic> errors) {
        Map<UUID, Identity> ids = new HashMap<>();
        Map<ClassRef, ClassRef> factories = new HashMap<>();
        for (TypeModel type : game.types()) {
            checkId(
                    ids,
                    type.id(),
                    new Identity(type.type().canonicalName(), type.type().location()),
                    errors);
            // A clash within one compilation is found when the files are written, but these types may come from
            // several.
            ClassRef duplicate = factories.put(type.factory(), type.type());
            if (duplicate != null) {
                errors.add(NameClashes.between(duplicate, type.type(), type.factory()));
            }
        }
        for (MethodModel method : game.methods()) {
            checkId(ids, method.id(), new Identity(method.canonicalName(), method.location()), errors);
        }
    }

    private static void checkId(Map<UUID, Identity> ids, UUID id, Identity owner, List<Diagnostic> errors) {
        Identity duplicate = ids.putIfAbsent(id, owner);
        if (duplicate != null) {
            errors.add(new Diagnostic(
                    Code.MECS009,
                    List.of(owner.location(), duplicate.location()),
                    duplicate.name() + " and " + owner.name() + " have the same id, " + id + ".",
                    "Give one of them another UUID, or leave its id out to derive it from the name."));
        }
    }
}
