package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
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
 * What can run from some roots, found breadth first so that each chain is short. It knows no rule, except that it does
 * not pass a use where its rule is suppressed.
 *
 * <p>A virtual call reaches the classes that reached code instantiates, and those that the host can supply. So a view's
 * implementation of an interface is not blamed on the simulation.
 */
final class CallGraph {
    /** The JDK calls these for lookups and messages, or never. They count where they are called on a known class. */
    private static final Pattern ON_REQUEST =
            Pattern.compile("(hashCode|equals|toString|clone|finalize|parallelStream)\\(.*");

    /** What the host, not the JDK on the simulation's behalf, calls on an object that it supplies. */
    private static final Pattern FOR_THE_HOST = Pattern.compile("(close|run|call)\\(\\).*");

    private final Program program;
    private final Code rule;
    private final Predicate<Use> barrier;
    private final Routes routes = new Routes();
    private final Map<Use, Set<Object>> addedTargets = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final Map<Use, Step> reached = new HashMap<>();
    private final Set<MethodCode> entered = new HashSet<>();
    private final Map<String, Optional<Initialisers>> initialised = new HashMap<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> supplied = new HashSet<>();
    private final Map<String, Set<String>> liveSubtypes = new HashMap<>();
    private final Map<String, Map<Member, Step>> virtualCalls = new HashMap<>();
    private final Map<String, List<Use>> lambdas = new HashMap<>();
    private final Map<String, Set<String>> ownSubtypes = new HashMap<>();
    private int followed;

    /** A use that is a {@code barrier} is reached, but leads nowhere. */
    CallGraph(Program program, Code rule, Predicate<Use> barrier) {
        this.barrier = barrier;
        this.program = program;
        this.rule = rule;
        program.own().forEach(code -> noteOwn(code.name()));
        program.ownUses().forEach(use -> {
            if (use.kind() == Use.Kind.NEW) noteOwn(use.target().owner());
            if (use.isLambda()) {
                lambdas.computeIfAbsent(use.implemented(), key -> new ArrayList<>())
                        .add(use);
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
    void start(ClassCode.Entry entry) {
        if (entry.place().lifted().contains(rule.name())) {
            return;
        }
        MethodCode method = entry.place().method();
        start(method);
        entry.given().forEach(this::supply);
        for (String type : entry.constructed()) {
            Member constructor = new Member(type, Member.CONSTRUCTOR, "()V");
            reach(method, new Use(Use.Kind.NEW, constructor, List.of(), entry.place(), ""), null);
        }
    }

    /** Adds a root that generated code calls. */
    void start(MethodCode method) {
        routes.addRoot(method);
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

    /** Notes that a call runs a method, or the lambda that a use makes, which its types alone may not show. */
    void addTarget(Use call, Object target) {
        addedTargets.computeIfAbsent(call, key -> new LinkedHashSet<>()).add(target);
        Step step = reached.get(call);
        if (step != null && !barrier.test(call)) followAdded(step, target);
    }

    /** Walks on from the roots, and gives every use that can run. */
    List<Step> walk() {
        for (; followed < steps.size(); followed++) {
            if (!barrier.test(steps.get(followed).use())) follow(steps.get(followed));
        }
        return List.copyOf(steps);
    }

    boolean reaches(Use use) {
        return reached.containsKey(use);
    }

    boolean hasEntered(MethodCode method) {
        return entered.contains(method);
    }

    Routes routes() {
        return routes;
    }

    /** A function from a reached use to the ways there that pass none of these uses. */
    Function<Use, List<Step>> waysAvoiding(Predicate<Use> avoided) {
        return routes.through(use -> reaches(use) && !avoided.test(use));
    }

    /** The bodies that a call may run. */
    List<MethodCode> targets(Use call) {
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

    private static boolean dispatches(Use use) {
        return use.kind() == Use.Kind.VIRTUAL
                && !(use.target().owner().equals(Member.OBJECT)
                        && ON_REQUEST.matcher(use.target().key()).matches());
    }

    private void reach(Object cause, Use use, @Nullable Step previous) {
        routes.link(cause, use);
        if (!use.lifts(rule) && !reaches(use)) {
            Step step = new Step(use, previous);
            reached.put(use, step);
            steps.add(step);
        }
    }

    private void enter(Object cause, MethodCode method, @Nullable Step from) {
        routes.link(cause, method);
        if (entered.add(method)) method.uses().forEach(use -> reach(method, use, from));
    }

    private void follow(Step step) {
        Use use = step.use();
        Member target = use.target();
        if (use.isCall()) {
            program.resolve(target).ifPresent(method -> enter(use, method, step));
            addedTargets.getOrDefault(use, Set.of()).forEach(added -> followAdded(step, added));
        }
        if (use.kind() == Use.Kind.NEW) {
            makeLive(target.owner(), step);
        } else if (use.kind() == Use.Kind.READ_STATIC) {
            program.field(target)
                    .filter(field -> !field.isExemptFrom(rule))
                    .flatMap(field -> initialise(use, field.id().owner(), step))
                    .ifPresent(parts -> parts.byField()
                            .getOrDefault(target.name(), Set.of())
                            .forEach(each -> reach(use, each, step)));
        } else if (dispatches(use)) {
            dispatch(step);
        }
        initialise(use, target.owner(), step);
    }

    private void followAdded(Step step, Object target) {
        if (target instanceof MethodCode method) {
            enter(step.use(), method, step);
        } else {
            reach(step.use(), (Use) target, step);
        }
    }

    /** All the calls of one virtual method lead to the same bodies, so the method stands between them in the routes. */
    private void dispatch(Step step) {
        Member target = step.use().target();
        routes.link(step.use(), target);
        Map<Member, Step> known = virtualCalls.computeIfAbsent(target.owner(), key -> new LinkedHashMap<>());
        if (known.putIfAbsent(target, step) == null) {
            targets(step.use()).forEach(method -> enter(target, method, step));
            if (supplied.contains(target.owner())) {
                lambdas.getOrDefault(target.owner(), List.of()).forEach(lambda -> reach(target, lambda, step));
            }
        }
    }

    private Optional<Initialisers> initialise(Object cause, String type, @Nullable Step from) {
        routes.link(cause, type);
        if (!initialised.containsKey(type)) {
            Optional<Initialisers> parts = program.resolve(new Member(type, Member.STATIC_INITIALISER, "()V"))
                    .map(Initialisers::of);
            initialised.put(type, parts);
            parts.ifPresent(found -> found.always().forEach(use -> reach(type, use, from)));
            program.find(type)
                    .ifPresent(code -> code.supertypes().forEach(supertype -> initialise(type, supertype, from)));
        }
        return initialised.getOrDefault(type, Optional.empty());
    }

    /** {@code made} is where the simulation instantiates the class, or null if the host supplies it. */
    private void makeLive(String type, @Nullable Step made) {
        if (program.find(type).isEmpty()) return;
        Routes.Instance instance = new Routes.Instance(type);
        if (made != null) routes.link(made.use(), instance);
        if (made != null && !instantiated.add(type)) return;
        for (String supertype : program.supertypes(type)) {
            if (made == null || !supertype.equals(type)) routes.addShared(new Routes.Instance(supertype));
            liveSubtypes
                    .computeIfAbsent(supertype, key -> new LinkedHashSet<>())
                    .add(type);
            virtualCalls
                    .getOrDefault(supertype, Map.of())
                    .forEach((target, call) ->
                            program.resolve(target.on(type)).ifPresent(method -> enter(target, method, call)));
            // The JDK's bodies are not read, so whatever overrides one of its methods may be called back.
            for (Member callback : program.jdk().overridable(supertype)) {
                String key = callback.key();
                if (!ON_REQUEST.matcher(key).matches()
                        && (made != null || !FOR_THE_HOST.matcher(key).matches())) {
                    program.resolve(callback.on(type)).ifPresent(method -> {
                        if (made == null) routes.addRoot(method);
                        enter(instance, method, made);
                    });
                }
            }
        }
    }
}
