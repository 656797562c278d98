package dev.mecs.runtime.internal.codec;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.internal.memory.WeakCache;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each component and message of a game the number by which frames and tables refer to it. It also explains the
 * mistake when a user names the wrong kind of type.
 */
public final class TypeRegistry {
    private static final WeakCache<GameDescriptor, TypeRegistry> SHARED = new WeakCache<>();

    private final GameDescriptor game;
    private final boolean view;
    private final boolean prediction;
    private final RecordFactory<?>[] factories;
    private final Column[][] columns;
    private final IdentityHashMap<Class<?>, Entry> entries = new IdentityHashMap<>();

    private @Nullable SchemaCodec schemaCodec;

    private enum Kind {
        COMPONENT("a component of entities", "Use it with spawn, set, get and remove."),
        SINGLETON("a singleton", "Use it with setSingleton and singleton, or take its reader or writer."),
        MESSAGE("a message", "Use it with submit, loopback and send.");

        private final String description;
        private final String use;

        Kind(String description, String use) {
            this.description = description;
            this.use = use;
        }
    }

    private record Entry(int index, Kind kind) {}

    /** The type registry that all simulations of a game share. */
    public static TypeRegistry of(GameDescriptor game) {
        TypeRegistry known = SHARED.get(game);
        return known != null ? known : SHARED.putIfAbsent(game, new TypeRegistry(game, false, false));
    }

    /** The type registry of a view, whose own code may change only view components. */
    public static TypeRegistry ofView(GameDescriptor contents) {
        return new TypeRegistry(contents, true, false);
    }

    /**
     * The type registry of a client's predicted world, which runs by a simulation's rules on copies of some of its
     * entities.
     */
    public static TypeRegistry ofPrediction(GameDescriptor game) {
        return new TypeRegistry(game, false, true);
    }

    private TypeRegistry(GameDescriptor game, boolean view, boolean prediction) {
        this.view = view;
        this.prediction = prediction;
        this.game = game;
        this.factories = game.records().toArray(new RecordFactory<?>[0]);
        columns = new Column[factories.length][];
        for (RecordFactory<?> factory : factories) {
            columns[entries.size()] = factory.columns().toArray(new Column[0]);
            Kind kind = Kind.MESSAGE;
            if (factory instanceof ComponentFactory<?> component) {
                kind = component.singleton() ? Kind.SINGLETON : Kind.COMPONENT;
            }
            entries.put(factory.type(), new Entry(entries.size(), kind));
        }
    }

    public boolean isView() {
        return view;
    }

    public boolean isPrediction() {
        return prediction;
    }

    /** Whether its store holds a simulation's entities under their handles, beside entities of its own. */
    public boolean mirrors() {
        return view || prediction;
    }

    /**
     * Whether a mirrored entity gets the type from the simulation, so that its links may name entities that are not
     * here.
     */
    public boolean isMirrored(int type) {
        return prediction || isReplicated(type);
    }

    /** Whether this is a view, and the type is a component that only the simulation changes. */
    public boolean isReplicated(int type) {
        return view && factories[type] instanceof ComponentFactory<?> component && component.scope() != Scope.VIEW;
    }

    /** How many ticks of a type's past are kept. */
    public int historyOf(int type) {
        return factories[type] instanceof ComponentFactory<?> component ? component.history() : 0;
    }

    /** Whether that is more than 0 for any type. */
    public boolean hasHistory() {
        for (int type = 0; type < factories.length; type++) {
            if (historyOf(type) > 0) return true;
        }
        return false;
    }

    public GameDescriptor game() {
        return game;
    }

    /** The same types by schema. It is made on first use. */
    public synchronized SchemaCodec schemaCodec() {
        if (schemaCodec == null) {
            schemaCodec = SchemaCodec.of(game);
        }
        return schemaCodec;
    }

    public int size() {
        return factories.length;
    }

    public RecordFactory<?> factory(int type) {
        return factories[type];
    }

    /** A type's columns. Callers do not change the array. */
    public Column[] columns(int type) {
        return columns[type];
    }

    /** By type. Callers do not change the array. */
    RecordFactory<?>[] factories() {
        return factories;
    }

    public int indexOf(RecordFactory<?> factory) {
        return indexOf(factory.type());
    }

    public int indexOf(Class<?> type) {
        return entry(type).index();
    }

    public int component(Class<?> type) {
        return indexOf(type, Kind.COMPONENT);
    }

    public int singleton(Class<?> type) {
        return indexOf(type, Kind.SINGLETON);
    }

    public int message(Class<?> type) {
        return indexOf(type, Kind.MESSAGE);
    }

    /** Whether a number, which may be out of range, is a message's. */
    boolean isMessage(int type) {
        return is(type, Kind.MESSAGE);
    }

    /** Whether such a number is that of a component which {@link #writable} accepts. */
    boolean isWritableComponent(int type) {
        return is(type, Kind.COMPONENT) && !isReplicated(type);
    }

    private boolean is(int type, Kind kind) {
        return type >= 0
                && type < factories.length
                && entry(factories[type].type()).kind() == kind;
    }

    /** Gives a component's number back, unless this is a view that may not change it. */
    int writable(int type) {
        if (isReplicated(type)) {
            throw new IllegalArgumentException(factory(type).name()
                    + " is the simulation's, so a view cannot change it. Use a component with"
                    + " scope = VIEW, or send an input message.");
        }
        return type;
    }

    /** Refuses a frame's record if its own constructor does. */
    public void checkConstructible(FrameRef frame) {
        construct(factory(frame.type()), frame);
    }

    /** A frame's record. Whatever its constructor throws becomes an {@link IllegalArgumentException}. */
    public static Object construct(RecordFactory<?> factory, FrameRef frame) {
        try {
            return frame.read(factory);
        } catch (RuntimeException | AssertionError refusal) {
            throw new IllegalArgumentException(
                    factory.name() + " refuses that: " + Objects.requireNonNullElse(refusal.getMessage(), refusal),
                    refusal);
        }
    }

    /** The class of a component or message that a user gave. */
    public static Class<?> classOf(@Nullable Object value) {
        if (value == null) {
            throw new IllegalArgumentException(
                    "A component or message is null. Give a record, as in new Position(0, 0).");
        }
        if (value instanceof Class<?> type) {
            throw notARecord(type);
        }
        return value.getClass();
    }

    private static IllegalArgumentException notARecord(Class<?> type) {
        return new IllegalArgumentException(type.getSimpleName() + ".class is a class. Give a record, as in new "
                + type.getSimpleName() + "(...).");
    }

    private int indexOf(Class<?> type, Kind wanted) {
        Entry entry = entry(type);
        if (entry.kind() != wanted) {
            throw new IllegalArgumentException(type.getSimpleName() + " is " + entry.kind().description + ", not "
                    + wanted.description + ". " + entry.kind().use);
        }
        return entry.index();
    }

    private Entry entry(@Nullable Class<?> type) {
        Entry entry = entries.get(type);
        if (entry == null) {
            if (type != null && Prefab.class.isAssignableFrom(type)) {
                throw new IllegalArgumentException(
                        "A prefab is no component or message. Give it to spawn, as the first argument.");
            }
            throw type == null
                    ? new IllegalArgumentException("The type is null. Give a class, as in Position.class.")
                    : game.outside(type);
        }
        return entry;
    }
}
