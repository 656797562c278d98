package dev.mecs.processor.prediction;

import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Condition;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.RecordModel.PredictionMark;
import dev.mecs.processor.model.Signature;
import dev.mecs.processor.model.TypeModel;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The methods that a game's clients run ahead and the types that they predict, derived from its {@code @Predicted}
 * marks. Each member remembers the one that pulled it in. The search goes breadth first, so those paths are the
 * shortest.
 */
public final class PredictedSet {
    /**
     * Why something is in the set.
     *
     * @param reason a sentence without its full stop, such as "Forces.run writes Velocity"
     * @param cause the member that pulled it in, or null if it is marked
     */
    public record Link(String reason, @Nullable Link cause) {
        /** The reasons from the mark down to this member, each on an indented line. */
        public String path() {
            return (cause == null ? "" : cause.path()) + "  " + reason + ".\n";
        }
    }

    private final GameModel game;
    private final Map<MethodModel, Link> methods = new LinkedHashMap<>();
    private final Map<RecordModel, Link> types = new LinkedHashMap<>();
    private final Queue<Runnable> open = new ArrayDeque<>();

    private PredictedSet(GameModel game) {
        this.game = game;
    }

    /** A view's set is empty. */
    public static PredictedSet of(GameModel game) {
        PredictedSet set = new PredictedSet(game);
        if (game.viewOf() == null) set.derive();
        return set;
    }

    private void derive() {
        for (TypeModel type : game.types()) {
            if (type instanceof RecordModel record && record.prediction() != PredictionMark.NONE) {
                add(record, new Link(record.name() + " is @Predicted", null));
            }
        }
        for (MethodModel method : game.methods()) {
            if (method.prediction() == PredictionMark.PREDICTED) {
                add(method, new Link(method.shortName() + " is @Predicted", null));
            }
        }
        while (!open.isEmpty()) open.remove().run();
    }

    private void add(RecordModel type, Link link) {
        if (types.keySet().stream().noneMatch(type::sameType)) {
            types.put(type, link);
            // Its reader is refused, and its writers would only repeat that error.
            if (type.scope() != RecordModel.Scope.SERVER) open.add(() -> addWriters(type, link));
        }
    }

    private void add(MethodModel method, Link link) {
        if (method.prediction() != PredictionMark.SERVER_ONLY && methods.putIfAbsent(method, link) == null) {
            open.add(() -> addUses(method, link));
        }
    }

    private void addWriters(RecordModel type, Link cause) {
        for (MethodModel method : game.methods()) {
            boolean writes = method.signature()
                    .allAccesses()
                    .anyMatch(access -> access.writes() && access.component().sameType(type));
            if (writes && (method.isSystem() || interpretsInput(method))) {
                add(method, new Link(method.shortName() + " writes " + type.name(), cause));
            }
        }
    }

    /** Whether it is the interpreter of a message that players may send. */
    public static boolean interpretsInput(MethodModel method) {
        return method.signature()
                .arguments(Argument.Payload.class)
                .anyMatch(payload -> payload.record().input());
    }

    private void addUses(MethodModel method, Link cause) {
        Signature signature = method.signature();
        Stream.concat(
                        signature.arguments(Argument.Access.class),
                        signature.allAccesses().filter(Argument.Access::writes))
                .forEach(access -> add(
                        access.component(),
                        new Link(
                                method.shortName()
                                        + (access.writes() ? " writes " : " reads ")
                                        + access.component().name(),
                                cause)));
        for (Condition condition : method.conditions()) {
            add(
                    condition.singleton(),
                    new Link(
                            method.shortName() + " has a @When on "
                                    + condition.singleton().name(),
                            cause));
        }
        signature
                .arguments(Argument.Shared.class)
                .forEach(shared -> builderOf(shared.type())
                        .ifPresent(builder -> add(
                                builder,
                                new Link(
                                        builder.shortName() + " builds "
                                                + shared.type().simpleName() + ", which " + method.shortName()
                                                + " reads",
                                        cause))));
    }

    /** The system that builds a resource, unless the resource is fixed. */
    public Optional<MethodModel> builderOf(ClassRef resource) {
        return game.methods().stream()
                .filter(method -> method.signature()
                        .arguments(Argument.Built.class)
                        .anyMatch(built -> built.type().equals(resource)))
                .findFirst();
    }

    public boolean contains(MethodModel method) {
        return methods.containsKey(method);
    }

    public List<MethodModel> methods() {
        return List.copyOf(methods.keySet());
    }

    /** The components and the messages. */
    public List<RecordModel> types() {
        return List.copyOf(types.keySet());
    }

    public Link linkOf(MethodModel method) {
        return Objects.requireNonNull(methods.get(method));
    }

    public Link linkOf(RecordModel type) {
        return Objects.requireNonNull(types.get(type));
    }
}
