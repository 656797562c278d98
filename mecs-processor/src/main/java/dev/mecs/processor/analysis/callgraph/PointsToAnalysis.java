package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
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
 * Finds the objects that each value may refer to, in the whole project and in the library code that the simulation
 * runs. It is an inclusion-based analysis. A method is analysed separately for each receiver, caller and
 * {@link ExecutionDomain}, and only local variables are flow-sensitive.
 *
 * <p>Whatever comes from unread code is an object of the kind {@code UNKNOWN}, so a check can always tell when
 * information is missing. This class adds the constraints of each body, and {@link Dispatcher} resolves its calls.
 */
public final class PointsToAnalysis {
    /** Past this many activations, contexts are merged. That bounds the time and can only add findings. */
    private static final int MAX_ACTIVATIONS = 40_000;

    /** The simulation's read of an object's field. */
    public record FieldRead(Activation reader, Member field, PointsToSet holders) {}

    private final Program program;
    private final Predicate<Value.Literal> trackedLiterals;
    private final AbstractHeap heap;
    private final Dispatcher dispatcher;
    private final Map<Activation.Context, Activation> activations = new LinkedHashMap<>();
    private final Set<MethodCode> entered = new HashSet<>();
    private final PointsToSet thrown;
    private final List<Call> operations = new ArrayList<>();
    private final List<FieldRead> fieldReads = new ArrayList<>();

    /**
     * {@code graph} is the simulation's call graph, which decides the library code to analyse. A string constant gets
     * an object only if it matches {@code trackedLiterals}.
     */
    public PointsToAnalysis(Program program, CallGraph graph, Predicate<Value.Literal> trackedLiterals) {
        this.program = program;
        this.trackedLiterals = trackedLiterals;
        heap = new AbstractHeap(program, this::initialise);
        thrown = heap.newSet();
        dispatcher = new Dispatcher(program, graph, heap, this);
    }

    public AbstractHeap heap() {
        return heap;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    /**
     * Every store, and every other operation that is checked for determinism, except the creation of lambdas and method
     * references.
     */
    public List<Call> operations() {
        return operations;
    }

    public List<FieldRead> fieldReads() {
        return fieldReads;
    }

    boolean hasEntered(MethodCode method) {
        return entered.contains(method);
    }

    Activation activate(Activation.Context wanted, @Nullable CallPath entry) {
        Activation.Context context = activations.size() < MAX_ACTIVATIONS || activations.containsKey(wanted)
                ? wanted
                : new Activation.Context(
                        wanted.method(),
                        wanted.domain(),
                        wanted.forException(),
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

    PointsToSet parameter(Activation activation, int index) {
        return activation.parameters.computeIfAbsent(index, key -> heap.newSet());
    }

    void initialise(String type) {
        program.resolve(new Member(type, Member.STATIC_INITIALISER, "()V"))
                .ifPresent(
                        method -> activate(Activation.Context.root(method, ExecutionDomain.STATIC_INITIALISER), null));
    }

    private void read(Activation activation) {
        MethodCode method = activation.method();
        method.returned().forEach(value -> activation.returned.include(objectsOf(activation, value)));
        if (activation.context.domain().isSimulation()) {
            method.thrown().forEach(value -> thrown.include(objectsOf(activation, value)));
        }
        for (Operation operation : method.operations()) {
            Call call = new Call(
                    activation,
                    new CallPath(operation, activation.entry),
                    activation.context.domain().at(operation.site()),
                    activation.context.forException() || method.isForAnException(operation),
                    operation.kind(),
                    operation.target(),
                    operation.operands().stream()
                            .map(operand -> objectsOf(activation, operand))
                            .toList(),
                    resultOf(activation, operation));
            if (operation.isLambda()) {
                makeFunction(call);
            } else {
                if (call.domain().isChecked() || operation.kind() == Operation.Kind.STORE) operations.add(call);
                run(call);
            }
        }
    }

    private void makeFunction(Call call) {
        HeapObject function =
                heap.allocate(HeapObject.Kind.FUNCTION, call.operation().implemented(), call);
        for (int i = 0; i < call.operands().size(); i++) {
            heap.slot(function, HeapObject.operand(i)).include(call.operands().get(i));
        }
        call.result().add(function);
    }

    private void run(Call call) {
        List<PointsToSet> operands = call.operands();
        if (call.operation().isCall()) {
            dispatcher.call(call);
        } else if (call.kind() == Operation.Kind.READ_STATIC) {
            readStatic(call);
        } else if (call.kind() == Operation.Kind.WRITE_STATIC && !operands.isEmpty()) {
            program.field(call.target())
                    .ifPresent(field -> heap.staticField(field.id()).include(operands.get(0)));
        } else if (call.kind() == Operation.Kind.STORE && operands.size() == 2) {
            heap.store(
                    operands.get(0),
                    call.target().equals(Operation.ELEMENT) ? HeapObject.ELEMENTS : call.name(),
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
            call.result().include(heap.unknown(type, ExecutionDomain.STATIC_INITIALISER, call.operation()));
        }
    }

    private PointsToSet resultOf(Activation activation, Operation operation) {
        boolean isObject = operation.isLambda()
                || operation.kind() == Operation.Kind.NEW
                || operation.kind() == Operation.Kind.READ_STATIC
                || (operation.isCall() && !operation.target().returnType().isEmpty());
        return isObject ? activation.results.computeIfAbsent(operation, key -> heap.newSet()) : PointsToSet.NONE;
    }

    /** The set is complete only when the heap is solved. */
    public PointsToSet objectsOf(Activation activation, Value value) {
        boolean inSimulation = activation.context.domain().isSimulation();
        if (value instanceof Value.Parameter parameter && !value.type().isEmpty()) {
            return heap.narrow(parameter(activation, parameter.index()), value.type());
        }
        if (value instanceof Value.Result result && !value.type().isEmpty()) {
            Operation operation = result.operation();
            boolean cast = operation.isCall()
                    && !operation.isLambda()
                    && !operation.target().isConstructor()
                    && !operation.target().returnType().equals(value.type());
            return cast || !operation.isCall()
                    ? heap.narrow(resultOf(activation, operation), value.type())
                    : resultOf(activation, operation);
        }
        PointsToSet objects = activation.values.get(value);
        if (objects != null) return objects;
        boolean mayBeObject = mayBeObject(value);
        objects = mayBeObject ? heap.newSet() : PointsToSet.NONE;
        if (mayBeObject || (inSimulation && !value.parts().isEmpty())) {
            activation.values.put(value, objects);
            PointsToSet into = objects;
            heap.enqueue(() -> collect(activation, value, into));
        }
        return objects;
    }

    /**
     * Strings are not tracked, except for the constants that a check asks for and the concatenations that may hold
     * them.
     */
    private boolean mayBeObject(Value value) {
        if (value instanceof Value.Literal literal) return trackedLiterals.test(literal);
        if (value instanceof Value.Computed) {
            return value.type().equals(Member.STRING) && !value.parts().isEmpty();
        }
        return !value.type().isEmpty() || value instanceof Value.FloatingPoint || value instanceof Value.AnyOf;
    }

    private void collect(Activation activation, Value value, PointsToSet objects) {
        // A number is no object, but may have been computed from a field.
        if (!(value instanceof Value.Result)) value.parts().forEach(part -> objectsOf(activation, part));
        if (value instanceof Value.Load held) {
            objects.include(load(activation, held));
        } else if (value instanceof Value.AnyOf) {
            PointsToSet any = heap.union(value.parts().stream()
                    .map(part -> objectsOf(activation, part))
                    .toList());
            objects.include(value.type().isEmpty() ? any : heap.narrow(any, value.type()));
        } else if (value instanceof Value.NewArray array) {
            ExecutionDomain domain = activation.context.domain().at(array.site());
            HeapObject made = heap.allocate(HeapObject.Kind.INSTANCE, array.type(), domain, array.site(), activation);
            array.parts().forEach(part -> heap.slot(made, HeapObject.ELEMENTS).include(objectsOf(activation, part)));
            objects.add(made);
        } else if (value instanceof Value.FloatingPoint number) {
            objects.add(constant(number.box(), number.box()));
        } else if (value instanceof Value.Caught && activation.context.domain().isSimulation()) {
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

    private PointsToSet load(Activation activation, Value.Load held) {
        String slot = held.field() == null ? HeapObject.ELEMENTS : held.field().name();
        PointsToSet holders = objectsOf(activation, held.holder());
        if (held.field() != null && activation.context.domain().isSimulation()) {
            fieldReads.add(new FieldRead(activation, held.field(), holders));
        }
        return held.type().isEmpty()
                ? PointsToSet.NONE
                : heap.narrow(heap.load(holders, slot, held.type()), held.type());
    }

    /** An immutable object, which is the same wherever it is made. */
    HeapObject constant(String type, Object value) {
        return heap.allocate(HeapObject.Kind.INSTANCE, type, ExecutionDomain.SIMULATION, value, null);
    }
}
