package dev.mecs.processor;

import dev.mecs.diagnostics.report.DeclaredPrefab;
import dev.mecs.diagnostics.report.DeclaredType;
import dev.mecs.diagnostics.report.Game;
import dev.mecs.diagnostics.report.GameMethod;
import dev.mecs.diagnostics.report.GameView;
import dev.mecs.diagnostics.report.Layout;
import dev.mecs.diagnostics.report.PredictedMember;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.Report;
import dev.mecs.diagnostics.report.Schema;
import dev.mecs.diagnostics.report.Use;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.Signature;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.prediction.PredictedSet;
import dev.mecs.processor.prefabs.PrefabReport;
import dev.mecs.processor.validate.GameRules;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts the processor's model of a compilation into the model that the HTML, SARIF and other reports render. */
final class ReportModel {
    private final Function<ClassRef, String> labels;

    private ReportModel(Function<ClassRef, String> labels) {
        this.labels = labels;
    }

    static Report of(Compilation compilation, List<Problem> problems) {
        return new Report(
                problems,
                compilation.games().stream()
                        .map(game -> game(game, compilation))
                        .toList(),
                compilation.views().stream()
                        .map(view -> view(view, compilation))
                        .toList(),
                outsideGames(compilation));
    }

    private static Game game(GameModel game, Compilation compilation) {
        GameRules rules = new GameRules(game);
        List<MethodModel> methods = rules.graph().isRunnable() ? rules.order() : game.methods();
        Schema schema = new ReportModel(rules::name)
                .schema(game.types(), methods, PrefabReport.of(compilation, file -> file.fits(game)));
        return new Game(
                game.type().canonicalName(),
                game.type().simpleName(),
                game.ticksPerSecond(),
                game.valid(),
                schema,
                rules.graph(),
                predicted(PredictedSet.of(game), rules));
    }

    private static List<PredictedMember> predicted(PredictedSet set, GameRules rules) {
        return Stream.concat(
                        set.types().stream()
                                .map(type -> new PredictedMember(
                                        type.type().canonicalName(),
                                        rules.name(type.type()),
                                        false,
                                        null,
                                        set.linkOf(type).reason())),
                        set.methods().stream()
                                .map(method -> new PredictedMember(
                                        method.canonicalName(),
                                        rules.name(method.owner()) + "." + method.name(),
                                        true,
                                        method.isSystem() ? method.system() : null,
                                        set.linkOf(method).reason())))
                .toList();
    }

    private static GameView view(GameModel view, Compilation compilation) {
        GameModel game = Objects.requireNonNull(view.viewOf());
        Set<ClassRef> ofGame = game.types().stream().map(TypeModel::type).collect(Collectors.toSet());
        List<TypeModel> types = Stream.concat(
                        view.types().stream()
                                .filter(type -> !ofGame.contains(type.type()))
                                .flatMap(TypeModel::types),
                        view.methods().stream().flatMap(MethodModel::types))
                .toList();
        GameRules rules = new GameRules(view);
        return new GameView(
                view.type().canonicalName(),
                game.type().canonicalName(),
                view.valid(),
                new ReportModel(rules::name)
                        .schema(
                                types,
                                rules.order(),
                                PrefabReport.of(compilation, file -> file.fits(view) && !file.fits(game))));
    }

    private static Schema outsideGames(Compilation compilation) {
        Set<ClassRef> typesInGames = new HashSet<>();
        Set<ClassRef> modulesInGames = new HashSet<>();
        for (GameModel game : compilation.gamesAndViews()) {
            game.types().forEach(type -> typesInGames.add(type.type()));
            game.modules().forEach(module -> modulesInGames.add(module.type()));
        }
        List<MethodModel> methods = compilation.modules().stream()
                .filter(module -> !modulesInGames.contains(module.type()))
                .flatMap(module -> module.methods().stream())
                .sorted(Comparator.comparing(MethodModel::canonicalName))
                .toList();
        List<TypeModel> types = Stream.concat(
                        compilation.types().stream()
                                .filter(type -> !typesInGames.contains(type.type()))
                                .flatMap(TypeModel::types),
                        methods.stream().flatMap(MethodModel::types))
                .toList();
        Map<String, Long> bySimpleName = Stream.concat(
                        types.stream().map(TypeModel::type), methods.stream().map(MethodModel::owner))
                .distinct()
                .collect(Collectors.groupingBy(ClassRef::simpleName, Collectors.counting()));
        return new ReportModel(type ->
                        bySimpleName.getOrDefault(type.simpleName(), 0L) > 1 ? type.canonicalName() : type.simpleName())
                .schema(
                        types,
                        methods,
                        PrefabReport.of(
                                compilation,
                                file -> compilation.gamesAndViews().stream().noneMatch(file::fits)));
    }

    private Schema schema(List<TypeModel> types, List<MethodModel> methods, List<DeclaredPrefab> prefabs) {
        Map<String, DeclaredType> declared = new TreeMap<>();
        types.forEach(type -> declared.computeIfAbsent(type.type().canonicalName(), name -> type(type)));
        for (MethodModel method : methods) {
            Stream.concat(
                            method.signature().arguments(Argument.Shared.class).map(Argument.Shared::type),
                            method.signature().arguments(Argument.Built.class).map(Argument.Built::type))
                    .forEach(type -> declared.computeIfAbsent(
                            type.canonicalName(),
                            name -> new DeclaredType(
                                    name,
                                    labels.apply(type),
                                    DeclaredType.Kind.RESOURCE,
                                    null,
                                    false,
                                    false,
                                    0,
                                    null,
                                    null,
                                    List.of(),
                                    null)));
        }
        return new Schema(
                List.copyOf(declared.values()),
                methods.stream().map(this::method).toList(),
                prefabs);
    }

    private DeclaredType type(TypeModel type) {
        String name = type.type().canonicalName();
        String label = labels.apply(type.type());
        if (type instanceof RecordModel record) {
            DeclaredType.Kind kind = switch (record.kind()) {
                case COMPONENT -> DeclaredType.Kind.COMPONENT;
                case SINGLETON -> DeclaredType.Kind.SINGLETON;
                case MESSAGE -> record.input() ? DeclaredType.Kind.INPUT : DeclaredType.Kind.MESSAGE;
            };
            List<Layout.Field> fields = record.shape().fields().stream()
                    .map(field -> field(record, field))
                    .toList();
            DeclaredType.Scope scope = record.isMessage()
                    ? null
                    : DeclaredType.Scope.valueOf(record.scope().name());
            return new DeclaredType(
                    name,
                    label,
                    kind,
                    scope,
                    record.toggled(),
                    record.replication().alwaysInSight(),
                    record.history(),
                    type.id(),
                    new Layout(fields, record.valid()),
                    List.of(),
                    null);
        }
        Signature signature = ((QueryModel) type).signature();
        List<Use> uses = uses(signature, null).distinct().toList();
        return new DeclaredType(
                name, label, DeclaredType.Kind.QUERY, null, false, false, 0, type.id(), null, uses, orderOf(signature));
    }

    private static @Nullable String orderOf(Signature signature) {
        return signature.order() == null ? null : signature.order().label();
    }

    private static Layout.Field field(RecordModel record, Shape.Field field) {
        List<ColumnModel> columns = field.shape().columns();
        String onDestroy = record.relations().stream()
                .filter(relation -> columns.contains(relation.column()))
                .map(RecordModel.Relation::onDestroy)
                .findFirst()
                .orElse(null);
        RecordModel.Recipient recipient = record.recipient();
        return new Layout.Field(
                field.name(),
                typeName(field.shape()),
                columns.stream()
                        .map(column -> column(column, record.replication()))
                        .toList(),
                onDestroy,
                recipient != null && columns.contains(recipient.column()),
                record.marks().coordinates().stream().anyMatch(columns::contains),
                field.shape().equals(record.key()),
                columns.stream()
                        .anyMatch(column -> column.equals(record.replication().sightRadius())));
    }

    private static Layout.Column column(ColumnModel column, RecordModel.ReplicationMarks marks) {
        return new Layout.Column(
                column.path(),
                column.scalar().name().toLowerCase(Locale.ROOT),
                column.count(),
                column.offset(),
                column.size(),
                marks.precisions().stream()
                        .filter(precision -> precision.column().equals(column))
                        .map(RecordModel.Precision::step)
                        .findFirst()
                        .orElse(null),
                marks.angles().contains(column));
    }

    private static String typeName(Shape shape) {
        if (shape instanceof Shape.Primitive primitive) return primitive.keyword();
        if (shape instanceof Shape.Constant constant) return constant.type().simpleName();
        if (shape instanceof Shape.Group group) return group.type().simpleName();
        if (shape instanceof Shape.Text text) return "String(" + text.capacity() + ")";
        if (shape instanceof Shape.Array array) return typeName(array.element()) + "[" + array.capacity() + "]";
        return Argument.Service.ENTITY.type().simpleName();
    }

    private GameMethod method(MethodModel method) {
        GameMethod.Role role =
                method.role() instanceof Role.AtStartup ? GameMethod.Role.STARTUP : GameMethod.Role.INTERPRETER;
        GameMethod.Schedule schedule = null;
        Stream<Use> uses = uses(method.signature(), null);
        if (method.role() instanceof Role.EachTick tick) {
            role = GameMethod.Role.SYSTEM;
            schedule = new GameMethod.Schedule(
                    method.system(), tick.step(), method.perEntity(), tick.every(), tick.offset());
        } else if (method.role() instanceof Role.EachFrame) {
            role = GameMethod.Role.VIEW_SYSTEM;
        } else if (method.role() instanceof Role.Observes observer) {
            role = switch (observer.difference()) {
                case ADDED -> GameMethod.Role.ON_ADDED;
                case CHANGED -> GameMethod.Role.ON_CHANGED;
                case REMOVED -> GameMethod.Role.ON_REMOVED;
            };
            uses = Stream.concat(Stream.of(use(observer.component().type(), Use.Access.OBSERVE, null)), uses);
        }
        List<String> services = method.signature()
                .arguments(Argument.Service.class)
                .map(service -> service.type().simpleName())
                .toList();
        return new GameMethod(
                method.canonicalName(),
                labels.apply(method.owner()) + "." + method.name(),
                method.id(),
                role,
                schedule,
                method.conditions().stream()
                        .map(when ->
                                new GameMethod.Condition(when.singleton().type().canonicalName(), when.constants()))
                        .toList(),
                orderOf(method.signature()),
                uses.distinct().toList(),
                services);
    }

    private static Stream<Use> uses(Signature signature, @Nullable String query) {
        return Stream.concat(
                signature.arguments().flatMap(argument -> uses(argument, query)),
                Stream.of(FilterKind.values())
                        .flatMap(kind -> signature.filter(kind).stream()
                                .map(record -> use(record.type(), accessOf(kind), query))));
    }

    private static Use.Access accessOf(FilterKind filter) {
        return switch (filter) {
            case WITH -> Use.Access.WITH;
            case WITHOUT -> Use.Access.WITHOUT;
            case WITH_ANY -> Use.Access.WITH_ANY;
        };
    }

    private static Stream<Use> uses(Argument argument, @Nullable String query) {
        if (argument instanceof Argument.Access access) {
            return Stream.of(new Use(
                    access.component().type().canonicalName(),
                    access.writes() ? Use.Access.WRITE : Use.Access.READ,
                    access.previous(),
                    access.maybe(),
                    access.fromParent(),
                    access.isAsSeen(),
                    query));
        }
        if (argument instanceof Argument.Lookup lookup) {
            ClassRef type = lookup.query().type();
            return Stream.concat(
                    Stream.of(use(type, Use.Access.QUERY, null)),
                    uses(lookup.query().signature(), type.canonicalName()));
        }
        if (argument instanceof Argument.Payload payload) {
            RecordModel record = payload.record();
            return Stream.of(use(record.type(), record.isMessage() ? Use.Access.RECEIVE : Use.Access.READ, null));
        }
        if (argument instanceof Argument.Shared shared) return Stream.of(use(shared.type(), Use.Access.READ, null));
        if (argument instanceof Argument.Built built) return Stream.of(use(built.type(), Use.Access.WRITE, null));
        return Stream.empty();
    }

    private static Use use(ClassRef type, Use.Access access, @Nullable String query) {
        return new Use(type.canonicalName(), access, false, false, false, false, query);
    }
}
