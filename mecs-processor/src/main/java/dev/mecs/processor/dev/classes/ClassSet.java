package dev.mecs.processor.dev.classes;

import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.dev.classes.ClassSummary.Body;
import dev.mecs.processor.dev.classes.ClassSummary.MemberRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** All classes of one compilation of a game. It is immutable. */
public final class ClassSet {
    public static final ClassSet EMPTY = new ClassSet(Map.of());

    private final Map<String, ClassSummary> classes;
    private final Set<MemberRef> usedByOthers = new HashSet<>();

    private ClassSet(Map<String, ClassSummary> classes) {
        this.classes = classes;
        classes.values().forEach(type -> usedByOthers.addAll(type.usedInOthers));
    }

    /** These classes with some changed, by name. An empty file removes its class. */
    public ClassSet with(Map<String, byte[]> changes) {
        Map<String, ClassSummary> next = new TreeMap<>(classes);
        changes.forEach((name, bytes) -> {
            if (bytes.length == 0) next.remove(name);
            else next.put(name, new ClassSummary(bytes));
        });
        return new ClassSet(next);
    }

    /** The changes that turn an earlier set into this one. */
    public Map<String, byte[]> changesSince(ClassSet earlier) {
        Map<String, byte[]> changes = new TreeMap<>();
        earlier.classes.keySet().forEach(name -> changes.put(name, new byte[0]));
        classes.forEach((name, type) -> {
            if (earlier.has(name, type.bytes)) changes.remove(name);
            else changes.put(name, type.bytes);
        });
        return changes;
    }

    public Collection<ClassSummary> all() {
        return classes.values();
    }

    @Nullable
    ClassSummary find(String name) {
        return classes.get(name);
    }

    public boolean has(String name) {
        return classes.containsKey(name);
    }

    /** Whether it has that class, with just these bytes. */
    public boolean has(String name, byte[] bytes) {
        ClassSummary type = classes.get(name);
        return type != null && Arrays.equals(type.bytes, bytes);
    }

    /** The class file to load. */
    public byte[] opened(String name) {
        return Objects.requireNonNull(classes.get(name)).opened(usedByOthers);
    }

    boolean isUsedByOthers(MemberRef member) {
        return usedByOthers.contains(member);
    }

    /** The generated registries of games and views. */
    public List<String> registries() {
        return all().stream()
                .filter(type -> type.isRegistry)
                .map(ClassSummary::name)
                .toList();
    }

    /**
     * These classes, and all that refer to them, directly or not. {@code spreads} says whether a class's users count.
     */
    public Set<String> withDependents(Collection<String> names, Predicate<String> spreads) {
        Map<String, List<String>> users = new HashMap<>();
        for (ClassSummary type : all()) {
            for (String used : type.references()) {
                users.computeIfAbsent(used, key -> new ArrayList<>()).add(type.name);
            }
        }
        return Reachable.from(
                names.stream(),
                name -> spreads.test(name) ? users.getOrDefault(name, List.of()).stream() : Stream.empty());
    }

    /** The classes that a game or a view refers to, directly or not. */
    Set<String> usedByRegistries() {
        return usedBy(registries());
    }

    /** A hash of the code that a registry runs. Moved lines make no difference, nor does the registry itself. */
    public String fingerprintOf(String registry) {
        CRC32C hash = new CRC32C();
        Set<String> used = usedBy(List.of(registry));
        String own = Objects.requireNonNull(classes.get(registry)).source();
        for (ClassSummary type : all()) {
            if (used.contains(type.name) && !type.source().equals(own)) hash.update(type.code.duplicate());
        }
        return Long.toHexString(hash.getValue());
    }

    private Set<String> usedBy(List<String> users) {
        return Reachable.from(users.stream(), name -> {
            ClassSummary type = classes.get(name);
            return type == null ? Stream.empty() : type.references().stream();
        });
    }

    /**
     * The methods that these may run. An object's methods count as soon as one is made, and a class's initialiser when
     * one of its static fields is used. A registry is not entered from outside, since the engine runs what it lists.
     */
    Set<MemberRef> reachableFrom(Collection<MemberRef> roots) {
        return Reachable.from(roots.stream(), id -> {
            Body body = bodyOf(id);
            if (body == null) return Stream.empty();
            List<MemberRef> next = new ArrayList<>();
            body.calls()
                    .forEach(call -> withSupertypes(call.owner())
                            .filter(type -> !type.isRegistry)
                            .forEach(type -> next.add(new MemberRef(type.name, call.name(), call.descriptor()))));
            body.statics().forEach(field -> next.add(new MemberRef(field.owner(), "<clinit>", "()V")));
            body.made().stream()
                    .flatMap(this::withSupertypes)
                    .forEach(type -> type.methods.forEach((method, own) -> {
                        if (!own.isStatic() && !method.name().equals("<init>")) next.add(method);
                    }));
            return next.stream();
        });
    }

    @Nullable
    Body bodyOf(MemberRef method) {
        ClassSummary owner = classes.get(method.owner());
        return owner == null ? null : owner.methods.get(method);
    }

    private Stream<ClassSummary> withSupertypes(String name) {
        ClassSummary type = classes.get(name);
        return type == null
                ? Stream.empty()
                : Stream.concat(Stream.of(type), type.supertypes.stream().flatMap(this::withSupertypes));
    }
}
