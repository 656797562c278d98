package dev.mecs.processor.dev.classes;

import dev.mecs.processor.dev.classes.ClassSummary.Body;
import dev.mecs.processor.dev.classes.ClassSummary.MemberRef;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Compares the newest classes with those that main was started with. A class is <i>replaced</i> if it has changed, or
 * refers to one that is replaced. All others stay, so the objects that main has made of them still fit the new code.
 *
 * <p><i>Host code</i> is what main can reach by itself, callbacks included. It goes on as it was first loaded.
 */
public final class ClassChanges {
    private static final Set<String> OF_EVERY_RECORD = Set.of("equals", "hashCode", "toString");

    private final ClassSet first;
    private final ClassSet newest;
    private final Set<MemberRef> hostCode;
    private final Set<String> replaced;

    /** {@code loaded} are the first classes that the JVM has loaded so far. */
    public ClassChanges(ClassSet first, ClassSet newest, String mainClass, Set<String> loaded) {
        this.first = first;
        this.newest = newest;
        // A class that is loaded though no game refers to it is the host's, even if reflection alone leads there.
        Set<String> ofGames = first.usedByRegistries();
        List<MemberRef> roots = new ArrayList<>(List.of(new MemberRef(mainClass, "main", "([Ljava/lang/String;)V")));
        first.all().stream()
                .filter(type -> loaded.contains(type.name) && !ofGames.contains(type.name))
                .forEach(type -> roots.addAll(type.methods.keySet()));
        hostCode = first.reachableFrom(roots);
        Set<String> ofHost = hostCode.stream().map(MemberRef::owner).collect(Collectors.toSet());
        List<String> changed = newest.all().stream()
                .filter(type -> hasChanged(type, type.isValue || ofHost.contains(type.name)))
                .map(ClassSummary::name)
                .toList();
        // Every builder is given the newest registry anyway, so to name one is no reason to be replaced.
        Set<String> registries = Set.copyOf(newest.registries());
        replaced = newest.withDependents(changed, name -> !registries.contains(name));
    }

    /**
     * Lines that have only moved matter to a debugger, but not enough to replace a class that main may have objects of.
     */
    private boolean hasChanged(ClassSummary type, boolean ignoreLines) {
        ClassSummary old = first.find(type.name);
        return old == null
                || !(ignoreLines ? old.code.equals(type.code) : Arrays.equals(old.bytes, type.bytes))
                || type.access.entrySet().stream()
                        .anyMatch(member -> Modifier.isPrivate(member.getValue())
                                && newest.isUsedByOthers(member.getKey())
                                && !first.isUsedByOthers(member.getKey()));
    }

    public Set<String> replaced() {
        return replaced;
    }

    /** The host code that has changed, in words. */
    public SortedSet<String> outdatedHostCode() {
        SortedSet<String> outdated = new TreeSet<>();
        for (MemberRef method : hostCode) {
            Body old = first.bodyOf(method);
            Body now = newest.bodyOf(method);
            if (old == null || (now != null && now.code().equals(old.code()))) continue;
            // What the compiler writes for a record follows its fields, and its values are converted.
            boolean followsFields = Objects.requireNonNull(first.find(method.owner())).isValue
                    && (now == null || OF_EVERY_RECORD.contains(method.name()));
            if (!followsFields) outdated.add(method.toString());
        }
        return outdated;
    }

    /**
     * The static fields through which host code and a game's code may share something, but which a replaced class has
     * afresh.
     *
     * @param assignable whether to give those that are not final, or the final ones whose object may change
     */
    public SortedSet<String> splitStatics(boolean assignable) {
        List<MemberRef> entries = newest.all().stream()
                .filter(type -> type.isRegistry)
                .flatMap(type -> type.methods.keySet().stream())
                .toList();
        Set<MemberRef> shared = staticsOf(first, hostCode);
        shared.removeIf(field -> !replaced.contains(field.owner()) || !holdsState(field, assignable));
        if (!shared.isEmpty()) shared.retainAll(staticsOf(newest, newest.reachableFrom(entries)));
        return shared.stream().map(MemberRef::toString).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<MemberRef> staticsOf(ClassSet classes, Set<MemberRef> methods) {
        Set<MemberRef> fields = new HashSet<>();
        for (MemberRef method : methods) {
            Body body = classes.bodyOf(method);
            if (body == null) continue;
            body.statics().stream()
                    .filter(field ->
                            !(method.name().equals("<clinit>") && field.owner().equals(method.owner())))
                    .forEach(fields::add);
        }
        return fields;
    }

    private boolean holdsState(MemberRef field, boolean assignable) {
        ClassSummary owner = first.find(field.owner());
        Integer flags = owner == null ? null : owner.access.get(field);
        if (flags == null || (flags & Opcodes.ACC_SYNTHETIC) != 0 || Modifier.isFinal(flags) == assignable) {
            return false;
        }
        Type type = Type.getType(field.descriptor());
        if (assignable || type.getSort() != Type.OBJECT) return assignable || type.getSort() == Type.ARRAY;
        ClassSummary own = first.find(type.getInternalName());
        return own != null
                ? !own.isValue
                : !Set.of("java/lang/String", "dev/mecs/runtime/Prefab").contains(type.getInternalName());
    }
}
