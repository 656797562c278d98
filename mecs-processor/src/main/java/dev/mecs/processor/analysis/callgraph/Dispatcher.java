package dev.mecs.processor.analysis.callgraph;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Resolves each call for the {@link PointsToAnalysis}: to a method body, a lambda, the model of the JDK, or code that
 * is not read. It also lists the calls by kind, for the checks.
 */
public final class Dispatcher {
    /** What a lambda inherits from the JDK's interfaces. Any other call on it runs its body. */
    private static final Pattern INHERITED = Pattern.compile(
            "and|or|negate|andThen|compose|reversed|thenComparing\\w*|equals|hashCode|toString|getClass|forEach"
                    + "|spliterator");

    private static final int MAX_EARLIER_CALLS = 3;

    private final Program program;
    private final CallGraph graph;
    private final AbstractHeap heap;
    private final PointsToAnalysis pointsTo;
    private final JdkModel jdk;
    private final PrefabModel prefabs;
    private final List<Call> jdkCalls = new ArrayList<>();
    private final List<Call> mecsCalls = new ArrayList<>();
    private final List<Call> unreadCalls = new ArrayList<>();
    private final List<Call> suppressedLibraryCalls = new ArrayList<>();
    private final Map<Operation, Set<MethodCode>> bodies = new LinkedHashMap<>();
    private final Map<Operation, Set<Operation>> functions = new LinkedHashMap<>();

    Dispatcher(Program program, CallGraph graph, AbstractHeap heap, PointsToAnalysis pointsTo) {
        this.program = program;
        this.graph = graph;
        this.heap = heap;
        this.pointsTo = pointsTo;
        jdk = new JdkModel(program, heap, this);
        prefabs = new PrefabModel(program, heap, this);
    }

    /** The calls that end in the JDK. A virtual one has only the receivers that do. */
    public List<Call> jdkCalls() {
        return jdkCalls;
    }

    /** The calls of MECS and of the accessors that it generates. */
    public List<Call> mecsCalls() {
        return mecsCalls;
    }

    /** The virtual calls that resolved to no readable body, each with only the receivers for which that happened. */
    public List<Call> unreadCalls() {
        return unreadCalls;
    }

    /** The simulation's calls into libraries where MECS008 is suppressed. They are not followed. */
    public List<Call> suppressedLibraryCalls() {
        return suppressedLibraryCalls;
    }

    /** Adds the resolved targets to a call graph, which declared types alone may not show. */
    public void addTargetsTo(CallGraph target) {
        bodies.forEach((call, methods) -> methods.forEach(method -> target.addTarget(call, method)));
        functions.forEach((call, lambdas) -> lambdas.forEach(lambda -> target.addTarget(call, lambda)));
    }

    void call(Call call) {
        if (call.kind() == Operation.Kind.NEW) {
            construct(call);
        } else if (prefabs.covers(call.target())) {
            prefabs.apply(call);
        } else if (call.kind() == Operation.Kind.VIRTUAL && !call.operands().isEmpty()) {
            callVirtual(call);
        } else {
            program.resolve(call.target()).ifPresentOrElse(body -> callBody(call, body), () -> callWithoutBody(call));
        }
    }

    private void construct(Call call) {
        HeapObject made = heap.allocate(HeapObject.Kind.INSTANCE, call.target().owner(), call);
        call.result().add(made);
        List<PointsToSet> operands = new ArrayList<>(call.operands());
        if (!operands.isEmpty()) operands.set(0, heap.setOf(made));
        call(new Call(
                call.from(),
                call.path(),
                call.domain(),
                call.forException(),
                Operation.Kind.CALL,
                call.target(),
                operands,
                heap.newSet()));
    }

    private void callBody(Call call, MethodCode body) {
        if (body.form() == MethodCode.Form.INSTANCE && !call.operands().isEmpty()) {
            call.operands().get(0).watch(receiver -> enter(call, body, receiver));
        } else {
            enter(call, body, null);
        }
    }

    private void callWithoutBody(Call call) {
        // An enum's values() and valueOf have no source.
        boolean givesConstants = !call.hasReceiver()
                && program.isEnum(call.target().owner())
                && !program.jdk().has(call.target().owner());
        if (!givesConstants && program.inJdk(call.kind(), call.target()).isPresent()) {
            jdkCalls.add(call);
            jdk.apply(call);
        } else {
            if (program.isMecs(call.target().owner())) mecsCalls.add(call);
            skip(call);
        }
    }

    private void callVirtual(Call call) {
        PointsToSet receivers = heap.union(List.of(call.operands().get(0)));
        List<PointsToSet> operands = new ArrayList<>(call.operands());
        PointsToSet bodiless = heap.newSet();
        operands.set(0, bodiless);
        Call rest = call.then(call.target(), operands, call.result());
        String owner = call.target().owner();
        // Strings, numbers and accessors may have no abstract object, so a call on one is handled without a receiver.
        boolean atOnce = program.isMecs(owner)
                || (program.jdk().has(owner)
                        && !program.is(owner, "java/lang/Iterable")
                        && !program.is(owner, "java/util/Map")
                        && program.jdk().functionOf(owner).isEmpty());
        if (atOnce) callWithoutBody(rest);
        receivers.watch(receiver -> {
            if (dispatch(call, receiver, receivers)) return;
            boolean first = bodiless.isEmpty();
            bodiless.add(receiver);
            if (first) unreadCalls.add(rest);
            if (first && !atOnce) callWithoutBody(rest);
            receivers.include(jdk.partsAskedFor(call, receiver));
        });
    }

    /** Enters the body that a call runs on this receiver, and returns whether there is one. */
    private boolean dispatch(Call call, HeapObject receiver, PointsToSet receivers) {
        Optional<MethodCode> body = program.resolve(call.target().on(receiver.type));
        if (receiver.kind == HeapObject.Kind.UNKNOWN && !program.jdk().has(receiver.type)) {
            receivers.include(implementations(receiver));
        }
        if (body.isPresent()) {
            // A lookup gives the same result whatever the hash code of its key is.
            if (!call.target().isGenericHash()) enter(call, body.get(), receiver);
            return true;
        }
        if (receiver.kind != HeapObject.Kind.FUNCTION
                || INHERITED.matcher(call.name()).matches()) return false;
        invoke(call, receiver, call.arguments(), call.result());
        return true;
    }

    /** An unknown object of an abstract type may be of any class that the project has. */
    private PointsToSet implementations(HeapObject unknown) {
        boolean first = !unknown.slots.containsKey(HeapObject.operand(0));
        PointsToSet all = heap.slot(unknown, HeapObject.operand(0));
        if (first
                && program.find(unknown.type)
                        .filter(code -> code.is(ClassCode.Trait.ABSTRACT))
                        .isPresent()) {
            all.include(heap.instancesOf(unknown.type));
            program.neverConstructed(unknown.type)
                    .forEach(type -> all.include(heap.unknown(type, unknown.domain, unknown.site)));
        }
        return all;
    }

    /** Calls functions of one of the JDK's interfaces. If there are too few arguments, the last is repeated. */
    void invoke(Call call, PointsToSet called, String type, List<PointsToSet> arguments, PointsToSet result) {
        program.jdk().functionOf(type).ifPresent(method -> {
            List<PointsToSet> operands = new ArrayList<>(List.of(called));
            operands.addAll(padded(arguments, method.parameterTypes().size()));
            call(call.then(method, operands, result));
        });
    }

    private List<PointsToSet> padded(List<PointsToSet> arguments, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> arguments.isEmpty() ? heap.newSet() : arguments.get(Math.min(i, arguments.size() - 1)))
                .toList();
    }

    private void invoke(Call call, HeapObject function, List<PointsToSet> given, PointsToSet result) {
        Operation lambda = Objects.requireNonNull(function.madeBy);
        if (isTracked(call)) {
            functions
                    .computeIfAbsent(call.operation(), key -> new LinkedHashSet<>())
                    .add(lambda);
        }
        Optional<MethodCode> body =
                program.resolve(lambda.target()).filter(found -> lambda.kind() == Operation.Kind.CALL);
        MethodCode.Form form = body.map(MethodCode::form).orElse(MethodCode.Form.STATIC);
        List<PointsToSet> operands = new ArrayList<>();
        if (lambda.kind() == Operation.Kind.NEW) operands.add(heap.newSet());
        for (int i = 0; i < lambda.operands().size(); i++) {
            operands.add(heap.slot(function, HeapObject.operand(i)));
        }
        int count = lambda.target().parameterTypes().size();
        if (form == MethodCode.Form.SOURCE_LAMBDA) {
            operands.addAll(0, padded(given, count));
        } else {
            boolean hasReceiver = lambda.kind() != Operation.Kind.CALL || form == MethodCode.Form.INSTANCE;
            operands.addAll(padded(given, count + (hasReceiver ? 1 : 0) - operands.size()));
        }
        if (lambda.kind() == Operation.Kind.VIRTUAL) {
            operands.set(0, heap.narrow(operands.get(0), lambda.target().owner()));
        }
        String returned = Type.getReturnType(lambda.target().descriptor()).getDescriptor();
        if (Value.ofType(Value.unknown(""), returned) instanceof Value.FloatingPoint boxed) {
            result.add(pointsTo.constant(boxed.box(), boxed.box()));
        }
        Call inner = new Call(
                call.from(),
                new CallPath(lambda, call.path()),
                call.domain().at(lambda.site()),
                call.forException(),
                lambda.kind(),
                lambda.target(),
                operands,
                result);
        if (body.isPresent() && lambda.name().startsWith("lambda$")) {
            bind(
                    inner,
                    pointsTo.activate(contextOf(call, inner.domain(), body.get(), null, function), inner.path()),
                    0);
        } else if (!isWithin(call, lambda)) {
            call(inner);
        }
    }

    /** Detects a cycle with no method body in it, which a reference such as {@code f::apply} can form. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isWithin(Call call, Operation reference) {
        return call.path()
                .backwards()
                .takeWhile(path -> path != call.from().entry)
                .anyMatch(path -> path.operation().equals(reference));
    }

    /** Whether MECS008 holds for the call. Other code is followed only as far as it can affect the simulation. */
    boolean followsLibraries(Call call) {
        return call.domain().isChecked() && (call.domain().isSimulation() || graph.reaches(call.operation()));
    }

    private static boolean isTracked(Call call) {
        return call.domain().isChecked() && !call.forException();
    }

    private void enter(Call call, MethodCode body, @Nullable HeapObject receiver) {
        if (isTracked(call)) {
            bodies.computeIfAbsent(call.operation(), key -> new LinkedHashSet<>())
                    .add(body);
        }
        if (body.form() != MethodCode.Form.NATIVE && isFollowed(call, body, receiver)) {
            follow(call, body, receiver);
            return;
        }
        if (receiver != null && body.id().isConstructor()) receiver.unread = true;
        skip(call);
        if (call.domain().equals(ExecutionDomain.SUPPRESSED)) suppressedLibraryCalls.add(call);
        if (!call.domain().equals(ExecutionDomain.HOST)) return;
        // Library code that the host runs on a static object is followed, to see whether it changes the object.
        if (receiver != null && isStatic(receiver)) {
            follow(call, body, receiver);
        } else {
            call.arguments()
                    .forEach(argument -> argument.watch(object -> {
                        if (isStatic(object)) follow(call, body, receiver);
                    }));
        }
    }

    /** A library is also followed where the host makes a resource with it, or where it is given a part of MECS. */
    private boolean isFollowed(Call call, MethodCode body, @Nullable HeapObject receiver) {
        return followsLibraries(call)
                || !program.isLibrary(body.owner())
                || (!call.domain().isSimulation()
                        && graph.isSupplied(receiver == null ? body.owner().name() : receiver.type))
                || body.id().descriptor().contains(Member.RUNTIME);
    }

    private void follow(Call call, MethodCode body, @Nullable HeapObject receiver) {
        Activation activation = pointsTo.activate(contextOf(call, call.domain(), body, receiver, null), call.path());
        if (receiver != null) pointsTo.parameter(activation, 0).add(receiver);
        bind(call, activation, receiver == null ? 0 : 1);
    }

    private boolean isStatic(HeapObject object) {
        return object.domain.equals(ExecutionDomain.STATIC_INITIALISER)
                && object.kind != HeapObject.Kind.UNKNOWN
                && !program.isEnum(object.type);
    }

    private Activation.Context contextOf(
            Call call,
            ExecutionDomain domain,
            MethodCode body,
            @Nullable HeapObject receiver,
            @Nullable HeapObject function) {
        Activation.Context caller = call.from().context;
        boolean getsCommands = function != null
                ? domain.isSimulation()
                : body.id().descriptor().contains(Member.COMMANDS);
        MethodCode root = getsCommands ? caller.root() : null;
        if (!domain.isChecked()) {
            // Most code is the host's, and little of it matters, so it gets only the context that keeps objects apart.
            boolean mayMake = receiver == null
                    && function == null
                    && !body.id().returnType().isEmpty();
            return new Activation.Context(
                    body,
                    domain,
                    false,
                    receiver,
                    function,
                    mayMake || getsCommands ? call.operation() : null,
                    List.of(),
                    root);
        }
        boolean intoLibrary = program.isLibrary(body.owner());
        List<Operation> outer = !intoLibrary
                ? earlierCalls(caller, body)
                : program.isLibrary(call.operation().method().owner()) ? caller.outer() : List.of(call.operation());
        if (body.form() == MethodCode.Form.STATIC
                && function == null
                && !body.id().descriptor().matches(".*[L\\[].*")) {
            // Only numbers go in and out, so all of the project's callers can share one activation.
            return new Activation.Context(
                    body, domain, call.forException(), null, null, null, intoLibrary ? outer : List.of(), null);
        }
        return new Activation.Context(
                body,
                domain,
                call.forException(),
                receiver == null ? caller.receiver() : receiver,
                function,
                call.operation(),
                outer,
                root);
    }

    /**
     * The callers to keep in a context. A method that returns an object keeps more, or callers would get each other's
     * objects.
     */
    private static List<Operation> earlierCalls(Activation.Context caller, MethodCode body) {
        List<Operation> calls = Stream.concat(caller.outer().stream(), Stream.ofNullable(caller.call()))
                .toList();
        boolean recursive = body.equals(caller.method())
                || calls.stream().anyMatch(call -> call.method().equals(body));
        int kept = recursive ? 0 : body.id().returnType().isEmpty() ? 1 : MAX_EARLIER_CALLS;
        return calls.subList(Math.max(0, calls.size() - kept), calls.size());
    }

    private void bind(Call call, Activation activation, int firstOperand) {
        if (call.domain().isChecked()) activation.callers.add(call);
        for (int i = firstOperand; i < call.operands().size(); i++) {
            pointsTo.parameter(activation, i).include(call.operands().get(i));
        }
        call.result().include(activation.returned);
    }

    /** Code that is not read gives something unknown, and may call any lambda that it is given. */
    private void skip(Call call) {
        call.result().include(heap.unknown(call.target().returnType(), call.domain(), call.operation()));
        call.arguments()
                .forEach(argument -> argument.watch(object -> {
                    if (object.kind == HeapObject.Kind.FUNCTION) {
                        PointsToSet anything = heap.unknown(Member.OBJECT, call.domain(), call.operation());
                        invoke(call, object, List.of(anything), heap.newSet());
                    }
                }));
    }
}
