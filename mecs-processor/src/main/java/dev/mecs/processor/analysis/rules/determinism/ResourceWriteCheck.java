package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToRoots;
import dev.mecs.processor.analysis.callgraph.PointsToSet;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the simulation's writes to a {@code @Resource} or to any object that it holds. */
final class ResourceWriteCheck {
    private static final String WHY =
            "a resource is outside the game's state, so a restore, a replay or another thread sees other values";

    private final Program program;
    private final Map<HeapObject, List<PointsToRoots.Resource>> holders = new HashMap<>();

    ResourceWriteCheck(Program program, List<PointsToRoots.Resource> resources) {
        this.program = program;
        Map<String, Set<HeapObject>> byType = new HashMap<>();
        for (PointsToRoots.Resource resource : resources) {
            byType.computeIfAbsent(resource.type(), key -> contentsOf(resource.objects()))
                    .forEach(object -> holders.computeIfAbsent(object, key -> new ArrayList<>())
                            .add(resource));
        }
    }

    private Set<HeapObject> contentsOf(PointsToSet resource) {
        return Reachable.from(
                resource.stream(), object -> object.contents().filter(held -> !program.isEnum(held.type)));
    }

    /** The parameters through which an object is shared. */
    List<PointsToRoots.Resource> holding(HeapObject object) {
        return holders.getOrDefault(object, List.of());
    }

    /** The objects that a write changes, and that are a resource's and not the writer's own. */
    Stream<HeapObject> changedBy(HeapWrite write) {
        ExecutionDomain writer = write.call().domain();
        return write.objects().stream()
                .filter(object -> writer.isSimulation() && holders.containsKey(object))
                .filter(object -> object.domain.shares() ? !object.domain.equals(writer) : isKeptIterator(object));
    }

    /** The simulation may make an iterator that a library's collection then keeps for all its users. */
    private boolean isKeptIterator(HeapObject object) {
        return object.kind == HeapObject.Kind.INSTANCE && program.is(object.type, "java/util/Iterator");
    }

    Violation describe(HeapWrite write, HeapObject object) {
        CallPath path = write.call().path();
        List<PointsToRoots.Resource> resources = holding(object);
        PointsToRoots.Resource resource = resources.stream()
                .filter(each -> each.method().equals(path.root()))
                .findFirst()
                .orElse(resources.get(0));
        String fix = isKeptIterator(object)
                ? "The collection reuses one iterator, which threads and rooms would share. Loop over its indices, or"
                        + " make a new iterator."
                : object.domain.kind() == ExecutionDomain.Kind.BUILDER
                        ? "Only the system that @Builds it may change it. Change a copy, or take a @Scratch parameter."
                        : "Keep what changes in a component (a singleton for a global). Change a copy, take a @Scratch"
                                + " parameter for a buffer, or derive the object with @Builds.";
        return new Violation(
                path,
                "changes",
                "the @Resource " + Member.simpleName(resource.type()) + " (" + write.what() + ")",
                WHY,
                fix);
    }
}
