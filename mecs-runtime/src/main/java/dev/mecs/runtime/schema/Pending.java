package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something in a snapshot that a later tick will handle.
 *
 * @param player the sender of an input, or the receiver of a sent message; otherwise, and for the host or everyone, 0
 * @param delay for a loopback, how many ticks after the snapshot it is due; otherwise 1
 * @param entity whom it concerns, or {@link Entity#NONE}. A sent message that names one goes to whoever has it
 * @param values one value, except for a spawn, which has any number, and a destroy, which has none
 * @param children for a prefab's spawn, the spawns of its children, which get their {@code ChildOf} when they are made
 * @param ticks for how long a {@link Kind#SET_FOR} sets its component; otherwise 0
 * @param seen for an input, what its sender showed, or null for the tick before the one that handles it
 */
public record Pending(
        Kind kind,
        int player,
        int delay,
        Entity entity,
        List<Value> values,
        List<Pending> children,
        int ticks,
        @Nullable Moment seen) {
    private static final String CHILD_OF = "dev.mecs.runtime.ChildOf";

    /** What is pending. */
    public enum Kind {
        /** A message that the simulation queued for itself. */
        LOOPBACK,
        /** A command to make an entity. */
        SPAWN,
        /** A command to add or replace a component. */
        SET,
        /** A command to remove a component. Only its value's type matters. */
        REMOVE,
        /** A command to destroy an entity. */
        DESTROY,
        /** A message from outside. */
        INPUT,
        /** A message that will leave with the next tick. */
        SENT,
        /** A component that observers have not seen yet. Only its value's type matters. */
        ADDED,
        /** A component that has changed, with the value that observers last saw. */
        CHANGED,
        /** A component that observers have seen and is gone, with its last value. */
        REMOVED,
        /** A command to add or replace a component for a number of ticks. */
        SET_FOR
    }

    /**
     * Checks that the parts suit the kind.
     *
     * @throws IllegalArgumentException if they do not
     */
    public Pending {
        values = List.copyOf(values);
        boolean addressed = kind == Kind.INPUT || kind == Kind.SENT;
        boolean message = addressed || kind == Kind.LOOPBACK;
        require(player >= 0 && player <= (addressed ? Long.SIZE : 0), kind, "cannot have player " + player);
        require(kind == Kind.LOOPBACK ? delay >= 1 : delay == 1, kind, "cannot have a delay of " + delay);
        require(kind == Kind.SET_FOR ? ticks >= 0 : ticks == 0, kind, "cannot last for " + ticks + " ticks");
        require(seen == null || kind == Kind.INPUT, kind, "has no sender that could have seen anything");
        require(entity.isNone() || mayNameEntity(kind, player), kind, "names no entity");
        require(
                kind == Kind.SPAWN || values.size() == (kind == Kind.DESTROY ? 0 : 1),
                kind,
                "cannot have " + values.size() + " values");
        checkTypes(kind, message, entity, values);
        children = List.copyOf(children);
        checkChildren(kind, children);
    }

    /** One with no children, no timer, and nothing that its sender saw. */
    public Pending(Kind kind, int player, int delay, Entity entity, List<Value> values) {
        this(kind, player, delay, entity, values, List.of(), 0, null);
    }

    private static boolean mayNameEntity(Kind kind, int player) {
        return kind == Kind.SENT ? player == 0 : kind != Kind.INPUT && kind != Kind.LOOPBACK && kind != Kind.SPAWN;
    }

    private static void checkChildren(Kind kind, List<Pending> children) {
        for (Pending child : children) {
            require(kind == Kind.SPAWN, kind, "cannot have children");
            require(child.kind == Kind.SPAWN, kind, "can have only spawns as children");
            require(child.depth() < Prefab.MAX_DEPTH, kind, "has at most " + Prefab.MAX_DEPTH + " levels");
            for (Value value : child.values) {
                require(!value.type().name().equals(CHILD_OF), kind, "cannot have a child with a ChildOf of its own");
            }
        }
    }

    private int depth() {
        return 1 + children.stream().mapToInt(Pending::depth).max().orElse(0);
    }

    private static void checkTypes(Kind kind, boolean message, Entity entity, List<Value> values) {
        Coercion.checkDistinct(values.stream().map(value -> value.type().name()).toList(), "component");
        for (Value value : values) {
            boolean suits = switch (value.type().kind()) {
                case MESSAGE -> message;
                case COMPONENT -> !message;
                case SINGLETON -> entity.isNone() && (kind == Kind.SET || kind == Kind.CHANGED);
            };
            require(suits, kind, "cannot hold " + value.type());
        }
    }

    private static void require(boolean holds, Kind kind, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(
                    "A pending " + kind.name().toLowerCase(Locale.ROOT) + " " + otherwise + ".");
        }
    }
}
