package dev.mecs.processor.javac;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All the code that a compilation can see, from source where it has that and otherwise from class files. */
final class Program {
    private final Jdk jdk = new Jdk();
    private final ClassFiles files;
    private final Map<String, Optional<ClassCode>> classes = new HashMap<>();
    private final List<ClassCode> own = new ArrayList<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<Member, Optional<MethodCode>> resolved = new HashMap<>();

    Program(Collection<ClassCode> sources, ClassFiles files) {
        this.files = files;
        sources.forEach(code -> classes.put(code.name(), Optional.of(code)));
        own.addAll(sources);
        for (String name : files.inOutput(classes.keySet())) {
            // A class that is being compiled again may have left nested classes that it no longer has.
            boolean isCurrent = name.equals(Member.topLevel(name))
                    ? !classes.containsKey(name)
                            || find(name).filter(code -> code.site() == null).isPresent()
                    : find(Member.topLevel(name))
                            .filter(code ->
                                    code.site() == null && !ClassCode.isGenerated(code.name(), code.supertypes()))
                            .isPresent();
            if (isCurrent) find(name).ifPresent(own::add);
        }
        own.sort(Comparator.comparing(ClassCode::name));
    }

    /** The classes of this project, by name: those being compiled, and those compiled earlier into its output. */
    List<ClassCode> own() {
        return own;
    }

    Stream<Use> ownUses() {
        return own.stream().flatMap(ClassCode::uses);
    }

    boolean isLibrary(ClassCode code) {
        return own.stream().noneMatch(mine -> mine.name().equals(code.name()));
    }

    Jdk jdk() {
        return jdk;
    }

    /** A class whose bodies can be read. Those of the JDK and of MECS are not. */
    Optional<ClassCode> find(String name) {
        return classes.computeIfAbsent(
                name,
                key -> name.isEmpty() || name.startsWith(Member.RUNTIME) || jdk.has(name)
                        ? Optional.empty()
                        : files.read(name));
    }

    boolean is(String type, String supertype) {
        return supertypes(type).contains(supertype);
    }

    /** The class itself, its superclasses in order, and then their interfaces. */
    Set<String> supertypes(String name) {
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
    Optional<MethodCode> resolve(Member method) {
        return resolved.computeIfAbsent(
                method,
                key -> (method.name().startsWith("<") ? Stream.of(method.owner()) : supertypes(method.owner()).stream())
                        .flatMap(type -> find(type).stream())
                        .flatMap(code -> Stream.ofNullable(code.methods().get(method.key())))
                        .findFirst());
    }

    Optional<ClassCode.FieldCode> field(Member field) {
        return supertypes(field.owner()).stream()
                .flatMap(type -> find(type).stream())
                .flatMap(code -> Stream.ofNullable(code.fields().get(field.name())))
                .findFirst();
    }

    /** The member as the JDK has it, which may be through a subclass; nothing if there is a body to read instead. */
    Optional<Member> inJdk(Use use) {
        Member target = use.target();
        if (jdk.has(target.owner())) {
            return Optional.of(target);
        }
        if (!use.isCall() || target.isConstructor() || resolve(target).isPresent()) {
            return Optional.empty();
        }
        return supertypes(target.owner()).stream()
                .filter(type -> jdk.has(type) && !type.equals(Member.OBJECT))
                .findFirst()
                .map(target::on);
    }
}
