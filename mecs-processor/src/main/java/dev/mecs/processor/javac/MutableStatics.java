package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds static state: fields that are not final, and final ones whose object is changed after its class is initialised,
 * by the simulation or by the host. Each field is one mistake, however often it is used.
 */
final class MutableStatics {
    /** Deeper than this, a call counts as changing nothing. It bounds the stack, whatever the program. */
    private static final int MAX_DEPTH = 100;

    private static final String WHY = "its value is outside the game's state, so runs and replays differ";
    private static final String ELSEWHERE = "Keep state in a component (a singleton for a global), settings in a"
            + " @Resource, and buffers in a @Scratch parameter.";
    private static final Pattern MUTABLE =
            Pattern.compile("java/(util/(Collection|Map|Map\\$Entry|Iterator|BitSet|Random"
                    + "|SplittableRandom|random/RandomGenerator|concurrent/atomic/\\w+)"
                    + "|lang/StringBu(ilder|ffer)|nio/Buffer)");
    private static final Pattern CHANGES =
            Pattern.compile("(add|put|remove|set|replace|poll|offer|compute|append|delete"
                    + "|getAnd|compareAnd)\\w*|\\w+AndGet|clear|retainAll"
                    + "|sort|push|pop|merge|insert|reverse|flip|and|andNot|x?or"
                    + "|increment|decrement|accumulate|reset|lazySet"
                    + "|next(Int|Long|Float|Double|Boolean|Gaussian|Bytes)");
    private static final Pattern CHANGES_FIRST = Pattern.compile("java/util/(Arrays\\.(fill|sort|setAll)"
            + "|Collections\\.(sort|shuffle|reverse|swap|rotate|fill|copy|addAll))");
    private static final Pattern GIVES_PART =
            Pattern.compile("get|getOrDefault|computeIfAbsent|getValue|getFirst|getLast"
                    + "|peek|iterator|listIterator|next|keySet|values|entrySet|subList");

    private final Program program;
    private final CallGraph graph;
    private final Map<MethodCode, Set<Integer>> changedParameters = new HashMap<>();
    private final Map<MethodCode, List<Value>> returnedHolders = new HashMap<>();
    private final IdentityHashMap<Value, List<Value>> holders = new IdentityHashMap<>();
    private final Map<MethodCode, Boolean> initialising = new HashMap<>();
    private final Map<Member, Boolean> untouched = new HashMap<>();

    /** A change to an object, and the use that got the object from a static field. */
    private record Change(Use read, Use change) {}

    MutableStatics(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
    }

    List<Offence> check(List<Step> steps) {
        Map<Member, Change> changes = changes(steps);
        Map<Member, Offence> offences = new LinkedHashMap<>();
        for (Step step : steps) {
            Use use = step.use();
            Optional<ClassCode.FieldCode> found =
                    use.isCall() || use.target().equals(Use.ELEMENT) ? Optional.empty() : program.field(use.target());
            found.filter(field -> !field.lifted().contains(Code.MECS008.name()))
                    .ifPresent(field -> offence(step, field, changes.get(field.id()))
                            .ifPresent(offence -> offences.putIfAbsent(field.id(), offence)));
        }
        return List.copyOf(offences.values());
    }

    private Optional<Offence> offence(Step step, ClassCode.FieldCode field, @Nullable Change change) {
        Use use = step.use();
        String name = field.id().label();
        if (use.kind() == Use.Kind.STORE) {
            return isEnum(field.id().owner())
                            && !use.method().id().name().startsWith("<")
                            && !isInitialising(use.method(), 0)
                    ? Optional.of(
                            new Offence(step, "the changing field " + name + " of an enum constant", WHY, ELSEWHERE))
                    : Optional.empty();
        }
        if (use.method().isStaticInitialiser()
                && use.method().owner().name().equals(field.id().owner())) {
            return Optional.empty();
        }
        if (field.traits().contains(ClassCode.FieldTrait.REASSIGNABLE) && !isUntouchedSwitch(use, field.id())) {
            return Optional.of(new Offence(
                    step, "the mutable static field " + name, WHY, "Make it final if it never changes. " + ELSEWHERE));
        }
        return change == null
                        || (graph.reaches(change.read()) && !change.read().equals(use))
                        || graph.origins().of(new Value.Result(use, "")).stream()
                                .allMatch(Value.Empty.class::isInstance)
                ? Optional.empty()
                : Optional.of(new Offence(
                        step,
                        "the mutable static field " + name,
                        WHY,
                        "It is final, but what it holds is changed by " + Step.describe(change.change()) + ". "
                                + ELSEWHERE));
    }

    /**
     * Whether a library only consults an option of its own, as libGDX's collections do for their iterators. The user
     * cannot make that final, and it is a constant while nobody sets it. Numbers and objects, such as a frame's time or
     * {@code Gdx.input}, are often set by a part of the library that the host runs, which is not read.
     */
    private boolean isUntouchedSwitch(Use read, Member field) {
        ClassCode holder = program.find(field.owner()).orElseThrow();
        return read.kind() == Use.Kind.READ_STATIC
                && field.descriptor().equals("Z")
                && program.isLibrary(holder)
                && program.isLibrary(read.method().owner())
                && untouched.computeIfAbsent(
                        field,
                        key -> Stream.concat(program.ownUses(), holder.uses())
                                .filter(use -> use.kind() == Use.Kind.WRITE_STATIC)
                                .filter(use -> !use.method().isStaticInitialiser()
                                        || !use.method().owner().name().equals(field.owner()))
                                .flatMap(use -> program.field(use.target()).stream())
                                .noneMatch(written -> written.id().equals(field)));
    }

    /** For each static field whose object is changed, the first such change, with the simulation's own first. */
    private Map<Member, Change> changes(List<Step> steps) {
        Map<Member, Change> changes = new HashMap<>();
        Stream.concat(steps.stream().map(Step::use), program.ownUses())
                .distinct()
                .filter(use -> !use.lifts(Code.MECS008) && !use.method().isStaticInitialiser())
                .forEach(use -> {
                    for (int i = 0; i < use.operands().size(); i++) {
                        for (Value holder : holdersOf(use.operand(i), 0)) {
                            if (holder instanceof Value.Result read
                                    && !isEnum(read.type())
                                    && changes(use, i, 0)
                                    && !isInitialising(use.method(), 0)) {
                                program.field(read.use().target())
                                        .ifPresent(
                                                field -> changes.putIfAbsent(field.id(), new Change(read.use(), use)));
                            }
                        }
                    }
                });
        return changes;
    }

    private boolean isEnum(String type) {
        return program.is(type, "java/lang/Enum");
    }

    /** Whether a use changes the object that is one of its operands, or something that this holds. */
    private boolean changes(Use use, int operand, int depth) {
        if (!use.isCall()) {
            // Libraries mark the caches of their immutable objects transient.
            return use.kind() == Use.Kind.STORE
                    && operand == 0
                    && (use.target().equals(Use.ELEMENT)
                            || program.field(use.target())
                                    .filter(field -> field.traits().contains(ClassCode.FieldTrait.TRANSIENT))
                                    .isEmpty());
        }
        Optional<Member> inJdk = program.inJdk(use);
        if (inJdk.isEmpty()) {
            return depth < MAX_DEPTH
                    && graph.targets(use).stream()
                            .anyMatch(target -> changedBy(target, depth + 1).contains(operand));
        }
        Member target = inJdk.get();
        if (target.is("java/lang/System", "arraycopy")) {
            return operand == 2;
        }
        return operand == 0
                && (CHANGES_FIRST.matcher(target.owner() + "." + target.name()).matches()
                        || (use.kind() == Use.Kind.VIRTUAL
                                && CHANGES.matcher(target.name()).matches()
                                && program.supertypes(target.owner()).stream().anyMatch(MUTABLE.asMatchPredicate())));
    }

    private Set<Integer> changedBy(MethodCode method, int depth) {
        Set<Integer> changed = changedParameters.get(method);
        if (changed == null) {
            changed = new HashSet<>();
            changedParameters.put(method, changed);
            for (Use use : method.uses()) {
                for (int i = 0; i < use.operands().size() && !use.lifts(Code.MECS008); i++) {
                    for (Value holder : holdersOf(use.operand(i), depth)) {
                        if (holder instanceof Value.Parameter parameter && changes(use, i, depth)) {
                            changed.add(parameter.index());
                        }
                    }
                }
            }
        }
        return changed;
    }

    /**
     * The parameters and static reads that an object is, or is within. There are none if any branch gives another
     * object: a shared empty array or null object is usually replaced before it is written.
     */
    private List<Value> holdersOf(Value value, int depth) {
        if (value.type().isEmpty() || value.type().equals("java/lang/String") || depth > MAX_DEPTH) {
            return List.of();
        }
        List<Value> known = holders.get(value);
        if (known == null) {
            known = findHolders(value, depth + 1);
            holders.put(value, known);
        }
        return known;
    }

    private List<Value> findHolders(Value value, int depth) {
        if (value instanceof Value.Held || value instanceof Value.AnyOf) {
            return holdersOfAll(value.parts(), depth);
        }
        if (!(value instanceof Value.Result result)) {
            return value instanceof Value.Parameter ? List.of(value) : List.of();
        }
        Use use = result.use();
        if (use.kind() == Use.Kind.READ_STATIC) {
            return List.of(value);
        }
        if (use.kind() == Use.Kind.NEW || use.isLambda()) {
            return List.of();
        }
        if (program.inJdk(use).isPresent()) {
            return use.kind() == Use.Kind.VIRTUAL
                            && GIVES_PART.matcher(use.name()).matches()
                    ? holdersOf(use.operand(0), depth)
                    : List.of();
        }
        return program.resolve(use.target()).stream()
                .flatMap(target -> returnedBy(target, depth).stream())
                .flatMap(holder -> holder instanceof Value.Parameter parameter
                        ? holdersOf(use.operand(parameter.index()), depth).stream()
                        : Stream.of(holder))
                .toList();
    }

    private List<Value> returnedBy(MethodCode method, int depth) {
        if (returnedHolders.putIfAbsent(method, List.of()) == null) {
            returnedHolders.put(method, holdersOfAll(method.returned(), depth));
        }
        return returnedHolders.getOrDefault(method, List.of());
    }

    private List<Value> holdersOfAll(List<Value> values, int depth) {
        List<List<Value>> each =
                values.stream().map(value -> holdersOf(value, depth)).toList();
        Set<Value> seen = Value.newSet();
        return each.stream().anyMatch(List::isEmpty)
                ? List.of()
                : each.stream().flatMap(List::stream).filter(seen::add).toList();
    }

    /** Whether only static initialisers call a method, as they do one that fills a table. */
    private boolean isInitialising(MethodCode method, int depth) {
        if (method.isStaticInitialiser() || depth > MAX_DEPTH) {
            return true;
        }
        if (initialising.putIfAbsent(method, true) == null) {
            List<Use> callers = graph.callers(method);
            initialising.put(
                    method,
                    !callers.isEmpty()
                            && callers.stream()
                                    .allMatch(call -> !isKept(call) && isInitialising(call.method(), depth + 1)));
        }
        return initialising.getOrDefault(method, true);
    }

    /** A lambda that is put in a field runs later. */
    private static boolean isKept(Use call) {
        return call.isLambda()
                && call.method().uses().stream()
                        .filter(use -> use.kind() != Use.Kind.CALL && use.kind() != Use.Kind.VIRTUAL)
                        .flatMap(use -> use.operands().stream())
                        .anyMatch(operand -> operand instanceof Value.Result result
                                && result.use().equals(call));
    }
}
