package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Starts a {@link PointsTo} analysis at all that MECS or the outside may call, and gives each root its arguments. */
final class Roots {
    /** A {@code @Resource} parameter of a game method. */
    record Resource(MethodCode method, String type, ObjectSet objects) {}

    /** The site of what a root is given, and of all that this holds. */
    record Argument(MethodCode method, String type) {}

    private final Program program;
    private final PointsTo pointsTo;
    private final Heap heap;
    private final List<Resource> resources = new ArrayList<>();
    private final Map<String, ObjectSet> resourcesByType = new LinkedHashMap<>();
    private final Set<HeapObject> constructed = new HashSet<>();
    private int linked;

    Roots(Program program, PointsTo pointsTo) {
        this.program = program;
        this.pointsTo = pointsTo;
        heap = pointsTo.heap();
    }

    List<Resource> resources() {
        return resources;
    }

    /** Runs the analysis to its end. {@code steps} is all that the simulation may reach, judged by types alone. */
    void analyse(List<ClassCode.Entry> simulation, List<ClassCode.Entry> views, List<Step> steps) {
        simulation.forEach(this::startInSimulation);
        views.forEach(entry -> startInHost(entry.place().method()));
        program.own().forEach(code -> pointsTo.initialise(code.name()));
        steps.stream()
                .map(step -> step.use().method())
                .filter(MethodCode::isStaticInitialiser)
                .forEach(method -> pointsTo.initialise(method.owner().name()));
        Set<String> called = program.ownUses()
                .filter(Use::isCall)
                .map(use -> nameOf(use.target()))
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
        settle();
        for (Step step : steps) {
            startUnfound(step);
        }
        settle();
    }

    private static String nameOf(Member method) {
        return method.name().startsWith("<") ? method.owner() + method.key() : method.name();
    }

    private void startInSimulation(ClassCode.Entry entry) {
        MethodCode method = entry.place().method();
        boolean builds = entry.parameterMarks().stream().anyMatch(marks -> marks.contains("Builds"));
        Actor actor = builds ? new Actor(Actor.Kind.BUILDER, method) : Actor.SIMULATION;
        Activation activation = pointsTo.activate(Activation.Context.root(method, actor), null);
        List<String> types = method.id().parameterTypes();
        for (int i = 0; i < types.size(); i++) {
            ObjectSet parameter = pointsTo.parameter(activation, i);
            Set<String> marks = entry.parameterMarks().get(i);
            String type = types.get(i);
            if (marks.contains("Resource")) {
                parameter.include(resource(type));
                resources.add(new Resource(method, type, parameter));
            } else if (Collections.disjoint(marks, ClassCode.CONSTRUCTED_MARKS)) {
                parameter.include(heap.unknown(type, actor, new Argument(method, type)));
            } else {
                Member constructor = new Member(type, Member.CONSTRUCTOR, "()V");
                Step step = new Step(new Use(Use.Kind.NEW, constructor, List.of(), entry.place(), ""), null);
                pointsTo.dispatcher()
                        .call(new Call(
                                activation,
                                step,
                                actor.at(entry.place()),
                                false,
                                Use.Kind.NEW,
                                constructor,
                                List.of(heap.newSet()),
                                parameter));
                if (marks.contains("Builds")) resource(type).include(parameter);
            }
        }
    }

    /** A class of the JDK is too common for each of its objects to count, so only what is given to a builder does. */
    private ObjectSet resource(String type) {
        return resourcesByType.computeIfAbsent(type, key -> heap.newSet());
    }

    private void startInHost(MethodCode method) {
        if (pointsTo.hasEntered(method) || method.form() == MethodCode.Form.NATIVE) return;
        Activation activation = pointsTo.activate(Activation.Context.root(method, Actor.HOST), null);
        List<String> types = new ArrayList<>(method.id().parameterTypes());
        if (method.form() == MethodCode.Form.INSTANCE) {
            types.add(0, method.owner().name());
        }
        for (int i = 0; i < types.size(); i++) {
            pointsTo.parameter(activation, i)
                    .include(heap.unknown(types.get(i), Actor.HOST, new Argument(method, types.get(i))));
        }
    }

    /** What the JDK calls back in a way that is not modelled is still read, with no objects for arguments. */
    private void startUnfound(Step step) {
        MethodCode method = step.use().method();
        if (!pointsTo.hasEntered(method) && !program.isLibrary(method.owner())) {
            pointsTo.activate(Activation.Context.root(method, Actor.SIMULATION), step.previous());
            heap.solve();
        }
    }

    /** Only when nothing more is found can it be said what comes from outside. That may lead to more. */
    private void settle() {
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

    private void supply(String type, ObjectSet objects) {
        if (objects.stream().anyMatch(object -> object.actor.kind() == Actor.Kind.BUILDER)) return;
        ObjectSet made = heap.instancesOf(type);
        objects.include(made);
        if (objects.isEmpty() && made.isEmpty()) objects.include(heap.unknown(type, Actor.HOST, type));
    }

    /** Whoever made an unknown object ran one of its constructors, which may tell what its fields hold. */
    private void construct(HeapObject object) {
        if (object.kind != HeapObject.Kind.UNKNOWN || !object.actor.equals(Actor.HOST) || !constructed.add(object)) {
            return;
        }
        program.find(object.type).stream()
                .flatMap(code -> code.methods().values().stream())
                .filter(method -> method.id().isConstructor())
                .forEach(constructor -> {
                    Activation activation = pointsTo.activate(
                            new Activation.Context(constructor, Actor.HOST, false, object, null, null, List.of(), null),
                            null);
                    pointsTo.parameter(activation, 0).add(object);
                    List<String> types = constructor.id().parameterTypes();
                    for (int i = 0; i < types.size(); i++) {
                        pointsTo.parameter(activation, i + 1)
                                .include(heap.unknown(types.get(i), Actor.HOST, object.site));
                    }
                });
    }
}
