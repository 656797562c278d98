package dev.mecs.runtime.schema;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.service.Engines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The components and messages of a game, as its code or one of its files describes them. It is immutable. */
public final class Schema {
    /** The most ticks of history that a component keeps. */
    public static final int MAX_HISTORY = 256;

    private final String game;
    private final List<TypeSchema> types;
    private final Map<String, String> writers;
    private final SortedSet<String> toggled;
    private final SortedMap<String, Integer> history;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, List<TypeSchema>> bySimpleName = new HashMap<>();

    /** Describes a game in which no component is toggled or has a history. */
    public Schema(String game, List<TypeSchema> types, Map<String, String> writers) {
        this(game, types, writers, Set.of(), Map.of());
    }

    /**
     * Describes a game.
     *
     * @param writers see {@link #writers}
     * @param toggled see {@link #toggled}
     * @param history see {@link #history}
     * @throws IllegalArgumentException if two types have one name or one id, if one that is toggled or has a history is
     *     no entity's component, or if a history's length is out of range
     */
    public Schema(
            String game,
            List<TypeSchema> types,
            Map<String, String> writers,
            Set<String> toggled,
            Map<String, Integer> history) {
        this.game = game;
        this.types = List.copyOf(types);
        this.writers = Collections.unmodifiableMap(new LinkedHashMap<>(writers));
        Coercion.checkDistinct(types.stream().map(TypeSchema::name).toList(), "type");
        Coercion.checkDistinct(types.stream().map(TypeSchema::id).toList(), "id");
        for (TypeSchema type : this.types) {
            positions.put(type.name(), positions.size());
            bySimpleName
                    .computeIfAbsent(type.simpleName(), name -> new ArrayList<>())
                    .add(type);
        }
        this.toggled = Collections.unmodifiableSortedSet(new TreeSet<>(toggled));
        this.toggled.forEach(name -> requireComponent(name, "is toggled"));
        this.history = Collections.unmodifiableSortedMap(new TreeMap<>(history));
        this.history.forEach((name, ticks) -> {
            requireComponent(name, "has a history");
            if (ticks < 1 || ticks > MAX_HISTORY) {
                throw new IllegalArgumentException(
                        name + " has a history of " + ticks + " ticks. Give 1 to " + MAX_HISTORY + ".");
            }
        });
    }

    private void requireComponent(String name, String trait) {
        Integer position = positions.get(name);
        if (position == null || types.get(position).kind() != TypeSchema.Kind.COMPONENT) {
            throw new IllegalArgumentException(name + " " + trait + ", but is no component of entities.");
        }
    }

    /** The schema of a compiled game. */
    public static Schema of(GameRegistry game) {
        return Engines.schemas(Mirror.Engine.class).schema(game);
    }

    /** The schema that a snapshot was saved with. */
    public static Schema of(Snapshot snapshot) {
        return Engines.schemas(Mirror.Engine.class).schema(snapshot);
    }

    /** The canonical name of the {@code @EcsGame} class. */
    public String game() {
        return game;
    }

    /** The components, singletons and messages. */
    public List<TypeSchema> types() {
        return types;
    }

    /** For the canonical name of each component that a system writes, that system, in the order in which they run. */
    public Map<String, String> writers() {
        return writers;
    }

    /** The canonical names of the components that are {@code toggled}, and so are no part of any table, sorted. */
    public Set<String> toggled() {
        return toggled;
    }

    /** For the canonical name of each component that has a {@code history}, its ticks, sorted by name. */
    public Map<String, Integer> history() {
        return history;
    }

    /**
     * The type with this canonical name, or with this simple name if no other has it.
     *
     * @throws IllegalArgumentException if there is none, with a message that lists the names
     */
    public TypeSchema type(String name) {
        Integer position = positions.get(name);
        if (position != null) {
            return types.get(position);
        }
        List<TypeSchema> namesakes = bySimpleName.getOrDefault(name, List.of());
        if (namesakes.size() == 1) {
            return namesakes.get(0);
        }
        throw new IllegalArgumentException(
                namesakes.isEmpty()
                        ? game + " has no type " + Coercion.describe(name) + ". Its types are "
                                + types.stream().map(this::shortName).toList() + "."
                        : name + " is ambiguous. Name one of " + namesakes + ".");
    }

    /** The type's simple name, unless another type has it too. {@link #type} takes it. */
    public String shortName(TypeSchema type) {
        return bySimpleName.getOrDefault(type.simpleName(), List.of()).size() == 1 ? type.simpleName() : type.name();
    }

    /**
     * The type's place in {@link #types}.
     *
     * @throws IllegalArgumentException if it is of another schema
     */
    public int indexOf(TypeSchema type) {
        Integer position = positions.get(type.name());
        if (position == null || !types.get(position).equals(type)) {
            throw new IllegalArgumentException(
                    type + " is not a type of this version of " + game + ". Take it from the same schema.");
        }
        return position;
    }
}
