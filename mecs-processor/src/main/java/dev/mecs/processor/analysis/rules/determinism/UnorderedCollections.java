package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classifies the collections of a points-to analysis whose iteration order differs between runs, or is unknown. */
final class UnorderedCollections {
    private static final List<String> HASHED = Stream.of(
                    "HashMap",
                    "HashSet",
                    "IdentityHashMap",
                    "WeakHashMap",
                    "Hashtable",
                    "concurrent/ConcurrentHashMap",
                    "concurrent/ConcurrentHashMap$KeySetView")
            .map(name -> "java/util/" + name)
            .toList();

    /** With no element or one, there is only one order. */
    private static final Pattern FACTORY = Pattern.compile(
            "java/util/(Set\\.of\\((\\[|(L[^;]+;){2})|Map\\.of\\((L[^;]+;){4}|(Set|Map)\\.(copyOf|ofEntries)\\("
                    + "|stream/Collectors\\.(to(Unmodifiable)?Set|to(Unmodifiable|Concurrent)?Map)\\()");

    private static final Pattern GROUPING = Pattern.compile("java/util/stream/Collectors\\.groupingBy");
    private static final Pattern ORDERED = Pattern.compile(Member.RUNTIME
            + "|java/util/((Set|Map)\\.of\\(|Collections\\.(empty|singleton|EMPTY_)"
            + "|stream/Collectors\\.partitioningBy)");
    /** The tables of libraries that keep an order of their own beside the hash codes. */
    private static final Pattern ORDERED_TABLE = Pattern.compile(".*(Linked|Ordered|Immutable|Sorted|Tree|Array)[^/]*");

    private final Program program;
    private final Set<HeapObject> byIdentityHash = new HashSet<>();

    UnorderedCollections(Program program, PointsToAnalysis pointsTo) {
        this.program = program;
        ObjectIdentityCheck identity = new ObjectIdentityCheck(program);
        for (Call call : pointsTo.dispatcher().unreadCalls()) {
            HeapObject table = call.from().context.receiver();
            if (table != null
                    && call.target().isGenericHash()
                    && !ORDERED_TABLE.matcher(table.type).matches()
                    && call.objects(0).anyMatch(identity::hashesByIdentity)) {
                byIdentityHash.add(table);
            }
        }
    }

    boolean isHashed(String type) {
        return !program.is(type, "java/util/LinkedHashMap")
                && !program.is(type, "java/util/LinkedHashSet")
                && HASHED.stream().anyMatch(hashed -> program.is(type, hashed));
    }

    /** Whether it is a table outside the JDK whose keys are hashed by identity, as enum constants are. */
    boolean hashesByIdentity(HeapObject table) {
        return byIdentityHash.contains(table) && !table.isExempt();
    }

    /**
     * Returns a name for diagnostics if the object is known to be a hash collection. For a view, the caller checks the
     * backing collection.
     */
    Optional<String> hashed(HeapObject object) {
        if (object.isExempt() || object.isView) return Optional.empty();
        if (object.madeBy != null
                && (object.isMadeBy(FACTORY) || (object.isMadeBy(GROUPING) && object.type.equals("java/util/Map")))
                && object.kind == HeapObject.Kind.JDK_RESULT) {
            return Optional.of(object.madeBy.target().label());
        }
        return Optional.of(object.type).filter(this::isHashed).map(UnorderedCollections::withArticle);
    }

    /** Whether only its interface is known, and a hash collection has that too. */
    boolean hasUnknownClass(HeapObject object) {
        return (object.kind == HeapObject.Kind.UNKNOWN || object.kind == HeapObject.Kind.JDK_RESULT)
                && !object.isExempt()
                && !object.isView
                && !object.isMadeBy(ORDERED)
                && object.type.matches(
                        "java/(lang/Iterable|util/(Abstract|concurrent/Concurrent)?(Collection|Set|Map))");
    }

    static String withArticle(String type) {
        String name = Member.simpleName(type);
        return (name.matches("[AEIO].*") ? "an " : "a ") + name;
    }
}
