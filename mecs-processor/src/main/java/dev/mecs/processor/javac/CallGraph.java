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
    private final Origins origins;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Use, Step> reached = new HashMap<>();
    private final Set<MethodCode> entered = new HashSet<>();
    private final Map<String, Optional<Initialisers>> initialised = new HashMap<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> supplied = new HashSet<>();
    private final Set<Member> tracedFields = new HashSet<>();
    private final Map<String, Set<String>> liveSubtypes = new HashMap<>();
    private final Map<String, Map<Member, Step>> virtualCalls = new HashMap<>();
    private final Map<String, Set<Use>> callsByName = new HashMap<>();
    private final Map<String, List<Use>> lambdas = new HashMap<>();
    private final Map<String, Set<String>> ownSubtypes = new HashMap<>();

    /** A use that is a {@code barrier} is reached, but leads nowhere. */
    CallGraph(Program program, Code rule, Predicate<Use> barrier) {
        this.barrier = barrier;
        this.program = program;
        this.rule = rule;
        origins = new Origins(program, this);
        program.own().forEach(code -> noteOwn(code.name()));
        program.ownUses().forEach(use -> {
            noteCall(use);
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

    private void noteCall(Use use) {
        if (use.isCall()) {
            callsByName
                    .computeIfAbsent(callName(use.target()), key -> new LinkedHashSet<>())
                    .add(use);
        }
    }

    private static String callName(Member method) {
        return method.name().startsWith("<") ? method.owner() + method.name() : method.name();
    }

    /** Adds a root that MECS calls, with the objects that it is given. */
    void start(ClassCode.Entry entry) {
        if (entry.place().lifted().contains(rule.name())) {
            return;
        }
        MethodCode method = entry.place().method();
        enter(method, null);
        initialise(method.owner().name(), null);
        entry.given().forEach(this::supply);
        for (String type : entry.constructed()) {
            reach(
                    new Use(Use.Kind.NEW, new Member(type, Member.CONSTRUCTOR, "()V"), List.of(), entry.place(), ""),
                    null);
        }
    }

    /** Adds a root that generated code calls. */
    void start(MethodCode method) {
        enter(method, null);
        initialise(method.owner().name(), null);
    }

    /** Notes that an object of this type comes from outside: it may be of any class that the project has. */
    void supply(String type) {
        for (Deque<String> open = new ArrayDeque<>(List.of(type)); !open.isEmpty(); ) {
            String next = open.pop();
            if (program.find(next).isPresent() && supplied.add(next)) {
                makeLive(next, null, false);
                open.addAll(ownSubtypes.getOrDefault(next, Set.of()));
                program.supertypes(next).stream()
                        .flatMap(supertype -> program.find(supertype).stream())
                        .flatMap(code -> code.fields().values().stream())
                        .filter(field -> !field.traits().contains(ClassCode.FieldTrait.STATIC))
                        .forEach(field -> open.addAll(field.mentions()));
            }
        }
    }

    /** Walks from the roots, and gives every use that can run. */
    List<Step> walk() {
        for (int next = 0; next < steps.size(); next++) {
            if (!barrier.test(steps.get(next).use())) follow(steps.get(next));
        }
        return steps;
    }

    Origins origins() {
        return origins;
    }

    boolean reaches(Use use) {
        return reached.containsKey(use);
    }

    /** The way to a step through these reached calls, which may not be its shortest. */
    Step through(List<Use> route, Step step) {
        Step previous = null;
        for (Use call : route) {
            previous = previous == null ? reached.get(call) : new Step(call, previous);
        }
        return previous == null ? step : new Step(step.use(), previous);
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

    Set<String> liveSubtypes(String type) {
        return liveSubtypes.getOrDefault(type, Set.of());
    }

    /** The calls of a method, in the project's own code and in what was reached. */
    List<Use> callers(MethodCode method) {
        return callsByName.getOrDefault(callName(method.id()), Set.of()).stream()
                .filter(call -> program.is(method.owner().name(), call.target().owner())
                        || program.is(call.target().owner(), method.owner().name()))
                .filter(call -> targets(call).contains(method))
                .toList();
    }

    private static boolean dispatches(Use use) {
        return use.kind() == Use.Kind.VIRTUAL
                && !(use.target().owner().equals(Member.OBJECT)
                        && ON_REQUEST.matcher(use.target().key()).matches());
    }

    private void reach(Use use, @Nullable Step previous) {
        if (!use.lifts(rule) && !reaches(use)) {
            Step step = new Step(use, previous);
            reached.put(use, step);
            steps.add(step);
            noteCall(use);
        }
    }

    private void enter(MethodCode method, @Nullable Step from) {
        if (entered.add(method)) method.uses().forEach(use -> reach(use, from));
    }

    private void follow(Step step) {
        Use use = step.use();
        Member target = use.target();
        if (use.isCall()) {
            program.resolve(target).ifPresent(method -> enter(method, step));
            use.operands().forEach(operand -> followHeldFunction(operand, step));
        }
        if (use.kind() == Use.Kind.NEW) {
            makeLive(target.owner(), step, true);
        } else if (use.kind() == Use.Kind.READ_STATIC) {
            program.field(target)
                    .filter(field -> !field.lifted().contains(rule.name()))
                    .flatMap(field -> initialise(field.id().owner(), step))
                    .ifPresent(parts -> parts.byField()
                            .getOrDefault(target.name(), Set.of())
                            .forEach(each -> reach(each, step)));
        } else if (dispatches(use)
                && virtualCalls
                                .computeIfAbsent(target.owner(), key -> new LinkedHashMap<>())
                                .putIfAbsent(target, step)
                        == null) {
            targets(use).forEach(method -> enter(method, step));
            if (supplied.contains(target.owner())) {
                lambdas.getOrDefault(target.owner(), List.of()).forEach(lambda -> reach(lambda, step));
            }
        }
        initialise(target.owner(), step);
    }

    /** A resource's comparator or function is made by the host, and its type is too common to say which. */
    private void followHeldFunction(Value operand, Step step) {
        if (operand instanceof Value.Held held
                && held.field() != null
                && program.jdk().has(held.type())
                && !held.type().equals(Member.OBJECT)
                && tracedFields.add(held.field())) {
            for (Value origin : origins.of(held)) {
                if (origin instanceof Value.Result made && made.use().isLambda()) {
                    reach(made.use(), step);
                } else if (origin instanceof Value.Result made && made.use().kind() == Use.Kind.NEW) {
                    makeLive(made.type(), step, true);
                }
            }
        }
    }

    private Optional<Initialisers> initialise(String type, @Nullable Step from) {
        if (!initialised.containsKey(type)) {
            Optional<Initialisers> parts = program.resolve(new Member(type, Member.STATIC_INITIALISER, "()V"))
                    .map(Initialisers::of);
            initialised.put(type, parts);
            parts.ifPresent(found -> found.always().forEach(use -> reach(use, from)));
            program.find(type).ifPresent(code -> code.supertypes().forEach(supertype -> initialise(supertype, from)));
        }
        return initialised.getOrDefault(type, Optional.empty());
    }

    private void makeLive(String type, @Nullable Step from, boolean madeInside) {
        if (program.find(type).isEmpty() || (madeInside && !instantiated.add(type))) {
            return;
        }
        for (String supertype : program.supertypes(type)) {
            liveSubtypes
                    .computeIfAbsent(supertype, key -> new LinkedHashSet<>())
                    .add(type);
            virtualCalls
                    .getOrDefault(supertype, Map.of())
                    .forEach((target, call) ->
                            program.resolve(target.on(type)).ifPresent(method -> enter(method, call)));
            // The JDK's bodies are not read, so whatever overrides one of its methods may be called back.
            for (Member callback : program.jdk().overridable(supertype)) {
                String key = callback.key();
                if (!ON_REQUEST.matcher(key).matches()
                        && (madeInside || !FOR_THE_HOST.matcher(key).matches())) {
                    program.resolve(callback.on(type)).ifPresent(method -> enter(method, from));
                }
            }
        }
    }
}
