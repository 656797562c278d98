package dev.mecs.processor.analysis.callgraph;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operations that can run from a set of roots, breadth first so that each call path is short. It applies no
 * check, but does not pass an operation where its error code is suppressed.
 *
 * <p>A virtual call reaches only the classes that reachable code instantiates, and those that the host can supply. So a
 * view's implementation of an interface does not count as the simulation's.
 */
public final class CallGraph {
    /**
     * Overrides that are not treated as callbacks: the JDK calls them for lookups and messages, or never. They are
     * followed only where they are called on a known class.
     */
    private static final Pattern NOT_CALLBACKS =
            Pattern.compile("(hashCode|equals|toString|clone|finalize|parallelStream)\\(.*");

    /** On an object that the host supplies, these are called by the host and not from the simulation. */
    private static final Pattern HOST_CALLBACKS = Pattern.compile("(close|run|call)\\(\\).*");

    private final Program program;
    private final Code rule;
    private final Predicate<Operation> barrier;
    private final Edges edges = new Edges();
    private final Map<Operation, Set<Object>> addedTargets = new HashMap<>();
    private final List<CallPath> paths = new ArrayList<>();
    private final Map<Operation, CallPath> reached = new HashMap<>();
    private final Set<MethodCode> entered = new HashSet<>();
    private final Map<String, Optional<InitialiserSlices>> initialised = new HashMap<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> supplied = new HashSet<>();
    private final Map<String, Set<String>> liveSubtypes = new HashMap<>();
    private final Map<String, Map<Member, CallPath>> virtualCalls = new HashMap<>();
    private final Map<String, List<Operation>> lambdas = new HashMap<>();
    private final Map<String, Set<String>> ownSubtypes = new HashMap<>();
    private int followed;

    /** An operation that matches {@code barrier} is reached, but not followed. */
    public CallGraph(Program program, Code rule, Predicate<Operation> barrier) {
        this.barrier = barrier;
        this.program = program;
        this.rule = rule;
        program.own().forEach(code -> noteOwn(code.name()));
        program.ownOperations().forEach(operation -> {
            if (operation.kind() == Operation.Kind.NEW) {
                noteOwn(operation.target().owner());
            }
            if (operation.isLambda()) {
                lambdas.computeIfAbsent(operation.implemented(), key -> new ArrayList<>())
                        .add(operation);
            }
        });
    }

    private void noteOwn(String type) {
        program.supertypes(type)
                .forEach(supertype -> ownSubtypes
                        .computeIfAbsent(supertype, key -> new LinkedHashSet<>())
                        .add(type));
    }

    /** Adds a root that MECS calls, with the objects that it is given. */
    public void start(ClassCode.Entry entry) {
        if (entry.site().suppressed().contains(rule.name())) {
            return;
        }
        MethodCode method = entry.site().method();
        start(method);
        entry.given().forEach(this::supply);
        for (String type : entry.constructed()) {
            Member constructor = new Member(type, Member.CONSTRUCTOR, "()V");
            reach(method, new Operation(Operation.Kind.NEW, constructor, List.of(), entry.site(), ""), null);
        }
    }

    /** Adds a root that generated code calls. */
    public void start(MethodCode method) {
        edges.addRoot(method);
        enter(method, method, null);
        initialise(method, method.owner().name(), null);
    }

    /** Notes that an object of this type comes from outside: it may be of any class that the project has. */
    void supply(String type) {
        for (Deque<String> open = new ArrayDeque<>(List.of(type)); !open.isEmpty(); ) {
            String next = open.pop();
            if (program.find(next).isPresent() && supplied.add(next)) {
                makeLive(next, null);
                open.addAll(ownSubtypes.getOrDefault(next, Set.of()));
                program.supertypes(next).stream()
                        .flatMap(supertype -> program.find(supertype).stream())
                        .flatMap(code -> code.fields().values().stream())
                        .filter(field -> !field.traits().contains(ClassCode.FieldTrait.STATIC))
                        .forEach(field -> open.addAll(field.mentions()));
            }
        }
    }

    boolean isSupplied(String type) {
        return supplied.contains(type);
    }

    /** Adds a target that declared types alone may not show: a method, or the operation that creates a lambda. */
    void addTarget(Operation call, Object target) {
        addedTargets.computeIfAbsent(call, key -> new LinkedHashSet<>()).add(target);
        CallPath path = reached.get(call);
        if (path != null && !barrier.test(call)) followAdded(path, target);
    }

    /** Extends the graph from its roots, and returns a call path to every operation that can run. */
    public List<CallPath> walk() {
        for (; followed < paths.size(); followed++) {
            if (!barrier.test(paths.get(followed).operation())) follow(paths.get(followed));
        }
        return List.copyOf(paths);
    }

    public boolean reaches(Operation operation) {
        return reached.containsKey(operation);
    }

    public boolean hasEntered(MethodCode method) {
        return entered.contains(method);
    }

    public Edges edges() {
        return edges;
    }

    /** Returns a function that gives the call paths to an operation which avoid these operations. */
    public Function<Operation, List<CallPath>> pathsAvoiding(Predicate<Operation> avoided) {
        return edges.through(operation -> reaches(operation) && !avoided.test(operation));
    }

    /** The bodies that a call may run. */
    public List<MethodCode> targets(Operation call) {
        Member target = call.target();
        return Stream.concat(
                        Stream.of(target.owner()),
                        dispatches(call) ? liveSubtypes(target.owner()).stream() : Stream.empty())
                .flatMap(type -> program.resolve(target.on(type)).stream())
                .distinct()
                .toList();
    }

    private Set<String> liveSubtypes(String type) {
        return liveSubtypes.getOrDefault(type, Set.of());
    }

    private static boolean dispatches(Operation operation) {
        return operation.kind() == Operation.Kind.VIRTUAL
                && !(operation.target().owner().equals(Member.OBJECT)
                        && NOT_CALLBACKS.matcher(operation.target().key()).matches());
    }

    private void reach(Object cause, Operation operation, @Nullable CallPath previous) {
        edges.link(cause, operation);
        if (!operation.suppresses(rule) && !reaches(operation)) {
            CallPath path = new CallPath(operation, previous);
            reached.put(operation, path);
            paths.add(path);
        }
    }

    private void enter(Object cause, MethodCode method, @Nullable CallPath from) {
        edges.link(cause, method);
        if (entered.add(method)) method.operations().forEach(operation -> reach(method, operation, from));
    }

    private void follow(CallPath path) {
        Operation operation = path.operation();
        Member target = operation.target();
        if (operation.isCall()) {
            program.resolve(target).ifPresent(method -> enter(operation, method, path));
            addedTargets.getOrDefault(operation, Set.of()).forEach(added -> followAdded(path, added));
        }
        if (operation.kind() == Operation.Kind.NEW) {
            makeLive(target.owner(), path);
        } else if (operation.kind() == Operation.Kind.READ_STATIC) {
            program.field(target)
                    .filter(field -> !field.isExemptFrom(rule))
                    .flatMap(field -> initialise(operation, field.id().owner(), path))
                    .ifPresent(parts -> parts.byField()
                            .getOrDefault(target.name(), Set.of())
                            .forEach(each -> reach(operation, each, path)));
        } else if (dispatches(operation)) {
            dispatch(path);
        }
        initialise(operation, target.owner(), path);
        // A prefab that an accessor gives may be any constant of its enum, though no code names one.
        if (operation.isCall() && program.is(target.returnType(), Member.PREFAB)) {
            initialise(operation, target.returnType(), path);
        }
    }

    private void followAdded(CallPath path, Object target) {
        if (target instanceof MethodCode method) {
            enter(path.operation(), method, path);
        } else {
            reach(path.operation(), (Operation) target, path);
        }
    }

    /**
     * All calls of one virtual method reach the same bodies, so the method is one node between the calls and the
     * bodies.
     */
    private void dispatch(CallPath path) {
        Member target = path.operation().target();
        edges.link(path.operation(), target);
        Map<Member, CallPath> known = virtualCalls.computeIfAbsent(target.owner(), key -> new LinkedHashMap<>());
        if (known.putIfAbsent(target, path) == null) {
            targets(path.operation()).forEach(method -> enter(target, method, path));
            if (supplied.contains(target.owner())) {
                lambdas.getOrDefault(target.owner(), List.of()).forEach(lambda -> reach(target, lambda, path));
            }
        }
    }

    private Optional<InitialiserSlices> initialise(Object cause, String type, @Nullable CallPath from) {
        edges.link(cause, type);
        if (!initialised.containsKey(type)) {
            Optional<InitialiserSlices> parts = program.resolve(new Member(type, Member.STATIC_INITIALISER, "()V"))
                    .map(InitialiserSlices::of);
            initialised.put(type, parts);
            parts.ifPresent(found -> found.always().forEach(operation -> reach(type, operation, from)));
            program.find(type)
                    .ifPresent(code -> code.supertypes().forEach(supertype -> initialise(type, supertype, from)));
        }
        return initialised.getOrDefault(type, Optional.empty());
    }

    /** {@code made} is where the simulation instantiates the class, or null if the host supplies it. */
    private void makeLive(String type, @Nullable CallPath made) {
        if (program.find(type).isEmpty()) return;
        Edges.Instance instance = new Edges.Instance(type);
        if (made != null) edges.link(made.operation(), instance);
        if (made != null && !instantiated.add(type)) return;
        for (String supertype : program.supertypes(type)) {
            if (made == null || !supertype.equals(type)) edges.addShared(new Edges.Instance(supertype));
            liveSubtypes
                    .computeIfAbsent(supertype, key -> new LinkedHashSet<>())
                    .add(type);
            virtualCalls
                    .getOrDefault(supertype, Map.of())
                    .forEach((target, call) ->
                            program.resolve(target.on(type)).ifPresent(method -> enter(target, method, call)));
            if (supertype.equals(Member.PREFAB)) {
                // The runtime calls it for every spawn.
                program.resolve(PrefabModel.DEFINITION.on(type)).ifPresent(method -> {
                    if (made == null) edges.addRoot(method);
                    enter(instance, method, made);
                });
            }
            // The JDK's bodies are not read, so whatever overrides one of its methods may be called back.
            for (Member callback : program.jdk().overridable(supertype)) {
                String key = callback.key();
                if (!NOT_CALLBACKS.matcher(key).matches()
                        && (made != null || !HOST_CALLBACKS.matcher(key).matches())) {
                    program.resolve(callback.on(type)).ifPresent(method -> {
                        if (made == null) edges.addRoot(method);
                        enter(instance, method, made);
                    });
                }
            }
        }
    }
}
