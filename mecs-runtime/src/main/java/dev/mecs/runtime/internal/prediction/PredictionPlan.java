package dev.mecs.runtime.internal.prediction;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.QueryFactory;
import dev.mecs.runtime.spi.RecipientField;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A game's predicted set, by the numbers of its types. Those are the same in the simulation, in a view and in a
 * predicted world, since the last two only append types.
 */
final class PredictionPlan {
    private static final Column[] NO_COLUMNS = {};

    final GameDescriptor game;
    final TypeRegistry registry;
    final List<MethodDescriptor> methods = new ArrayList<>();
    final Set<QueryFactory<?>> queries = new LinkedHashSet<>();

    /** The predicted components and sent messages. */
    final BitSet predicted = new BitSet();

    /** The components whose presence decides where a predicted method runs. */
    final BitSet filtered = new BitSet();

    /** The messages that a predicted interpreter takes. */
    final BitSet interpreted = new BitSet();

    /** By their number among the predicted methods: a hash of each one's id. */
    final long[] methodKeys;

    final int[] everyone;
    final int[] singletons;

    /** The components that predicted methods use and that views get rounded. */
    final int[] rounded;

    final int owner;
    final int visibleTo;
    final boolean drawsNumbers;

    /** A hash that differs if the methods or the types do. */
    final long fingerprint;

    private final Column[][] entityColumns;
    private final Column[][] roundedColumns;

    PredictionPlan(GameDescriptor game) {
        this.game = game;
        registry = TypeRegistry.of(game);
        owner = registry.component(Owner.class);
        visibleTo = registry.component(VisibleTo.class);
        game.prediction().types().forEach(type -> predicted.set(registry.indexOf(type)));
        everyone = game.prediction().everyone().stream()
                .mapToInt(registry::indexOf)
                .toArray();
        BitSet used = (BitSet) predicted.clone();
        for (MethodDescriptor method : game.methods()) {
            if (game.prediction().methods().contains(method.name())) add(method, used);
        }
        methodKeys = new long[methods.size()];
        for (MethodDescriptor method : methods) {
            methodKeys[game.prediction().methods().indexOf(method.name())] = Hashing.of(method.id());
        }
        entityColumns = game.records().stream().map(EntityColumns::of).toArray(Column[][]::new);
        roundedColumns =
                game.records().stream().map(PredictionPlan::findRoundedColumns).toArray(Column[][]::new);
        rounded = used.stream().filter(type -> roundedColumns[type].length > 0).toArray();
        singletons = IntStream.range(0, registry.size())
                .filter(type -> registry.factory(type) instanceof ComponentFactory<?> component
                        && component.singleton()
                        && isSent(type, false))
                .toArray();
        drawsNumbers =
                methods.stream().anyMatch(method -> method.parameters().contains(Parameter.Service.PREDICTABLE_RNG));
        fingerprint = Stream.of(
                        methods.stream().map(MethodDescriptor::id),
                        game.prediction().types().stream().map(RecordFactory::id))
                .flatMap(ids -> ids)
                .mapToLong(Hashing::of)
                .reduce(0, Hashing::combine);
    }

    private void add(MethodDescriptor method, BitSet used) {
        methods.add(method);
        if (method.trigger() instanceof Trigger.OnMessage trigger) interpreted.set(registry.indexOf(trigger.message()));
        Stream.of(
                        method.filter().with(),
                        method.filter().without(),
                        method.filter().withAny())
                .flatMap(List::stream)
                .forEach(type -> filtered.set(registry.indexOf(type)));
        for (Parameter parameter : method.parameters()) {
            if (parameter instanceof Parameter.Lookup lookup) queries.add(lookup.query());
            for (Parameter part : parameter.parts()) {
                if (part instanceof Parameter.Access access) used.set(registry.indexOf(access.component()));
            }
        }
    }

    private static Column[] findRoundedColumns(RecordFactory<?> record) {
        return record instanceof ComponentFactory<?> component
                ? record.columns().stream()
                        .filter(component.precisions()::containsKey)
                        .toArray(Column[]::new)
                : NO_COLUMNS;
    }

    /** The names of the predicted methods and types. */
    List<String> names() {
        return Stream.concat(
                        methods.stream().map(MethodDescriptor::name),
                        game.prediction().types().stream().map(RecordFactory::name))
                .toList();
    }

    boolean readsAsSeen() {
        return queries.stream()
                .flatMap(query -> query.terms().stream())
                .anyMatch(term -> term instanceof Parameter.Access access && access.isAsSeen());
    }

    /**
     * How much later than predicted the server may do something, and still have done the same: a quarter of a second.
     */
    int graceTicks() {
        return Math.max(2, game.ticksPerSecond() / 4);
    }

    int typeCount() {
        return registry.size();
    }

    /** Whether a player is sent a component of the game, on an entity that it owns or on one that it does not. */
    boolean isSent(int type, boolean owns) {
        return type < registry.size()
                && registry.factory(type) instanceof ComponentFactory<?> component
                && (component.scope() == Scope.SHARED || (owns && component.scope() == Scope.OWNER));
    }

    /** Callers do not change the array. */
    Column[] roundedColumns(int type) {
        return roundedColumns[type];
    }

    /** Replaces each {@code Entity} in a frame's record, but for {@code Entity.NONE}. */
    void replaceEntities(FrameRef record, LongUnaryOperator replacement) {
        for (Column column : entityColumns[record.type()]) {
            for (int element = 0; element < column.count(); element++) {
                long entity = record.get(column, element);
                if (entity != 0) record.put(column, element, replacement.applyAsLong(entity));
            }
        }
    }

    /** The recipient of a message, or 0. */
    long recipientOf(FrameRef message) {
        RecipientField field = ((MessageFactory<?>) registry.factory(message.type())).recipient();
        return field == null ? 0 : message.get(field.column(), 0);
    }

    /** Whether the value of a {@code VisibleTo} lets a player see its entity. */
    static boolean allows(long players, int player) {
        return (players >>> (player - 1) & 1) != 0;
    }
}
