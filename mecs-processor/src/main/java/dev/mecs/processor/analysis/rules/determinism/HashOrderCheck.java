package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Activation;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToSet;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds code that depends on the iteration order of a hash collection, or of a set or map whose class is unknown.
 * Lookups are allowed, and so are iterations that are only counted, or sorted without ties.
 */
final class HashOrderCheck {
    private static final String WHY = "it differs between runs or versions of the JDK";
    private static final Pattern ITERATES = Pattern.compile(
            "iterator|forEach\\w*|stream|spliterator|toArray|toString|keys|elements|(search|reduce)\\w*");
    private static final Pattern ITERATES_TABLE =
            Pattern.compile("iterator|forEach|stream|toArray|keys|values|entries|keySet|entrySet|first");
    private static final Pattern VISITS = Pattern.compile("removeIf|replaceAll");
    private static final Pattern COLLECTION = Pattern.compile("java/(lang/Iterable|util/(Collection|Set|Map))");
    private static final Pattern IGNORES_ORDER = Pattern.compile("java/util/((Set|Map|EnumSet)\\.copyOf"
            + "|Collections\\.(unmodifiable|synchronized|checked|newSetFromMap|disjoint|frequency|addAll))"
            + "|[^.]+\\.(contains|remove|retain)All\\(");
    private static final Pattern PASSES_ON =
            Pattern.compile("filter|map|mapTo\\w+|flatMap\\w*|boxed|distinct|toList|toArray|collect|stream|<init>");
    private static final Pattern IGNORES_STREAM_ORDER =
            Pattern.compile("java/util/stream/(\\w+\\.(count|(any|all|none)Match)"
                    + "|(Int|Long)Stream\\.(sum|average|summaryStatistics)|(Int|Long|Double)Stream\\.(min|max"
                    + "|sorted))\\(");
    private static final Pattern SORTS = Pattern.compile("sort|sorted|min|max");

    private final Program program;
    private final PointsToAnalysis pointsTo;
    private final List<HeapWrite> writes;
    private final UnorderedCollections unordered;
    private final TotalOrder totalOrder;

    HashOrderCheck(Program program, PointsToAnalysis pointsTo, List<HeapWrite> writes) {
        this.program = program;
        this.pointsTo = pointsTo;
        this.writes = writes;
        unordered = new UnorderedCollections(program, pointsTo);
        totalOrder = new TotalOrder(program);
    }

    /** Checks a call that ends in the JDK. */
    Optional<Violation> checkJdkCall(Call call) {
        return iterated(call)
                .flatMap(operand -> HeapObject.withBacking(operand.stream()).stream())
                .flatMap(object -> violation(call, object).stream())
                .findFirst()
                .filter(violation -> !isOrderFree(call) && !isOrderHidden(call));
    }

    /**
     * Checks any virtual call: by its declared type if no receiver is known, and otherwise for the hash tables of
     * libraries.
     */
    Optional<Violation> checkOperation(Call call) {
        if (call.kind() != Operation.Kind.VIRTUAL || call.operands().isEmpty()) return Optional.empty();
        if (call.operands().get(0).isEmpty()) {
            return checkDeclared(call);
        }
        return call.objects(0)
                .filter(table -> unordered.hashesByIdentity(table)
                        && ITERATES_TABLE.matcher(call.name()).matches()
                        && !table.equals(call.from().context.receiver()))
                .findFirst()
                .map(table -> new Violation(
                        call.path(),
                        "the iteration order of " + UnorderedCollections.withArticle(table.type) + " ("
                                + how(call.operation()) + ")",
                        "its keys have identity hash codes, which differ in every run",
                        "Use a collection that keeps the order of insertion, or an EnumMap. Lookups are fine."));
    }

    /**
     * Checks by declared type. A set or map taken from a container that nothing was seen to fill has an unknown class.
     */
    private Optional<Violation> checkDeclared(Call call) {
        String type = call.target().owner();
        boolean takenOut = type.matches("java/util/(Set|Map)")
                && call.operation().operand(0) instanceof Value.Result source
                && source.operation().target().returnType().equals(Member.OBJECT)
                && program.jdk().has(source.operation().target().owner());
        if (!ITERATES.matcher(call.name()).matches()
                || !(takenOut || unordered.isHashed(type))
                || isOrderHidden(call)) {
            return Optional.empty();
        }
        return Optional.of(
                takenOut ? unknownClass(call, type) : violation(call, UnorderedCollections.withArticle(type), null));
    }

    private Stream<PointsToSet> iterated(Call call) {
        List<PointsToSet> iterated = new ArrayList<>();
        if (call.hasReceiver()
                && (ITERATES.matcher(call.name()).matches()
                        || (VISITS.matcher(call.name()).matches() && hasEffect(call, call.operation())))) {
            iterated.add(call.operands().get(0));
        }
        List<String> types = call.target().parameterTypes();
        for (int i = 0; i < types.size() && i < call.arguments().size(); i++) {
            if (COLLECTION.matcher(types.get(i)).matches() && !call.matches(IGNORES_ORDER)) {
                iterated.add(call.arguments().get(i));
            }
        }
        // An iterator's order was checked where it was made.
        return program.is(call.target().owner(), "java/util/Iterator") ? Stream.of() : iterated.stream();
    }

    private Optional<Violation> violation(Call call, HeapObject object) {
        Optional<String> hashed = unordered.hashed(object);
        if (hashed.isPresent() || !unordered.hasUnknownClass(object)) {
            return hashed.map(kind -> violation(call, kind, object.madeBy));
        }
        return Optional.of(unknownClass(call, object.type));
    }

    private static Violation unknownClass(Call call, String type) {
        return new Violation(
                call.path(),
                "the iteration order of " + UnorderedCollections.withArticle(type) + " of unknown class ("
                        + how(call.operation()) + ")",
                "this build cannot see where it is made, and it may be a "
                        + (type.endsWith("Map") ? "HashMap" : "HashSet"),
                "Declare it as a LinkedHashMap, LinkedHashSet, SortedMap, SortedSet, EnumMap, EnumSet or List, or sort"
                        + " the elements first. Lookups are fine.");
    }

    private static Violation violation(Call call, String kind, @Nullable Operation madeBy) {
        return new Violation(
                call.path(),
                "the iteration order of " + kind + " (" + how(call.operation()) + ")",
                WHY,
                (madeBy == null ? "" : "It comes from " + CallPath.describe(madeBy) + ". ")
                        + "Use a LinkedHashMap, LinkedHashSet, TreeMap, EnumMap or List, or sort the elements first, by"
                        + " their natural order or by all of their fields, so that none tie. Lookups in a hash"
                        + " collection are fine.");
    }

    /** The call, with the view that it is made on, as in "keySet().iterator()". */
    private static String how(Operation operation) {
        String view = operation.operand(0) instanceof Value.Result result
                        && result.operation().kind() == Operation.Kind.VIRTUAL
                ? result.operation().name() + "()."
                : "";
        return operation.kind() == Operation.Kind.VIRTUAL
                ? view + operation.name() + "()"
                : operation.target().label();
    }

    /** Whether the call itself gives the same in any order: a least element, or a copy into a set or a map. */
    private boolean isOrderFree(Call call) {
        if (call.hasReceiver() && call.name().matches("<init>|addAll|putAll")) {
            return HeapObject.withBacking(call.objects(0)).stream()
                    .allMatch(target -> target.isView || discardsOrder(target));
        }
        return call.name().matches("min|max") && sortsWithoutTies(call.operands());
    }

    private boolean discardsOrder(HeapObject target) {
        String sorted = program.is(target.type, "java/util/Map") ? HeapObject.KEYS : HeapObject.ELEMENTS;
        return unordered.hashed(target).isPresent()
                || target.type.matches("java/util/Enum(Set|Map)")
                || (program.isSorted(target.type)
                        && !program.is(target.type, "java/util/Queue")
                        && totalOrder.holds(
                                target.in(HeapObject.FUNCTIONS).toList(),
                                target.in(sorted).toList()));
    }

    /** The operands are the elements' holder, and then a comparator if there is one. */
    private boolean sortsWithoutTies(List<PointsToSet> operands) {
        return totalOrder.holds(
                operands.size() > 1 ? operands.get(operands.size() - 1).stream().toList() : List.of(),
                operands.get(0).stream()
                        .flatMap(holder -> holder.in(HeapObject.ELEMENTS))
                        .toList());
    }

    /** Whether the same method goes on to sort what it got, or to reduce it to something that no order changes. */
    private boolean isOrderHidden(Call call) {
        Operation iteration = call.operation();
        if (iteration.isLambda()) return false;
        List<Operation> operations = iteration.method().operations();
        for (Operation later : operations.subList(operations.indexOf(iteration) + 1, operations.size())) {
            if (!later.isCall() || later.operands().stream().noneMatch(operand -> derives(operand, iteration))) {
                continue;
            }
            if (hasEffect(call, later)) return false;
            if (hidesOrder(call.from(), later)) return true;
            if (!PASSES_ON.matcher(later.name()).matches()
                    && !later.name().matches("add|addAll|size|isEmpty|remove\\w+")) {
                return false;
            }
        }
        return false;
    }

    private boolean hidesOrder(Activation activation, Operation operation) {
        if (IGNORES_STREAM_ORDER.matcher(operation.target().fullName()).lookingAt()) return true;
        if (operation.name().equals("collect")) {
            return operation.operand(1) instanceof Value.Result collector
                    && (collector.operation().name().matches("to\\w*Set|counting|summing(Int|Long)")
                            || (collector.operation().name().matches("to\\w*Map")
                                    && collector.operation().operands().size() == 2));
        }
        return SORTS.matcher(operation.name()).matches()
                && sortsWithoutTies(operation.operands().stream()
                        .map(operand -> pointsTo.objectsOf(activation, operand))
                        .toList());
    }

    /** Whether the lambdas of an operation change the game, or an object that they did not make. */
    private boolean hasEffect(Call iteration, Operation operation) {
        Predicate<Call> within = call -> !call.operation().equals(operation)
                && call.path().backwards().anyMatch(path -> path.operation().equals(operation));
        return operation.operands().stream()
                        .anyMatch(operand ->
                                program.jdk().functionOf(operand.type()).isPresent())
                && (pointsTo.dispatcher().mecsCalls().stream()
                                .anyMatch(call -> AssertSideEffectCheck.changesTheGame(call) && within.test(call))
                        || writes.stream()
                                .anyMatch(write -> within.test(write.call())
                                        && write.objects().stream().anyMatch(object -> isAround(iteration, object))));
    }

    private static boolean isAround(Call iteration, HeapObject object) {
        MethodCode maker = object.site instanceof Operation.Site site
                ? site.method()
                : object.madeBy == null ? null : object.madeBy.method();
        return iteration
                .path()
                .backwards()
                .anyMatch(path -> path.operation().method().equals(maker));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean derives(Value value, Operation iteration) {
        Value filled = iteration.name().equals("addAll") ? iteration.operand(0) : null;
        if (filled != null
                && (value == filled
                        || (value instanceof Value.Load held
                                && filled instanceof Value.Load same
                                && held.field() != null
                                && held.field().equals(same.field())))) {
            return true;
        }
        return value instanceof Value.Result result
                && (result.operation().equals(iteration)
                        || (PASSES_ON.matcher(result.operation().name()).matches()
                                && derives(result.operation().operand(0), iteration)));
    }
}
