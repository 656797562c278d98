package dev.mecs.processor.analysis.callgraph;

import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Says how objects pass through the runtime's {@code Prefab}, whose bodies are not read. A prefab remembers what it was
 * made of, so that a check can tell what a spawn of it writes. What it gives back is always a copy.
 */
public final class PrefabModel {
    static final Member DEFINITION = new Member(Member.PREFAB, "definition", "()L" + Member.PREFAB + ";");

    private static final String LAZY = Member.RUNTIME + "spi/LazyPrefab";

    private final Program program;
    private final AbstractHeap heap;
    private final Dispatcher dispatcher;
    private final Map<Operation, PointsToSet> files = new HashMap<>();

    PrefabModel(Program program, AbstractHeap heap, Dispatcher dispatcher) {
        this.program = program;
        this.heap = heap;
        this.dispatcher = dispatcher;
    }

    boolean covers(Member method) {
        return program.isOfPrefab(method) || (method.owner().equals(LAZY) && method.isConstructor());
    }

    void apply(Call call) {
        if (call.target().isConstructor()) {
            PointsToSet made = definitionsOfFile(call);
            call.operands().stream().limit(1).forEach(lazy -> heap.store(lazy, HeapObject.PREFAB_PARTS, made));
        } else if (call.target().returnType().equals(Member.PREFAB)) {
            HeapObject prefab = heap.allocate(HeapObject.Kind.UNKNOWN, Member.PREFAB, call);
            call.operands().forEach(heap.slot(prefab, HeapObject.PREFAB_PARTS)::include);
            call.result().add(prefab);
        } else {
            call.result().include(heap.unknown(call.target().returnType(), call.domain(), call.operation()));
        }
    }

    /** All of a file's constants share one answer. Asking for each would take time in the square of their number. */
    private PointsToSet definitionsOfFile(Call call) {
        PointsToSet known = files.get(call.operation());
        if (known != null) return known;
        PointsToSet made = heap.newSet();
        call.arguments().stream()
                .skip(1)
                .forEach(maker -> dispatcher.invoke(call, maker, "java/util/function/Supplier", List.of(), made));
        PointsToSet all = heap.setOf(heap.allocate(HeapObject.Kind.UNKNOWN, Member.PREFAB, call));
        heap.store(all, HeapObject.PREFAB_PARTS, made);
        files.put(call.operation(), all);
        return all;
    }

    /** The components that a prefab or its children may have. Any other object gives itself. */
    public static Stream<HeapObject> componentsOf(Program program, HeapObject object) {
        return Reachable.from(Stream.of(object), holder -> partsOf(program, holder)).stream();
    }

    /** A user's own prefab is taken to stand for those in its fields. */
    private static Stream<HeapObject> partsOf(Program program, HeapObject holder) {
        if (!isPrefab(program, holder)) return Stream.empty();
        return Stream.concat(
                holder.in(HeapObject.PREFAB_PARTS)
                        .flatMap(part -> part.type.startsWith("[") ? part.in(HeapObject.ELEMENTS) : Stream.of(part)),
                holder.contents().filter(held -> isPrefab(program, held)));
    }

    private static boolean isPrefab(Program program, HeapObject object) {
        return object.type.equals(LAZY) || program.is(object.type, Member.PREFAB);
    }
}
