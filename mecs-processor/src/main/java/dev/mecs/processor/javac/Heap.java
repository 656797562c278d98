package dev.mecs.processor.javac;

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

/** The objects of a {@link PointsTo} analysis, what their fields hold, and the queue of work that is left. */
final class Heap {
    private static final Set<String> IMPLEMENTED_BY_MECS =
            Set.of("java/lang/Iterable", "java/lang/Comparable", "java/lang/Record");

    private record Key(HeapObject.Kind kind, String type, Actor actor, Object site, List<?> context) {}

    private record Narrowed(ObjectSet set, String type) {}

    /** A slot of an object from outside, which holds something unknown if nothing is seen to be stored there. */
    private record Outside(HeapObject holder, ObjectSet slot, String type) {}

    private final Program program;
    private final Consumer<String> initialiser;
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final Map<Key, HeapObject> objects = new HashMap<>();
    private final Map<Narrowed, ObjectSet> narrowed = new HashMap<>();
    private final Map<Member, ObjectSet> statics = new LinkedHashMap<>();
    private final Map<String, ObjectSet> instances = new HashMap<>();
    private final List<Outside> outside = new ArrayList<>();

    /** {@code initialiser} runs the static initialiser of a class. */
    Heap(Program program, Consumer<String> initialiser) {
        this.program = program;
        this.initialiser = initialiser;
    }

    void enqueue(Runnable task) {
        work.add(task);
    }

    void solve() {
        while (!work.isEmpty()) work.pop().run();
    }

    ObjectSet newSet() {
        return new ObjectSet(work);
    }

    ObjectSet setOf(HeapObject object) {
        ObjectSet set = newSet();
        set.add(object);
        return set;
    }

    ObjectSet union(List<ObjectSet> sets) {
        ObjectSet union = newSet();
        sets.forEach(union::include);
        return union;
    }

    /** The object that a call makes. */
    HeapObject allocate(HeapObject.Kind kind, String type, Call call) {
        return allocate(kind, type, call.actor(), call.use(), call.from());
    }

    /** The context holds the receiver's site and not the receiver itself, or contexts would nest without end. */
    HeapObject allocate(HeapObject.Kind kind, String type, Actor actor, Object site, @Nullable Activation maker) {
        Activation.Context context = maker == null ? null : maker.context;
        List<?> key = context == null
                ? List.of()
                : Arrays.asList(
                        context.receiver() == null ? null : context.receiver().site, context.call(), context.outer());
        return objects.computeIfAbsent(new Key(kind, type, actor, site, key), unused -> {
            HeapObject object = new HeapObject(kind, type, actor, site, site instanceof Use use ? use : null);
            if (!actor.isSimulation() && (kind == HeapObject.Kind.INSTANCE || kind == HeapObject.Kind.FUNCTION)) {
                program.supertypes(type).stream()
                        .filter(supertype -> !program.jdk().has(supertype))
                        .forEach(supertype -> instancesOf(supertype).add(object));
            }
            return object;
        });
    }

    /** The objects of a class outside the JDK that the host and static initialisers are seen to make. */
    ObjectSet instancesOf(String type) {
        return instances.computeIfAbsent(type, key -> newSet());
    }

    /** What code that is not read gives as this type. An enum can only be one of its constants. */
    ObjectSet unknown(String type, Actor actor, Object site) {
        if (type.isEmpty() || type.equals(Member.STRING)) return ObjectSet.NONE;
        Optional<ClassCode> asEnum = program.find(type).filter(code -> code.is(ClassCode.Trait.ENUM));
        if (asEnum.isEmpty()) return setOf(allocate(HeapObject.Kind.UNKNOWN, type, actor, site, null));
        initialiser.accept(type);
        return union(asEnum.get().fields().values().stream()
                .filter(field -> field.id().descriptor().equals("L" + type + ";"))
                .map(field -> staticField(field.id()))
                .toList());
    }

    ObjectSet staticField(Member field) {
        return statics.computeIfAbsent(field, key -> newSet());
    }

    ObjectSet slot(HeapObject object, String name) {
        return object.slots.computeIfAbsent(name, key -> newSet());
    }

    /** What a slot holds in any of these objects. {@code type} is that of the slot. */
    ObjectSet load(ObjectSet holders, String name, String type) {
        if (holders.equals(ObjectSet.NONE)) return holders;
        ObjectSet loaded = newSet();
        holders.watch(holder -> {
            ObjectSet slot = slot(holder, name);
            loaded.include(slot);
            if (holder.kind == HeapObject.Kind.UNKNOWN
                    && (name.equals(HeapObject.ELEMENTS) || name.equals(HeapObject.KEYS))) {
                // No constructor tells what a container holds.
                slot.add(allocate(HeapObject.Kind.UNKNOWN, Member.OBJECT, holder.actor, holder.site, null));
            }
            // The host may have filled its own objects by reflection, or in another project.
            boolean open = holder.unread
                    || (holder.actor.equals(Actor.HOST)
                            && holder.kind == HeapObject.Kind.INSTANCE
                            && (holder.madeBy == null
                                    || !program.isLibrary(holder.madeBy.method().owner())));
            if (open && slot.isEmpty() && !type.isEmpty()) outside.add(new Outside(holder, slot, type));
        });
        return loaded;
    }

    void store(ObjectSet holders, String name, ObjectSet stored) {
        if (!stored.equals(ObjectSet.NONE)) {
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

    /** Puts something unknown in those slots, and says whether there were any to look at. */
    boolean fillEmptySlots() {
        List<Outside> empty =
                outside.stream().filter(each -> each.slot().isEmpty()).toList();
        outside.clear();
        empty.forEach(each -> each.slot().include(unknown(each.type(), each.holder().actor, each.holder().site)));
        return !empty.isEmpty();
    }

    /** Those objects of a set that can be of a type. */
    ObjectSet narrow(ObjectSet set, String type) {
        if (type.equals(Member.OBJECT) || set.equals(ObjectSet.NONE)) return set;
        return narrowed.computeIfAbsent(new Narrowed(set, type), key -> {
            ObjectSet passed = newSet();
            set.watch(object -> pass(object, type, passed));
            return passed;
        });
    }

    private void pass(HeapObject object, String type, ObjectSet passed) {
        boolean maybe = object.type.equals(Member.OBJECT) || program.is(type, object.type);
        if (isOf(object.type, type) || (maybe && object.kind == HeapObject.Kind.JDK_RESULT)) {
            passed.add(object);
        } else if (maybe && object.kind == HeapObject.Kind.UNKNOWN) {
            ObjectSet alias = unknown(type, object.actor, object.site);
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
