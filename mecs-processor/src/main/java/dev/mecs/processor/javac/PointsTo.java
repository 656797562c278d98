package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Finds which objects each value may refer to, in the whole project and in what the simulation runs of its libraries.
 * It is an inclusion-based points-to analysis. A method is analysed apart for each receiver, caller and {@link Actor},
 * but the order of statements counts only for local variables.
 *
 * <p>Whatever comes from code that is not read is an object of the kind {@code UNKNOWN}, so a rule can always tell that
 * the track was lost. This class reads bodies, and {@link Dispatcher} follows their calls.
 */
final class PointsTo {
    /** Past this many activations, contexts are merged. That bounds the time and can only add findings. */
    private static final int MAX_ACTIVATIONS = 40_000;

    /** The simulation's read of an object's field. */
    record FieldRead(Activation reader, Member field, ObjectSet holders) {}

    private final Program program;
    private final Predicate<Value.Literal> trackedLiterals;
    private final Heap heap;
    private final Dispatcher dispatcher;
    private final Map<Activation.Context, Activation> activations = new LinkedHashMap<>();
    private final Set<MethodCode> entered = new HashSet<>();
    private final ObjectSet thrown;
    private final List<Call> uses = new ArrayList<>();
    private final List<FieldRead> fieldReads = new ArrayList<>();

    /** {@code graph} is the simulation's, and says which libraries matter. */
    PointsTo(Program program, CallGraph graph, Predicate<Value.Literal> trackedLiterals) {
        this.program = program;
        this.trackedLiterals = trackedLiterals;
        heap = new Heap(program, this::initialise);
        thrown = heap.newSet();
        dispatcher = new Dispatcher(program, graph, heap, this);
    }

    Heap heap() {
        return heap;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Every store, and every other use for which MECS008 holds except lambdas and method references. */
    List<Call> uses() {
        return uses;
    }

    List<FieldRead> fieldReads() {
        return fieldReads;
    }

    boolean hasEntered(MethodCode method) {
        return entered.contains(method);
    }

    Activation activate(Activation.Context wanted, @Nullable Step entry) {
        Activation.Context context = activations.size() < MAX_ACTIVATIONS || activations.containsKey(wanted)
                ? wanted
                : new Activation.Context(
                        wanted.method(),
                        wanted.actor(),
                        wanted.failing(),
                        null,
                        null,
                        wanted.call(),
                        List.of(),
                        wanted.root());
        return activations.computeIfAbsent(context, key -> {
            Activation activation = new Activation(context, entry, heap.newSet());
            entered.add(context.method());
            heap.enqueue(() -> read(activation));
            return activation;
        });
    }

    ObjectSet parameter(Activation activation, int index) {
        return activation.parameters.computeIfAbsent(index, key -> heap.newSet());
    }

    void initialise(String type) {
        program.resolve(new Member(type, Member.STATIC_INITIALISER, "()V"))
                .ifPresent(method -> activate(Activation.Context.root(method, Actor.STATIC_INITIALISER), null));
    }

    private void read(Activation activation) {
        MethodCode method = activation.method();
        method.returned().forEach(value -> activation.returned.include(objectsOf(activation, value)));
        if (activation.context.actor().isSimulation()) {
            method.thrown().forEach(value -> thrown.include(objectsOf(activation, value)));
        }
        for (Use use : method.uses()) {
            Call call = new Call(
                    activation,
                    new Step(use, activation.entry),
                    activation.context.actor().at(use.place()),
                    activation.context.failing() || method.isForAnException(use),
                    use.kind(),
                    use.target(),
                    use.operands().stream()
                            .map(operand -> objectsOf(activation, operand))
                            .toList(),
                    resultOf(activation, use));
            if (use.isLambda()) {
                makeFunction(call);
            } else {
                if (call.actor().isChecked() || use.kind() == Use.Kind.STORE) uses.add(call);
                run(call);
            }
        }
    }

    private void makeFunction(Call call) {
        HeapObject function = heap.allocate(HeapObject.Kind.FUNCTION, call.use().implemented(), call);
        for (int i = 0; i < call.operands().size(); i++) {
            heap.slot(function, HeapObject.operand(i)).include(call.operands().get(i));
        }
        call.result().add(function);
    }

    private void run(Call call) {
        List<ObjectSet> operands = call.operands();
        if (call.use().isCall()) {
            dispatcher.call(call);
        } else if (call.kind() == Use.Kind.READ_STATIC) {
            readStatic(call);
        } else if (call.kind() == Use.Kind.WRITE_STATIC && !operands.isEmpty()) {
            program.field(call.target())
                    .ifPresent(field -> heap.staticField(field.id()).include(operands.get(0)));
        } else if (call.kind() == Use.Kind.STORE && operands.size() == 2) {
            heap.store(
                    operands.get(0),
                    call.target().equals(Use.ELEMENT) ? HeapObject.ELEMENTS : call.name(),
                    operands.get(1));
        }
    }

    /** The initialisers of libraries that only the host uses are not read: they may be a whole engine. */
    private void readStatic(Call call) {
        Member field = program.field(call.target()).map(ClassCode.FieldCode::id).orElse(call.target());
        Optional<ClassCode> holder = program.find(field.owner());
        call.result().include(heap.staticField(field));
        if (holder.isPresent() && (!program.isLibrary(holder.get()) || dispatcher.followsLibraries(call))) {
            initialise(field.owner());
        } else {
            String type = Member.typeName(Type.getType(field.descriptor()));
            call.result().include(heap.unknown(type, Actor.STATIC_INITIALISER, call.use()));
        }
    }

    private ObjectSet resultOf(Activation activation, Use use) {
        boolean isObject = use.isLambda()
                || use.kind() == Use.Kind.NEW
                || use.kind() == Use.Kind.READ_STATIC
                || (use.isCall() && !use.target().returnType().isEmpty());
        return isObject ? activation.results.computeIfAbsent(use, key -> heap.newSet()) : ObjectSet.NONE;
    }

    /** The set is complete only when the heap is solved. */
    ObjectSet objectsOf(Activation activation, Value value) {
        boolean inSimulation = activation.context.actor().isSimulation();
        if (value instanceof Value.Parameter parameter && !value.type().isEmpty()) {
            return heap.narrow(parameter(activation, parameter.index()), value.type());
        }
        if (value instanceof Value.Result result && !value.type().isEmpty()) {
            Use use = result.use();
            boolean cast = use.isCall()
                    && !use.isLambda()
                    && !use.target().isConstructor()
                    && !use.target().returnType().equals(value.type());
            return cast || !use.isCall()
                    ? heap.narrow(resultOf(activation, use), value.type())
                    : resultOf(activation, use);
        }
        ObjectSet objects = activation.values.get(value);
        if (objects != null) return objects;
        boolean mayBeObject = mayBeObject(value);
        objects = mayBeObject ? heap.newSet() : ObjectSet.NONE;
        if (mayBeObject || (inSimulation && !value.parts().isEmpty())) {
            activation.values.put(value, objects);
            ObjectSet into = objects;
            heap.enqueue(() -> collect(activation, value, into));
        }
        return objects;
    }

    /** Of all strings, only a pattern that depends on Unicode is of interest to a rule. */
    private boolean mayBeObject(Value value) {
        if (value instanceof Value.Literal literal) return trackedLiterals.test(literal);
        if (value instanceof Value.Made) {
            return value.type().equals(Member.STRING) && !value.parts().isEmpty();
        }
        return !value.type().isEmpty() || value instanceof Value.FloatingPoint || value instanceof Value.AnyOf;
    }

    private void collect(Activation activation, Value value, ObjectSet objects) {
        // A number is no object, but may have been computed from a field.
        if (!(value instanceof Value.Result)) value.parts().forEach(part -> objectsOf(activation, part));
        if (value instanceof Value.Held held) {
            objects.include(load(activation, held));
        } else if (value instanceof Value.AnyOf) {
            ObjectSet any = heap.union(value.parts().stream()
                    .map(part -> objectsOf(activation, part))
                    .toList());
            objects.include(value.type().isEmpty() ? any : heap.narrow(any, value.type()));
        } else if (value instanceof Value.NewArray array) {
            Actor actor = activation.context.actor().at(array.place());
            HeapObject made = heap.allocate(HeapObject.Kind.INSTANCE, array.type(), actor, array.place(), activation);
            array.parts().forEach(part -> heap.slot(made, HeapObject.ELEMENTS).include(objectsOf(activation, part)));
            objects.add(made);
        } else if (value instanceof Value.FloatingPoint number) {
            objects.add(constant(number.box(), number.box()));
        } else if (value instanceof Value.Caught && activation.context.actor().isSimulation()) {
            // The JDK's exceptions hold nothing of the game's.
            if (!program.jdk().has(value.type())) objects.include(heap.narrow(thrown, value.type()));
        } else if (value instanceof Value.ClassLiteral literal) {
            objects.add(constant(literal.type(), literal));
        } else if (value instanceof Value.Literal literal) {
            objects.add(constant(Member.STRING, literal));
        } else if (value.type().equals(Member.STRING)) {
            value.parts().forEach(part -> objects.include(heap.narrow(objectsOf(activation, part), Member.STRING)));
        }
    }

    private ObjectSet load(Activation activation, Value.Held held) {
        String slot = held.field() == null ? HeapObject.ELEMENTS : held.field().name();
        ObjectSet holders = objectsOf(activation, held.holder());
        if (held.field() != null && activation.context.actor().isSimulation()) {
            fieldReads.add(new FieldRead(activation, held.field(), holders));
        }
        return held.type().isEmpty() ? ObjectSet.NONE : heap.narrow(heap.load(holders, slot, held.type()), held.type());
    }

    /** An immutable object, which is the same wherever it is made. */
    HeapObject constant(String type, Object value) {
        return heap.allocate(HeapObject.Kind.INSTANCE, type, Actor.SIMULATION, value, null);
    }
}
