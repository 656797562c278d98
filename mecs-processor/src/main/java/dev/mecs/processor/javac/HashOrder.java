package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds code that sees the order of a hash collection, or of a set or map whose class is not known. Lookups pass, and
 * so do iterations that are only counted, or sorted without ties.
 */
final class HashOrder {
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
    private final PointsTo pointsTo;
    private final List<Write> writes;
    private final Unordered unordered;
    private final TotalOrder totalOrder;

    HashOrder(Program program, PointsTo pointsTo, List<Write> writes) {
        this.program = program;
        this.pointsTo = pointsTo;
        this.writes = writes;
        unordered = new Unordered(program, pointsTo);
        totalOrder = new TotalOrder(program);
    }

    /** Judges a call that ends in the JDK. */
    Optional<Offence> checkJdkCall(Call call) {
        return iterated(call)
                .flatMap(operand -> HeapObject.withBacking(operand.stream()).stream())
                .flatMap(object -> offence(call, object).stream())
                .findFirst()
                .filter(offence -> !isOrderFree(call) && !isOrderHidden(call));
    }

    /** Judges any use: by its declared type if it gets no object, and for the tables of libraries. */
    Optional<Offence> checkUse(Call call) {
        if (call.kind() != Use.Kind.VIRTUAL || call.operands().isEmpty()) return Optional.empty();
        if (call.operands().get(0).isEmpty()) {
            return checkDeclared(call);
        }
        return call.objects(0)
                .filter(table -> unordered.hashesByIdentity(table)
                        && ITERATES_TABLE.matcher(call.name()).matches()
                        && !table.equals(call.from().context.receiver()))
                .findFirst()
                .map(table -> new Offence(
                        call.step(),
                        "the iteration order of " + Unordered.withArticle(table.type) + " (" + how(call.use()) + ")",
                        "its keys have identity hash codes, which differ in every run",
                        "Use a collection that keeps the order of insertion, or an EnumMap. Lookups are fine."));
    }

    /** What is taken from a container that nothing was seen to fill has been lost track of too. */
    private Optional<Offence> checkDeclared(Call call) {
        String type = call.target().owner();
        boolean takenOut = type.matches("java/util/(Set|Map)")
                && call.use().operand(0) instanceof Value.Result source
                && source.use().target().returnType().equals(Member.OBJECT)
                && program.jdk().has(source.use().target().owner());
        if (!ITERATES.matcher(call.name()).matches()
                || !(takenOut || unordered.isHashed(type))
                || isOrderHidden(call)) {
            return Optional.empty();
        }
        return Optional.of(takenOut ? lost(call, type) : offence(call, Unordered.withArticle(type), null));
    }

    private Stream<ObjectSet> iterated(Call call) {
        List<ObjectSet> iterated = new ArrayList<>();
        if (call.hasReceiver()
                && (ITERATES.matcher(call.name()).matches()
                        || (VISITS.matcher(call.name()).matches() && hasEffect(call, call.use())))) {
            iterated.add(call.operands().get(0));
        }
        List<String> types = call.target().parameterTypes();
        for (int i = 0; i < types.size() && i < call.arguments().size(); i++) {
            if (COLLECTION.matcher(types.get(i)).matches() && !call.matches(IGNORES_ORDER)) {
                iterated.add(call.arguments().get(i));
            }
        }
        // An iterator's order was judged where it was made.
        return program.is(call.target().owner(), "java/util/Iterator") ? Stream.of() : iterated.stream();
    }

    private Optional<Offence> offence(Call call, HeapObject object) {
        Optional<String> hashed = unordered.hashed(object);
        if (hashed.isPresent() || !unordered.isLost(object)) {
            return hashed.map(kind -> offence(call, kind, object.madeBy));
        }
        return Optional.of(lost(call, object.type));
    }

    private static Offence lost(Call call, String type) {
        return new Offence(
                call.step(),
                "the iteration order of " + Unordered.withArticle(type) + " of unknown class (" + how(call.use()) + ")",
                "this build cannot see where it is made, and it may be a "
                        + (type.endsWith("Map") ? "HashMap" : "HashSet"),
                "Declare it as a LinkedHashMap, LinkedHashSet, SortedMap, SortedSet, EnumMap, EnumSet or List, or sort"
                        + " the elements first. Lookups are fine.");
    }

    private static Offence offence(Call call, String kind, @Nullable Use madeBy) {
        return new Offence(
                call.step(),
                "the iteration order of " + kind + " (" + how(call.use()) + ")",
                WHY,
                (madeBy == null ? "" : "It comes from " + Step.describe(madeBy) + ". ")
                        + "Use a LinkedHashMap, LinkedHashSet, TreeMap, EnumMap or List, or sort the elements first, by"
                        + " their natural order or by all of their fields, so that none tie. Lookups in a hash"
                        + " collection are fine.");
    }

    /** The call, with the view that it is made on, as in "keySet().iterator()". */
    private static String how(Use use) {
        String view =
                use.operand(0) instanceof Value.Result result && result.use().kind() == Use.Kind.VIRTUAL
                        ? result.use().name() + "()."
                        : "";
        return use.kind() == Use.Kind.VIRTUAL
                ? view + use.name() + "()"
                : use.target().label();
    }

    /** Whether the call itself gives the same in any order: a least element, or a copy into a set or a map. */
    private boolean isOrderFree(Call call) {
        if (call.hasReceiver() && call.name().matches("<init>|addAll|putAll")) {
            return HeapObject.withBacking(call.objects(0)).stream()
                    .allMatch(target -> target.isView || forgetsOrder(target));
        }
        return call.name().matches("min|max") && sortsWithoutTies(call.operands());
    }

    private boolean forgetsOrder(HeapObject target) {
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
    private boolean sortsWithoutTies(List<ObjectSet> operands) {
        return totalOrder.holds(
                operands.size() > 1 ? operands.get(operands.size() - 1).stream().toList() : List.of(),
                operands.get(0).stream()
                        .flatMap(holder -> holder.in(HeapObject.ELEMENTS))
                        .toList());
    }

    /** Whether the same method goes on to sort what it got, or to reduce it to something that no order changes. */
    private boolean isOrderHidden(Call call) {
        Use iteration = call.use();
        if (iteration.isLambda()) return false;
        List<Use> uses = iteration.method().uses();
        for (Use later : uses.subList(uses.indexOf(iteration) + 1, uses.size())) {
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

    private boolean hidesOrder(Activation activation, Use use) {
        if (IGNORES_STREAM_ORDER.matcher(use.target().fullName()).lookingAt()) return true;
        if (use.name().equals("collect")) {
            return use.operand(1) instanceof Value.Result collector
                    && (collector.use().name().matches("to\\w*Set|counting|summing(Int|Long)")
                            || (collector.use().name().matches("to\\w*Map")
                                    && collector.use().operands().size() == 2));
        }
        return SORTS.matcher(use.name()).matches()
                && sortsWithoutTies(use.operands().stream()
                        .map(operand -> pointsTo.objectsOf(activation, operand))
                        .toList());
    }

    /** Whether the lambdas of a use change the game, or an object that they did not make. */
    private boolean hasEffect(Call iteration, Use use) {
        Predicate<Call> within = call -> !call.use().equals(use)
                && call.step().back().anyMatch(step -> step.use().equals(use));
        return use.operands().stream()
                        .anyMatch(operand ->
                                program.jdk().functionOf(operand.type()).isPresent())
                && (pointsTo.dispatcher().mecsCalls().stream()
                                .anyMatch(call -> SideEffects.changesTheGame(call) && within.test(call))
                        || writes.stream()
                                .anyMatch(write -> within.test(write.call())
                                        && write.objects().stream().anyMatch(object -> isAround(iteration, object))));
    }

    private static boolean isAround(Call iteration, HeapObject object) {
        MethodCode maker = object.site instanceof Use.Place place
                ? place.method()
                : object.madeBy == null ? null : object.madeBy.method();
        return iteration.step().back().anyMatch(step -> step.use().method().equals(maker));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean derives(Value value, Use iteration) {
        Value filled = iteration.name().equals("addAll") ? iteration.operand(0) : null;
        if (filled != null
                && (value == filled
                        || (value instanceof Value.Held held
                                && filled instanceof Value.Held same
                                && held.field() != null
                                && held.field().equals(same.field())))) {
            return true;
        }
        return value instanceof Value.Result result
                && (result.use().equals(iteration)
                        || (PASSES_ON.matcher(result.use().name()).matches()
                                && derives(result.use().operand(0), iteration)));
    }
}
