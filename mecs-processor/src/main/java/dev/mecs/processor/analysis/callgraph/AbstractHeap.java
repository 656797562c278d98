package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link PointsToAnalysis}: the abstract objects, what their fields may refer to, and the solver's
 * worklist.
 */
public final class AbstractHeap {
    private static final Set<String> IMPLEMENTED_BY_MECS =
            Set.of("java/lang/Iterable", "java/lang/Comparable", "java/lang/Record");

    private record Key(HeapObject.Kind kind, String type, ExecutionDomain domain, Object site, List<?> context) {}

    private record Narrowed(PointsToSet set, String type) {}

    /** A slot of an object from outside, which holds something unknown if nothing is seen to be stored there. */
    private record Outside(HeapObject holder, PointsToSet slot, String type) {}

    private final Program program;
    private final Consumer<String> initialiser;
    private final Deque<Runnable> worklist = new ArrayDeque<>();
    private final Map<Key, HeapObject> objects = new HashMap<>();
    private final Map<Narrowed, PointsToSet> narrowed = new HashMap<>();
    private final Map<Member, PointsToSet> statics = new LinkedHashMap<>();
    private final Map<String, PointsToSet> instances = new HashMap<>();
    private final List<Outside> outside = new ArrayList<>();

    /** {@code initialiser} runs the static initialiser of a class. */
    AbstractHeap(Program program, Consumer<String> initialiser) {
        this.program = program;
        this.initialiser = initialiser;
    }

    void enqueue(Runnable task) {
        worklist.add(task);
    }

    void solve() {
        while (!worklist.isEmpty()) worklist.pop().run();
    }

    PointsToSet newSet() {
        return new PointsToSet(worklist);
    }

    PointsToSet setOf(HeapObject object) {
        PointsToSet set = newSet();
        set.add(object);
        return set;
    }

    PointsToSet union(List<PointsToSet> sets) {
        PointsToSet union = newSet();
        sets.forEach(union::include);
        return union;
    }

    /** The object that a call makes. */
    HeapObject allocate(HeapObject.Kind kind, String type, Call call) {
        return allocate(kind, type, call.domain(), call.operation(), call.from());
    }

    /** The context holds the receiver's site and not the receiver itself, or contexts would nest without end. */
    HeapObject allocate(
            HeapObject.Kind kind, String type, ExecutionDomain domain, Object site, @Nullable Activation maker) {
        Activation.Context context = maker == null ? null : maker.context;
        List<?> key = context == null
                ? List.of()
                : Arrays.asList(
                        context.receiver() == null ? null : context.receiver().site, context.call(), context.outer());
        return objects.computeIfAbsent(new Key(kind, type, domain, site, key), unused -> {
            HeapObject object =
                    new HeapObject(kind, type, domain, site, site instanceof Operation operation ? operation : null);
            if (!domain.isSimulation() && (kind == HeapObject.Kind.INSTANCE || kind == HeapObject.Kind.FUNCTION)) {
                program.supertypes(type).stream()
                        .filter(supertype -> !program.jdk().has(supertype))
                        .forEach(supertype -> instancesOf(supertype).add(object));
            }
            return object;
        });
    }

    /** The objects of a class outside the JDK that the host and static initialisers are seen to make. */
    PointsToSet instancesOf(String type) {
        return instances.computeIfAbsent(type, key -> newSet());
    }

    /** Returns the objects that unread code may give as this type. For an enum those are its constants. */
    PointsToSet unknown(String type, ExecutionDomain domain, Object site) {
        if (type.isEmpty() || type.equals(Member.STRING)) return PointsToSet.NONE;
        Optional<ClassCode> asEnum = program.find(type).filter(code -> code.is(ClassCode.Trait.ENUM));
        if (asEnum.isEmpty()) return setOf(allocate(HeapObject.Kind.UNKNOWN, type, domain, site, null));
        initialiser.accept(type);
        return union(asEnum.get().fields().values().stream()
                .filter(field -> field.id().descriptor().equals("L" + type + ";"))
                .map(field -> staticField(field.id()))
                .toList());
    }

    public PointsToSet staticField(Member field) {
        return statics.computeIfAbsent(field, key -> newSet());
    }

    PointsToSet slot(HeapObject object, String name) {
        return object.slots.computeIfAbsent(name, key -> newSet());
    }

    /** What a slot holds in any of these objects. {@code type} is that of the slot. */
    PointsToSet load(PointsToSet holders, String name, String type) {
        if (holders.equals(PointsToSet.NONE)) return holders;
        PointsToSet loaded = newSet();
        holders.watch(holder -> {
            PointsToSet slot = slot(holder, name);
            loaded.include(slot);
            if (holder.kind == HeapObject.Kind.UNKNOWN
                    && (name.equals(HeapObject.ELEMENTS) || name.equals(HeapObject.KEYS))) {
                // The elements of an unknown container are unknown too.
                slot.add(allocate(HeapObject.Kind.UNKNOWN, Member.OBJECT, holder.domain, holder.site, null));
            }
            // The host may have filled its own objects by reflection, or in another project.
            boolean open = holder.unread
                    || (holder.domain.equals(ExecutionDomain.HOST)
                            && holder.kind == HeapObject.Kind.INSTANCE
                            && (holder.madeBy == null
                                    || !program.isLibrary(holder.madeBy.method().owner())));
            if (open && slot.isEmpty() && !type.isEmpty()) outside.add(new Outside(holder, slot, type));
        });
        return loaded;
    }

    void store(PointsToSet holders, String name, PointsToSet stored) {
        if (!stored.equals(PointsToSet.NONE)) {
            holders.watch(holder -> slot(holder, name).include(stored));
        }
    }

    /** The objects that have a slot which was read and is still empty. */
    List<HeapObject> holdersOfEmptySlots() {
        return outside.stream()
                .filter(each -> each.slot().isEmpty())
                .map(Outside::holder)
                .distinct()
                .toList();
    }

    /** Puts an unknown object in each slot that was read and is still empty, and returns whether there were any. */
    boolean fillEmptySlots() {
        List<Outside> empty =
                outside.stream().filter(each -> each.slot().isEmpty()).toList();
        outside.clear();
        empty.forEach(each -> each.slot().include(unknown(each.type(), each.holder().domain, each.holder().site)));
        return !empty.isEmpty();
    }

    /** Those objects of a set that can be of a type. */
    PointsToSet narrow(PointsToSet set, String type) {
        if (type.equals(Member.OBJECT) || set.equals(PointsToSet.NONE)) return set;
        return narrowed.computeIfAbsent(new Narrowed(set, type), key -> {
            PointsToSet passed = newSet();
            set.watch(object -> pass(object, type, passed));
            return passed;
        });
    }

    private void pass(HeapObject object, String type, PointsToSet passed) {
        boolean maybe = object.type.equals(Member.OBJECT) || program.is(type, object.type);
        if (isOf(object.type, type) || (maybe && object.kind == HeapObject.Kind.JDK_RESULT)) {
            passed.add(object);
        } else if (maybe && object.kind == HeapObject.Kind.UNKNOWN) {
            PointsToSet alias = unknown(type, object.domain, object.site);
            slot(object, HeapObject.ALIASES).include(alias);
            passed.include(alias);
        }
    }

    private boolean isOf(String type, String wanted) {
        return program.is(type, wanted)
                || (type.startsWith("[") && wanted.startsWith("["))
                || (type.startsWith(Member.RUNTIME)
                        && (wanted.startsWith(Member.RUNTIME) || IMPLEMENTED_BY_MECS.contains(wanted)));
    }
}
