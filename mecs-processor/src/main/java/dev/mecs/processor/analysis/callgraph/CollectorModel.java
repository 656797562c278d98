package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Models for the points-to analysis how objects flow through {@code Stream.collect} and the JDK's collectors. */
final class CollectorModel {
    private static final String COLLECTOR = "java/util/stream/Collector";
    private static final String SUPPLIER = "java/util/function/Supplier";

    private final AbstractHeap heap;
    private final Dispatcher dispatcher;

    CollectorModel(AbstractHeap heap, Dispatcher dispatcher) {
        this.heap = heap;
        this.dispatcher = dispatcher;
    }

    /** Follows a call that makes or uses a collector, and says whether it is one. */
    boolean apply(Call call, Supplier<PointsToSet> streamed) {
        if (call.target().returnType().equals(COLLECTOR)) {
            HeapObject collector = heap.allocate(HeapObject.Kind.JDK_RESULT, COLLECTOR, call);
            for (int i = 0; i < call.operands().size(); i++) {
                heap.slot(collector, HeapObject.operand(i))
                        .include(call.operands().get(i));
            }
            call.result().add(collector);
            return true;
        }
        if (!call.name().equals("collect") || !call.hasReceiver()) return false;
        PointsToSet elements = streamed.get();
        List<PointsToSet> arguments = call.arguments();
        if (arguments.size() == 1) {
            collect(call, arguments.get(0), elements, call.result(), Set.of());
        } else {
            String accumulator = call.target().parameterTypes().get(1);
            dispatcher.invoke(call, arguments.get(0), SUPPLIER, List.of(), call.result());
            dispatcher.invoke(call, arguments.get(1), accumulator, List.of(call.result(), elements), heap.newSet());
        }
        return true;
    }

    /**
     * {@code around} holds the enclosing collectors. It ends the recursion when a loop makes a collector its own
     * downstream.
     */
    private void collect(
            Call call, PointsToSet collectors, PointsToSet elements, PointsToSet result, Set<HeapObject> around) {
        collectors.watch(collector -> {
            if (collector.kind != HeapObject.Kind.JDK_RESULT || collector.madeBy == null) {
                result.include(heap.unknown(Member.OBJECT, call.domain(), call.operation()));
            } else if (!around.contains(collector)) {
                Set<HeapObject> inner = new HashSet<>(around);
                inner.add(collector);
                new Run(call, collector, collector.madeBy, inner).collect(elements, result);
            }
        });
    }

    /** One collector at one call of {@code collect}. */
    private final class Run {
        private final Call call;
        private final HeapObject collector;
        private final Operation factory;
        private final Set<HeapObject> around;
        private final List<String> types;

        Run(Call call, HeapObject collector, Operation factory, Set<HeapObject> around) {
            this.call = call;
            this.collector = collector;
            this.factory = factory;
            this.around = around;
            types = factory.target().parameterTypes();
        }

        void collect(PointsToSet elements, PointsToSet result) {
            String name = factory.name();
            if (name.endsWith("Map")) {
                PointsToSet values = heap.union(List.of(apply(1, elements)));
                if (types.size() > 2) values.include(apply(2, values));
                fill(container("java/util/Map", result), apply(0, elements), values);
            } else if (name.startsWith("groupingBy") || name.equals("partitioningBy")) {
                PointsToSet groups = heap.newSet();
                if (types.contains(COLLECTOR)) {
                    downstream(types.indexOf(COLLECTOR), elements, groups);
                } else {
                    groups.add(made("java/util/List"));
                    fill(groups, heap.newSet(), elements);
                }
                fill(container("java/util/Map", result), apply(0, elements), groups);
            } else if (name.equals("collectingAndThen")) {
                PointsToSet collected = heap.newSet();
                downstream(0, elements, collected);
                result.include(apply(1, collected));
            } else if (name.endsWith("apping") || name.equals("filtering")) {
                PointsToSet mapped = apply(0, elements);
                PointsToSet flat = heap.load(mapped, HeapObject.ELEMENTS, Member.OBJECT);
                downstream(1, name.equals("filtering") ? elements : name.equals("mapping") ? mapped : flat, result);
            } else if (name.startsWith("to")) {
                fill(
                        container(name.endsWith("Set") ? "java/util/Set" : "java/util/List", result),
                        heap.newSet(),
                        elements);
            } else {
                reduce(elements, result);
            }
        }

        /** The collectors that give a number, a text, an element or, as {@code Collector.of} may, anything. */
        private void reduce(PointsToSet elements, PointsToSet result) {
            PointsToSet passed = heap.union(List.of(elements));
            for (int i = 0; i < types.size(); i++) {
                passed.include(apply(i, passed));
                if (types.get(i).equals(COLLECTOR)) downstream(i, elements, passed);
            }
            if (factory.name().matches("m..By|reducing")) {
                fill(container("java/util/Optional", result), heap.newSet(), passed);
            }
            if (factory.name().matches("of|teeing|reducing")) result.include(passed);
        }

        private PointsToSet container(String type, PointsToSet result) {
            PointsToSet containers =
                    types.contains(SUPPLIER) ? apply(types.indexOf(SUPPLIER), heap.newSet()) : heap.setOf(made(type));
            result.include(containers);
            return containers;
        }

        private HeapObject made(String type) {
            return heap.allocate(HeapObject.Kind.JDK_RESULT, type, call.domain(), factory, call.from());
        }

        private void fill(PointsToSet containers, PointsToSet keys, PointsToSet elements) {
            heap.store(containers, HeapObject.KEYS, keys);
            heap.store(containers, HeapObject.ELEMENTS, elements);
        }

        private PointsToSet apply(int operand, PointsToSet arguments) {
            PointsToSet results = heap.newSet();
            PointsToSet function = heap.slot(collector, HeapObject.operand(operand));
            dispatcher.invoke(call, function, types.get(operand), List.of(arguments), results);
            return results;
        }

        private void downstream(int operand, PointsToSet elements, PointsToSet result) {
            CollectorModel.this.collect(
                    call, heap.slot(collector, HeapObject.operand(operand)), elements, result, around);
        }
    }
}
