package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Models for the points-to analysis how objects flow through the JDK, whose bodies are not read. Every container has
 * elements, and a map has keys too. What a method does with them is inferred from its name and the erased types of its
 * parameters and result.
 */
final class JdkModel {
    private static final Pattern SAME = Pattern.compile("java/(util/Objects\\.requireNonNull|lang/Class\\.cast\\()");
    private static final Pattern VIEW = Pattern.compile("(sequenced)?([kK]eySet|[vV]alues|[eE]ntrySet)|navigableKeySet"
            + "|(list|descending)?[iI]terator|(sub|head|tail|descending)(List|Set|Map|KeySet)|reversed|asList|wrap"
            + "|(unmodifiable|synchronized|checked)\\w+|newSetFromMap|asLifoQueue");
    private static final Pattern STORES = Pattern.compile("<init>|(add|put|set|offer|replace|compute|compareAnd|getAnd)"
            + "\\w*|push|merge|fill|copy|lazySet|(update|accumulate)AndGet");
    private static final Pattern MAPS_ELEMENTS = Pattern.compile("map|mapToObj|flatMap\\w*|generate|iterate");
    private static final Pattern RESULT_IS_ELEMENT = Pattern.compile(
            "reduce|iterate|merge|compute\\w*|replaceAll|setAll|orElseGet|\\w*(Update|AndGet|Accumulate)");
    private static final Pattern COMPARES = Pattern.compile("contains\\w*|(lastI|i)ndexOf|remove\\w*|retainAll|equals"
            + "|distinct|frequency|get|getOrDefault|put\\w*|add\\w*|compute\\w*|merge|sort\\w*|min|max"
            + "|offer|binarySearch");
    private static final List<String> CONTAINERS = List.of(
            "java/lang/Iterable",
            "java/util/Iterator",
            "java/util/Spliterator",
            "java/util/Enumeration",
            "java/util/Optional",
            "java/util/stream/BaseStream");
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String MAP = "java/util/Map";
    private static final Member VALUES = new Member(MAP, "values", "()Ljava/util/Collection;");
    private static final Member GET = new Member("java/util/List", "get", "(I)" + OBJECT);
    private static final List<Member> COMPARISONS = List.of(
            new Member(Member.OBJECT, "equals", "(" + OBJECT + ")Z"),
            new Member("java/lang/Comparable", "compareTo", "(" + OBJECT + ")I"));

    /** A call's arguments, sorted into keys, elements and functions. */
    private record Given(PointsToSet keys, PointsToSet elements, Map<PointsToSet, String> functions) {}

    private final Program program;
    private final AbstractHeap heap;
    private final Dispatcher dispatcher;
    private final CollectorModel collectors;
    private final Set<List<Object>> invoked = new HashSet<>();

    JdkModel(Program program, AbstractHeap heap, Dispatcher dispatcher) {
        this.program = program;
        this.heap = heap;
        this.dispatcher = dispatcher;
        collectors = new CollectorModel(heap, dispatcher);
    }

    /**
     * Returns the objects that the JDK forwards {@code toString} or {@code hashCode} to: a container's elements, or a
     * record's fields.
     */
    PointsToSet partsAskedFor(Call call, HeapObject receiver) {
        PointsToSet parts = heap.newSet();
        if (call.target().isTextOrHash() && !receiver.type.startsWith("[")) {
            PointsToSet holder = heap.setOf(receiver);
            if (isContainer(receiver.type) || isMap(receiver.type)) {
                parts.include(load(holder, HeapObject.ELEMENTS));
                if (isMap(receiver.type)) parts.include(load(holder, HeapObject.KEYS));
            }
            for (Member field : program.componentsOf(receiver.type)) {
                parts.include(heap.load(holder, field.name(), Member.typeName(Type.getType(field.descriptor()))));
            }
        }
        return parts;
    }

    void apply(Call call) {
        if (call.operands().size() < call.target().parameterTypes().size() || movesNoObject(call)) return;
        PointsToSet first =
                call.operands().isEmpty() ? heap.newSet() : call.operands().get(0);
        if (call.target().is("java/lang/System", "arraycopy")) {
            heap.store(call.operands().get(2), HeapObject.ELEMENTS, load(first, HeapObject.ELEMENTS));
        } else if (call.matches(SAME)) {
            Given given = given(call);
            call.result().include(given.elements());
            given.functions().forEach((set, type) -> dispatcher.invoke(call, set, type, List.of(), call.result()));
        } else if (call.name().equals("clone")) {
            first.watch(original -> copy(call, original));
        } else if (VIEW.matcher(call.name()).matches() && isView(call)) {
            view(call, first);
        } else if (call.target().is("java/util/stream/Stream", "reduce")
                && call.arguments().size() > 1) {
            // The first argument of the accumulator is never an element, so it may change that.
            call.result().include(call.arguments().get(0));
            List<PointsToSet> arguments = List.of(call.result(), elementsOf(call, first));
            dispatcher.invoke(
                    call,
                    call.arguments().get(1),
                    call.target().parameterTypes().get(1),
                    arguments,
                    call.result());
        } else if (!collectors.apply(call, () -> elementsOf(call, first))) {
            transfer(call);
        }
    }

    private static boolean movesNoObject(Call call) {
        Member target = call.target();
        boolean givesObject =
                !target.returnType().isEmpty() && !target.returnType().equals(Member.STRING);
        return !givesObject
                && !target.descriptor().contains("/function/")
                && (target.returnType().equals(Member.STRING)
                        || target.parameterTypes().stream()
                                .allMatch(type -> type.isEmpty() || type.equals(Member.STRING)));
    }

    private boolean isView(Call call) {
        String type = call.target().returnType();
        return !call.operands().isEmpty() && (isContainer(type) || isMap(type) || type.startsWith("java/nio/"));
    }

    private void copy(Call call, HeapObject original) {
        HeapObject copy = heap.allocate(HeapObject.Kind.INSTANCE, original.type, call);
        List<String> slots = new ArrayList<>(List.of(HeapObject.ELEMENTS, HeapObject.KEYS));
        program.fieldsOf(original.type).forEach(field -> slots.add(field.name()));
        slots.forEach(slot -> heap.slot(copy, slot).include(load(heap.setOf(original), slot)));
        call.result().add(copy);
    }

    private void view(Call call, PointsToSet backing) {
        String name = call.name().toLowerCase(Locale.ROOT);
        HeapObject view =
                heap.allocate(HeapObject.Kind.JDK_RESULT, call.target().returnType(), call);
        heap.slot(view, HeapObject.BACKING).include(backing);
        view.isView = true;
        call.result().add(view);
        if (name.endsWith("entryset")) {
            HeapObject entry = heap.allocate(HeapObject.Kind.JDK_RESULT, MAP + "$Entry", call);
            heap.slot(view, HeapObject.ELEMENTS).add(entry);
            heap.slot(entry, HeapObject.BACKING).include(backing);
            view = entry;
        }
        boolean ofKeys = name.endsWith("keyset") || name.equals("newsetfrommap");
        heap.slot(view, HeapObject.ELEMENTS)
                .include(ofKeys ? load(backing, HeapObject.KEYS) : elementsOf(call, backing));
        if (isMap(view.type)) heap.slot(view, HeapObject.KEYS).include(load(backing, HeapObject.KEYS));
    }

    private Given given(Call call) {
        Given given = new Given(heap.newSet(), heap.newSet(), new LinkedHashMap<>());
        List<String> types = call.target().parameterTypes();
        boolean pairs = isMap(call.target().owner()) || isMap(call.target().returnType());
        for (int i = 0; i < types.size(); i++) {
            boolean key = pairs && i % 2 == 0 && !call.name().endsWith("Value");
            add(call, types.get(i), call.arguments().get(i), given, key ? given.keys() : given.elements());
        }
        return given;
    }

    /** {@code single} is where the argument goes if it is no container. */
    private void add(Call call, String type, PointsToSet argument, Given given, PointsToSet single) {
        if (type.equals(Member.OBJECT) || type.equals("java/lang/Enum")) {
            single.include(argument);
        } else if (isMap(type) || type.equals("[L" + MAP + "$Entry;")) {
            PointsToSet maps = isMap(type) ? argument : load(argument, HeapObject.ELEMENTS);
            given.keys().include(load(maps, HeapObject.KEYS));
            given.elements().include(elementsOf(call, maps));
        } else if (isContainer(type) || type.startsWith("[L")) {
            given.elements().include(elementsOf(call, argument));
        } else if (type.equals("java/lang/Class") && call.target().owner().contains("Enum")) {
            argument.watch(named -> single.include(heap.unknown(named.namedType(), call.domain(), call.operation())));
        } else if (program.jdk().functionOf(type).isPresent()) {
            given.functions().put(argument, type);
        }
    }

    /** The general case: what is given goes into the receiver, through the functions, and into the result. */
    private void transfer(Call call) {
        String name = call.name();
        Given given = given(call);
        PointsToSet self = call.hasReceiver() ? call.operands().get(0) : heap.newSet();
        boolean onMap = isMap(call.target().owner());
        PointsToSet keys = heap.union(List.of(given.keys(), onMap ? load(self, HeapObject.KEYS) : heap.newSet()));
        PointsToSet held = heap.union(List.of(given.elements(), heldBy(call, self)));
        PointsToSet computed = heap.newSet();
        if (RESULT_IS_ELEMENT.matcher(name).matches()) {
            held.include(computed);
            given.elements().include(computed);
        }
        if (program.jdk().functionOf(call.target().returnType()).isPresent() && !name.equals("comparator")) {
            compose(call, self, given);
            return;
        }
        List<PointsToSet> arguments = onMap && !name.equals("merge") ? List.of(keys, held) : List.of(held);
        passFunctions(call, given, arguments, computed);
        PointsToSet compared = onMap ? keys : held;
        self.watch(object -> callHeldFunctions(call, object, compared));
        if (program.jdk().functionOf(call.target().owner()).isPresent()) return;
        if (COMPARES.matcher(name).matches()) compare(call, compared);
        if (STORES.matcher(name).matches() && !call.operands().isEmpty()) {
            store(call.operands().get(0), given);
        }
        finish(call, self, keys, MAPS_ELEMENTS.matcher(name).matches() ? mapped(call, computed, given) : held);
    }

    /** A constructor keeps its functions for later, and any other method calls them. */
    private void passFunctions(Call call, Given given, List<PointsToSet> arguments, PointsToSet results) {
        given.functions().forEach((functions, type) -> {
            if (call.target().isConstructor()) {
                heap.store(call.operands().get(0), HeapObject.FUNCTIONS, functions);
            } else {
                dispatcher.invoke(call, functions, type, arguments, results);
            }
        });
    }

    private PointsToSet heldBy(Call call, PointsToSet self) {
        String owner = call.target().owner();
        if (owner.equals("java/util/stream/DoubleStream")) {
            return heap.unknown("java/lang/Double", call.domain(), owner);
        }
        boolean holds = isContainer(owner) || isMap(owner) || owner.contains("Reference") || owner.endsWith("$Builder");
        return holds ? elementsOf(call, self) : heap.newSet();
    }

    private PointsToSet mapped(Call call, PointsToSet computed, Given given) {
        return call.name().startsWith("flatMap")
                ? elementsOf(call, computed)
                : heap.union(List.of(computed, given.elements()));
    }

    private void store(PointsToSet container, Given given) {
        PointsToSet all = heap.union(List.of(container));
        all.watch(object -> all.include(heap.slot(object, HeapObject.BACKING)));
        heap.store(all, HeapObject.KEYS, given.keys());
        heap.store(all, HeapObject.ELEMENTS, given.elements());
    }

    private void finish(Call call, PointsToSet self, PointsToSet keys, PointsToSet held) {
        String type = call.target().returnType();
        if (type.equals(Member.OBJECT) || type.equals("java/lang/Enum")) {
            call.result().include(call.name().endsWith("Key") ? keys : held);
        } else if (call.hasReceiver()
                && type.matches("java/(lang/StringBu.*|nio/.*Buffer|util/StringJoiner|.*\\$Builder)")
                && !call.name().matches("duplicate|slice|as\\w+")) {
            call.result().include(self);
        } else if (call.name().equals("array")) {
            call.result().include(heap.load(self, HeapObject.BACKING, type));
        } else if (!type.isEmpty()) {
            HeapObject made = heap.allocate(HeapObject.Kind.JDK_RESULT, type, call);
            heap.slot(made, HeapObject.KEYS).include(keys);
            heap.slot(made, HeapObject.ELEMENTS).include(held);
            call.result().add(made);
        }
    }

    /** A function that is made of others, as by {@code andThen} or {@code Comparator.comparing}. */
    private void compose(Call call, PointsToSet self, Given given) {
        HeapObject made =
                heap.allocate(HeapObject.Kind.JDK_RESULT, call.target().returnType(), call);
        PointsToSet parts = heap.slot(made, HeapObject.FUNCTIONS);
        parts.include(self);
        given.functions().keySet().forEach(parts::include);
        call.result().add(made);
    }

    /**
     * Calls the functions that a composed function or a sorted collection holds. Each may get another's result, and an
     * unknown function returns an unknown object.
     */
    private void callHeldFunctions(Call call, HeapObject holder, PointsToSet arguments) {
        boolean isFunction = program.jdk().functionOf(call.target().owner()).isPresent();
        if (isFunction && holder.kind == HeapObject.Kind.UNKNOWN) {
            call.result().include(heap.unknown(call.target().returnType(), holder.domain, holder.site));
        }
        if (!isFunction && !program.isSorted(holder.type)) return;
        PointsToSet passed = heap.union(List.of(arguments));
        if (isFunction) call.result().include(passed);
        PointsToSet parts = heap.union(List.of(heap.slot(holder, HeapObject.FUNCTIONS)));
        parts.watch(part -> {
            if (part.kind == HeapObject.Kind.JDK_RESULT) {
                parts.include(heap.slot(part, HeapObject.FUNCTIONS));
            } else if (invoked.add(List.of(call.from(), call.operation(), holder, part))) {
                program.supertypes(part.type)
                        .forEach(type -> dispatcher.invoke(call, heap.setOf(part), type, List.of(passed), passed));
            }
        });
    }

    /** A collection calls {@code equals()} or {@code compareTo()} on what it holds and is asked about. */
    private void compare(Call call, PointsToSet compared) {
        if (call.domain().equals(ExecutionDomain.HOST)
                || call.target().owner().equals(Member.OBJECT)
                || call.target().descriptor().matches("\\(I\\).*")) return;
        boolean sorts = call.name().matches("sort\\w*|min|max|binarySearch")
                || !call.target().owner().endsWith("List");
        boolean equates = !call.name().matches("sort\\w*|min|max|binarySearch")
                && !(call.name().startsWith("add") && call.target().owner().endsWith("List"));
        compared.watch(object -> {
            for (Member method : COMPARISONS) {
                if ((method.name().equals("equals") ? equates : sorts)
                        && program.resolve(method.on(object.type)).isPresent()) {
                    PointsToSet one = heap.setOf(object);
                    dispatcher.call(call.then(method, List.of(one, one), heap.newSet()));
                }
            }
        });
    }

    /** The JDK gets the elements of a collection that is not its own by iterating it. */
    private PointsToSet elementsOf(Call call, PointsToSet containers) {
        PointsToSet elements = heap.union(List.of(load(containers, HeapObject.ELEMENTS)));
        containers.watch(container -> {
            if (program.is(container.type, MAP)
                    && program.resolve(VALUES.on(container.type)).isPresent()) {
                PointsToSet values = heap.newSet();
                dispatcher.call(call.then(VALUES, List.of(heap.setOf(container)), values));
                elements.include(elementsOf(call, heap.narrow(values, VALUES.returnType())));
            }
            Optional<Member> accessor = Stream.of(Member.ITERATOR, Member.NEXT, GET)
                    .filter(method -> program.is(container.type, method.owner())
                            && program.resolve(method.on(container.type)).isPresent())
                    .findFirst();
            if (accessor.isPresent()) {
                PointsToSet got = accessor.get().equals(Member.ITERATOR) ? heap.newSet() : elements;
                dispatcher.call(call.then(
                        accessor.get(),
                        List.of(heap.setOf(container), heap.newSet())
                                .subList(0, accessor.get().parameterTypes().size() + 1),
                        got));
                if (accessor.get().equals(Member.ITERATOR)) {
                    dispatcher.call(call.then(Member.NEXT, List.of(got), elements));
                }
            }
        });
        return elements;
    }

    private PointsToSet load(PointsToSet holders, String slot) {
        return heap.load(holders, slot, Member.OBJECT);
    }

    private boolean isContainer(String type) {
        return CONTAINERS.stream().anyMatch(container -> program.is(type, container));
    }

    private boolean isMap(String type) {
        return program.is(type, MAP) || program.is(type, MAP + "$Entry");
    }
}
