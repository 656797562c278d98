package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Runs a {@link PointsToAnalysis} from every method that MECS or outside code may call, and supplies the arguments of
 * each.
 */
public final class PointsToRoots {
    /** A {@code @Resource} parameter of a game method. */
    public record Resource(MethodCode method, String type, PointsToSet objects) {}

    /** The allocation site of a root's argument, and of the objects that it holds. */
    public record Argument(MethodCode method, int position, String type) {}

    private final Program program;
    private final PointsToAnalysis pointsTo;
    private final AbstractHeap heap;
    private final List<Resource> resources = new ArrayList<>();
    private final Map<String, PointsToSet> resourcesByType = new LinkedHashMap<>();
    private final Set<HeapObject> constructed = new HashSet<>();
    private int linked;

    public PointsToRoots(Program program, PointsToAnalysis pointsTo) {
        this.program = program;
        this.pointsTo = pointsTo;
        heap = pointsTo.heap();
    }

    public List<Resource> resources() {
        return resources;
    }

    /** Runs the analysis to its end. {@code paths} is all that the simulation may reach, checked by types alone. */
    public void analyse(List<ClassCode.Entry> simulation, List<ClassCode.Entry> views, List<CallPath> paths) {
        simulation.forEach(this::startInSimulation);
        views.forEach(entry -> startInHost(entry.site().method()));
        program.own().forEach(code -> pointsTo.initialise(code.name()));
        paths.stream()
                .map(path -> path.operation().method())
                .filter(MethodCode::isStaticInitialiser)
                .forEach(method -> pointsTo.initialise(method.owner().name()));
        Set<String> called = program.ownOperations()
                .filter(Operation::isCall)
                .map(operation -> nameOf(operation.target()))
                .collect(Collectors.toSet());
        List<MethodCode> own = program.own().stream()
                .flatMap(code -> code.methods().values().stream())
                .filter(method -> !method.id().name().startsWith("lambda$"))
                .toList();
        // A method gets unknown arguments only if no caller is found, so those that nothing names go first.
        own.stream().filter(method -> !called.contains(nameOf(method.id()))).forEach(this::startInHost);
        heap.solve();
        own.forEach(method -> {
            startInHost(method);
            heap.solve();
        });
        solveToFixpoint();
        for (CallPath path : paths) {
            startUnreached(path);
        }
        solveToFixpoint();
    }

    private static String nameOf(Member method) {
        return method.name().startsWith("<") ? method.owner() + method.key() : method.name();
    }

    private void startInSimulation(ClassCode.Entry entry) {
        MethodCode method = entry.site().method();
        boolean builds = entry.parameterAnnotations().stream().anyMatch(annotations -> annotations.contains("Builds"));
        ExecutionDomain domain =
                builds ? new ExecutionDomain(ExecutionDomain.Kind.BUILDER, method) : ExecutionDomain.SIMULATION;
        Activation activation = pointsTo.activate(Activation.Context.root(method, domain), null);
        List<String> types = method.id().parameterTypes();
        for (int i = 0; i < types.size(); i++) {
            PointsToSet parameter = pointsTo.parameter(activation, i);
            Set<String> annotations = entry.parameterAnnotations().get(i);
            String type = types.get(i);
            if (annotations.contains("Resource")) {
                parameter.include(resource(type));
                resources.add(new Resource(method, type, parameter));
            } else if (Collections.disjoint(annotations, ClassCode.CONSTRUCTED_ANNOTATIONS)) {
                parameter.include(heap.unknown(type, domain, new Argument(method, i, type)));
            } else {
                Member constructor = new Member(type, Member.CONSTRUCTOR, "()V");
                CallPath path =
                        new CallPath(new Operation(Operation.Kind.NEW, constructor, List.of(), entry.site(), ""), null);
                pointsTo.dispatcher()
                        .call(new Call(
                                activation,
                                path,
                                domain.at(entry.site()),
                                false,
                                Operation.Kind.NEW,
                                constructor,
                                List.of(heap.newSet()),
                                parameter));
                if (annotations.contains("Builds")) resource(type).include(parameter);
            }
        }
    }

    /**
     * The objects that a resource may be. For a class of the JDK, which is too common for every instance to count,
     * those are only the ones given to a builder.
     */
    private PointsToSet resource(String type) {
        return resourcesByType.computeIfAbsent(type, key -> heap.newSet());
    }

    private void startInHost(MethodCode method) {
        if (pointsTo.hasEntered(method) || method.form() == MethodCode.Form.NATIVE) return;
        Activation activation = pointsTo.activate(Activation.Context.root(method, ExecutionDomain.HOST), null);
        List<String> types = new ArrayList<>(method.id().parameterTypes());
        if (method.form() == MethodCode.Form.INSTANCE) {
            types.add(0, method.owner().name());
        }
        for (int i = 0; i < types.size(); i++) {
            pointsTo.parameter(activation, i)
                    .include(heap.unknown(types.get(i), ExecutionDomain.HOST, new Argument(method, i, types.get(i))));
        }
    }

    /** Analyses a method that the JDK calls back in a way that is not modelled. Its arguments get no objects. */
    private void startUnreached(CallPath path) {
        MethodCode method = path.operation().method();
        if (!pointsTo.hasEntered(method) && !program.isLibrary(method.owner())) {
            pointsTo.activate(Activation.Context.root(method, ExecutionDomain.SIMULATION), path.previous());
            heap.solve();
        }
    }

    /** Solves, fills what is still empty with objects from outside, and repeats until that adds nothing. */
    private void solveToFixpoint() {
        do {
            heap.solve();
            linkGivenResources();
            heap.solve();
            resourcesByType.forEach(this::supply);
            heap.solve();
            heap.holdersOfEmptySlots().forEach(this::construct);
            heap.solve();
        } while (heap.fillEmptySlots());
    }

    private void linkGivenResources() {
        List<Call> calls = pointsTo.dispatcher().mecsCalls();
        for (; linked < calls.size(); linked++) {
            Call call = calls.get(linked);
            if (call.name().equals("resource")
                    && call.target().owner().equals(Member.RUNTIME + "Simulation$Builder")
                    && call.arguments().size() >= 2) {
                call.arguments()
                        .get(0)
                        .watch(named -> resourcesByType.forEach((type, objects) -> {
                            if (!(named.site instanceof Value.ClassLiteral literal)
                                    || literal.named().equals(type)) {
                                objects.include(heap.narrow(call.arguments().get(1), type));
                            }
                        }));
            }
        }
    }

    private void supply(String type, PointsToSet objects) {
        if (objects.stream().anyMatch(object -> object.domain.kind() == ExecutionDomain.Kind.BUILDER)) return;
        PointsToSet made = heap.instancesOf(type);
        objects.include(made);
        if (objects.isEmpty() && made.isEmpty()) objects.include(heap.unknown(type, ExecutionDomain.HOST, type));
    }

    /** Whoever made an unknown object ran one of its constructors, which may tell what its fields hold. */
    private void construct(HeapObject object) {
        if (object.kind != HeapObject.Kind.UNKNOWN
                || !object.domain.equals(ExecutionDomain.HOST)
                || !constructed.add(object)) {
            return;
        }
        program.find(object.type).stream()
                .flatMap(code -> code.methods().values().stream())
                .filter(method -> method.id().isConstructor())
                .forEach(constructor -> {
                    Activation activation = pointsTo.activate(
                            new Activation.Context(
                                    constructor, ExecutionDomain.HOST, false, object, null, null, List.of(), null),
                            null);
                    pointsTo.parameter(activation, 0).add(object);
                    List<String> types = constructor.id().parameterTypes();
                    for (int i = 0; i < types.size(); i++) {
                        pointsTo.parameter(activation, i + 1)
                                .include(heap.unknown(types.get(i), ExecutionDomain.HOST, object.site));
                    }
                });
    }
}
