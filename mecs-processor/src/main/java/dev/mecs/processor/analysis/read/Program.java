package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Jdk;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks up the classes, methods and fields that a compilation can see: from source where it has that, and otherwise
 * from class files.
 */
public final class Program {
    private static final Set<String> PREFAB_METHODS =
            Set.of("of", "definition", "with", "child", "has", "get", "components", "children");

    private final Jdk jdk = new Jdk();
    private final ClassFiles files;
    private final Map<String, Optional<ClassCode>> classes = new HashMap<>();
    private final List<ClassCode> own = new ArrayList<>();
    private final Set<String> ownNames = new HashSet<>();
    private final Set<String> constructed = new HashSet<>();
    private final Map<String, Boolean> generated = new HashMap<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<Member, Optional<MethodCode>> resolved = new HashMap<>();

    public Program(Collection<ClassCode> sources, ClassFiles files) {
        this.files = files;
        sources.forEach(code -> classes.put(code.name(), Optional.of(code)));
        own.addAll(sources);
        for (String name : files.inOutput(classes.keySet())) {
            // A class that is being compiled again may have left nested classes that it no longer has.
            boolean isCurrent = name.equals(Member.topLevel(name))
                    ? !classes.containsKey(name)
                            || find(name)
                                    .filter(code -> code.position() == null)
                                    .isPresent()
                    : find(Member.topLevel(name))
                            .filter(code ->
                                    code.position() == null && !ClassCode.isGenerated(code.name(), code.supertypes()))
                            .isPresent();
            if (isCurrent) find(name).ifPresent(own::add);
        }
        own.sort(Comparator.comparing(ClassCode::name));
        own.forEach(code -> ownNames.add(code.name()));
        ownOperations()
                .filter(operation -> operation.kind() == Operation.Kind.NEW)
                .forEach(operation -> constructed.add(operation.target().owner()));
    }

    /** The classes of this project, by name: those being compiled, and those compiled earlier into its output. */
    public List<ClassCode> own() {
        return own;
    }

    public Stream<Operation> ownOperations() {
        return own.stream().flatMap(ClassCode::operations);
    }

    public boolean isLibrary(ClassCode code) {
        return isLibrary(code.name());
    }

    public boolean isLibrary(String type) {
        return !ownNames.contains(type);
    }

    /**
     * Whether a class gets the benefit of the doubt that third-party code needs, as for its options and its caches.
     * Kotlin code outside Kotlin's own libraries does not: it may be the game's, and no other build has checked it.
     */
    public boolean isTrustedLibrary(String type) {
        return isLibrary(type)
                && (type.startsWith("kotlin/")
                        || type.startsWith("kotlinx/")
                        || find(type)
                                .filter(code -> code.is(ClassCode.Trait.KOTLIN))
                                .isEmpty());
    }

    /** Whether a library reads a static {@code boolean} of a library, which is how its options are kept. */
    public boolean readsLibraryFlag(Operation operation) {
        return operation.kind() == Operation.Kind.READ_STATIC
                && operation.target().descriptor().equals("Z")
                && isTrustedLibrary(operation.target().owner())
                && isTrustedLibrary(operation.method().owner().name());
    }

    /** Whether a class is the runtime's, or a reader or writer that is generated for a component or a message. */
    public boolean isMecs(String type) {
        return type.startsWith(Member.RUNTIME)
                || generated.computeIfAbsent(
                        type,
                        key -> type.matches(".*(Reader|Writer)")
                                && Stream.of("ComponentFactory", "MessageFactory")
                                        .flatMap(suffix -> find(type.replaceFirst("(Reader|Writer)$", suffix)).stream())
                                        .anyMatch(code -> ClassCode.isGenerated(code.name(), code.supertypes())));
    }

    /** Whether a method is one that the runtime's {@code Prefab} declares, on it or on a class that inherits it. */
    public boolean isOfPrefab(Member method) {
        return PREFAB_METHODS.contains(method.name())
                && is(method.owner(), Member.PREFAB)
                && resolve(method).isEmpty();
    }

    public boolean isSorted(String type) {
        return Stream.of("SortedSet", "SortedMap", "PriorityQueue").anyMatch(name -> is(type, "java/util/" + name));
    }

    /** The project's concrete classes of a type that it never instantiates, so that only others can. */
    public List<String> neverConstructed(String type) {
        return own.stream()
                .filter(code -> is(code.name(), type) && !code.is(ClassCode.Trait.ABSTRACT))
                .map(ClassCode::name)
                .filter(name -> !constructed.contains(name))
                .toList();
    }

    /** The fields of an object, inherited ones included. */
    public List<Member> fieldsOf(String type) {
        return supertypes(type).stream()
                .flatMap(supertype -> find(supertype).stream())
                .flatMap(code -> code.fields().values().stream())
                .filter(field -> !field.traits().contains(ClassCode.FieldTrait.STATIC))
                .map(ClassCode.FieldCode::id)
                .toList();
    }

    /** The fields of a record, or none for another class. */
    public List<Member> componentsOf(String type) {
        return isRecord(type) ? fieldsOf(type) : List.of();
    }

    public Jdk jdk() {
        return jdk;
    }

    /** A class whose bodies can be read. Those of the JDK and of MECS are not. */
    public Optional<ClassCode> find(String name) {
        return classes.computeIfAbsent(
                name,
                key -> name.isEmpty() || name.startsWith(Member.RUNTIME) || jdk.has(name)
                        ? Optional.empty()
                        : files.read(name));
    }

    public boolean is(String type, String supertype) {
        return supertypes(type).contains(supertype);
    }

    public boolean isEnum(String type) {
        return is(type, "java/lang/Enum");
    }

    public boolean isRecord(String type) {
        return is(type, "java/lang/Record");
    }

    /** The class itself, its superclasses in order, and then their interfaces. */
    public Set<String> supertypes(String name) {
        return supertypes.computeIfAbsent(name, key -> {
            Set<String> all = new LinkedHashSet<>();
            String type = name;
            while (all.add(type) && !direct(type).isEmpty()) {
                type = direct(type).get(0);
            }
            for (Deque<String> open = new ArrayDeque<>(all); !open.isEmpty(); ) {
                direct(open.pop()).stream().filter(all::add).forEach(open::add);
            }
            return all;
        });
    }

    private List<String> direct(String name) {
        return find(name).map(ClassCode::supertypes).orElseGet(() -> jdk.supertypes(name));
    }

    /** The body that a call runs on an object of exactly the member's class, unless that is the JDK's. */
    public Optional<MethodCode> resolve(Member method) {
        return resolved.computeIfAbsent(
                method,
                key -> (method.name().startsWith("<") ? Stream.of(method.owner()) : supertypes(method.owner()).stream())
                        .flatMap(type -> find(type).stream())
                        .flatMap(code -> Stream.ofNullable(code.methods().get(method.key())))
                        .findFirst());
    }

    public Optional<ClassCode.FieldCode> field(Member field) {
        return supertypes(field.owner()).stream()
                .flatMap(type -> find(type).stream())
                .flatMap(code -> Stream.ofNullable(code.fields().get(field.name())))
                .findFirst();
    }

    /**
     * Returns the JDK's member that a reference resolves to, directly or by inheritance, or empty if it has a readable
     * body.
     */
    public Optional<Member> inJdk(Operation.Kind kind, Member target) {
        if (jdk.has(target.owner())) {
            return Optional.of(target);
        }
        if (!kind.isCall() || target.isConstructor() || resolve(target).isPresent() || isOfPrefab(target)) {
            return Optional.empty();
        }
        return supertypes(target.owner()).stream()
                .filter(type -> jdk.has(type) && !type.equals(Member.OBJECT))
                .findFirst()
                .map(target::on);
    }
}
