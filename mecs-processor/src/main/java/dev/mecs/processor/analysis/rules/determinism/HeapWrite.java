package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An operation that changes objects on the heap: a store, or a call of the JDK that is known to change an operand.
 *
 * @param what the field or the method
 */
record HeapWrite(Call call, Set<HeapObject> objects, String what) {
    private static final Pattern MUTABLE = Pattern.compile(
            "java/(util/(Collection|Map|Map\\$Entry|Iterator|BitSet|Random|SplittableRandom|random/RandomGenerator"
                    + "|concurrent/atomic/\\w+|StringJoiner|Date|Calendar|\\w+SummaryStatistics|regex/Matcher"
                    + "|zip/Checksum)|lang/StringBu(ilder|ffer)|nio/Buffer|security/MessageDigest|awt/geom/\\w+"
                    + "|io/((In|Out)putStream|Reader|Writer))");
    private static final Pattern CHANGES =
            Pattern.compile("(add|put|remove|set|replace|poll|offer|compute|append|delete"
                    + "|getAnd|compareAnd|read|write)\\w*|\\w+AndGet|clear|retainAll|sort|push|pop|merge|insert"
                    + "|reverse|flip|and"
                    + "|andNot|x?or|increment|decrement|accumulate|reset|lazySet|take|drainTo|accept|update"
                    + "|digest|find|rewind"
                    + "|translate|next(Int|Long|Float|Double|Boolean|Gaussian|Bytes)");
    private static final Pattern MOVES =
            Pattern.compile("java/(util/(List)?Iterator\\.(next|previous|forEachRemaining)\\("
                    + "|nio/\\w*Buffer\\.(get\\w*\\((\\)|\\[)|(position|limit)\\(I))");
    private static final Pattern CHANGES_FIRST = Pattern.compile("java/util/(Arrays\\.(fill|sort|setAll)"
            + "|Collections\\.(sort|shuffle|reverse|swap|rotate|fill|copy|addAll|replaceAll))\\(");
    private static final Pattern CHANGES_SECOND =
            Pattern.compile("java/util/(Collections\\.shuffle\\(\\S+;\\S+;\\)|\\w+\\.(toArray|nextBytes)\\(\\[)");
    private static final Pattern CHANGES_THIRD = Pattern.compile("java/lang/System\\.arraycopy\\(");
    /** The factories of immutable collections, which throw instead of changing. */
    private static final Pattern IMMUTABLE = Pattern.compile("java/util/((List|Set|Map)\\.(of|copyOf)"
            + "|Collections\\.(unmodifiable|empty|singleton|EMPTY_|nCopies)|stream/Stream\\.toList)");

    /** All the writes that an analysis found. */
    static List<HeapWrite> all(Program program, PointsToAnalysis pointsTo) {
        Stream<HeapWrite> stores = pointsTo.operations().stream()
                .filter(call -> call.kind() == Operation.Kind.STORE && !isCache(program, call.target()))
                .map(call -> new HeapWrite(
                        call,
                        call.objects(0)
                                .filter(object -> !isEmptyIterator(program, object))
                                .collect(Collectors.toCollection(LinkedHashSet::new)),
                        call.target().equals(Operation.ELEMENT)
                                ? "an element of an array"
                                : call.target().label()));
        Stream<HeapWrite> calls = pointsTo.dispatcher().jdkCalls().stream()
                .map(call -> new HeapWrite(
                        call, changedBy(program, call), call.target().label()));
        return Stream.concat(stores, calls)
                .filter(write -> !write.objects.isEmpty())
                .toList();
    }

    /** Libraries mark the caches of their immutable objects transient. Kotlin's {@code lazy} is such a cache too. */
    private static boolean isCache(Program program, Member target) {
        return target.owner().matches("kotlin/\\w*LazyImpl")
                || program.field(target)
                        .filter(field -> field.traits().contains(ClassCode.FieldTrait.TRANSIENT))
                        .filter(field -> program.isTrustedLibrary(field.id().owner()))
                        .isPresent();
    }

    /** A library that keeps an iterator in a constant keeps one with no elements, which never moves. */
    private static boolean isEmptyIterator(Program program, HeapObject object) {
        return object.domain.equals(ExecutionDomain.STATIC_INITIALISER)
                && program.is(object.type, "java/util/Iterator")
                && object.madeBy != null
                && object.madeBy.method().isStaticInitialiser()
                && program.isTrustedLibrary(object.madeBy.method().owner().name());
    }

    private static Set<HeapObject> changedBy(Program program, Call call) {
        boolean changesReceiver = call.hasReceiver()
                && CHANGES.matcher(call.name()).matches()
                && program.supertypes(call.target().owner()).stream().anyMatch(MUTABLE.asMatchPredicate());
        Stream<HeapObject> changed = Stream.of(
                        changesReceiver || call.matches(CHANGES_FIRST) ? call.objects(0) : Stream.<HeapObject>of(),
                        call.matches(CHANGES_SECOND) ? call.objects(1) : Stream.<HeapObject>of(),
                        call.matches(CHANGES_THIRD) ? call.objects(2) : Stream.<HeapObject>of())
                .flatMap(Function.identity());
        Set<HeapObject> all = Reachable.from(
                changed, object -> object.isMadeBy(IMMUTABLE) ? Stream.of() : object.in(HeapObject.BACKING));
        all.removeIf(object -> object.isMadeBy(IMMUTABLE));
        if (call.matches(MOVES)) call.objects(0).forEach(all::add);
        return all;
    }

    /** Whether MECS008 is suppressed on its call path, or on the field that it stores into. */
    boolean isSuppressed(Program program) {
        return call.path().backwards().anyMatch(path -> path.operation().suppresses(Code.MECS008))
                || (call.kind() == Operation.Kind.STORE
                        && program.field(call.target())
                                .filter(field -> field.isExemptFrom(Code.MECS008))
                                .isPresent());
    }
}
