package dev.mecs.processor.analysis.callgraph;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An abstract object of the points-to analysis. It stands for all objects that one allocation site creates, in one
 * execution domain and one calling context.
 */
public final class HeapObject {
    public enum Kind {
        /** Made by {@code new}, so its class is exactly its type. */
        INSTANCE,
        /** A lambda or a method reference. Its type is its interface. */
        FUNCTION,
        /** The result of a method of the JDK. Its type is the one that is declared. */
        JDK_RESULT,
        /** Made by code that is not read. It and all that it holds are known only by their types. */
        UNKNOWN
    }

    /** The slot of an array's or a collection's elements, or of a map's values. No field has such a name. */
    public static final String ELEMENTS = "[elements]";

    public static final String KEYS = "[keys]";
    /** The collection behind a view or an iterator. */
    public static final String BACKING = "[backing]";
    /** The functions that an object of the JDK holds and calls, as a sorted map does its comparator. */
    public static final String FUNCTIONS = "[functions]";
    /** The components and prefabs that a prefab was made of. It holds copies, so these are not its contents. */
    static final String PREFAB_PARTS = "[parts]";
    /** What an unknown object turned out to be after a cast or a call. */
    static final String ALIASES = "[aliases]";

    public final Kind kind;
    public final String type;
    public final ExecutionDomain domain;
    /** The allocation site, which distinguishes it from other objects. */
    public final Object site;
    /** The operation that made it, if one did. */
    public final @Nullable Operation madeBy;
    /** The fields by name, and the slots named here. */
    final Map<String, PointsToSet> slots = new LinkedHashMap<>(2);
    /** Whether its constructor was not read, so that its fields may hold more than was seen. */
    boolean unread;
    /** Whether it is a view of the collection in its {@link #BACKING}. */
    public boolean isView;

    HeapObject(Kind kind, String type, ExecutionDomain domain, Object site, @Nullable Operation madeBy) {
        this.kind = kind;
        this.type = type;
        this.domain = domain;
        this.site = site;
        this.madeBy = madeBy;
        unread = kind == Kind.UNKNOWN;
    }

    /** The slot of a lambda's capture, or of an argument of the call that made a collector. */
    public static String operand(int index) {
        return "[" + index + "]";
    }

    public Stream<HeapObject> in(String slot) {
        return Stream.ofNullable(slots.get(slot)).flatMap(PointsToSet::stream);
    }

    /** Its type, or for a class literal the class that it names. */
    public String namedType() {
        return site instanceof Value.ClassLiteral literal ? literal.named() : type;
    }

    public boolean isMadeBy(Pattern call) {
        return madeBy != null && call.matcher(madeBy.target().fullName()).lookingAt();
    }

    /** Whether MECS008 is suppressed where it was made. */
    public boolean isExempt() {
        return domain.kind() == ExecutionDomain.Kind.SUPPRESSED || (madeBy != null && madeBy.suppresses(Code.MECS008));
    }

    /** These objects, and the collections behind those that are views. */
    public static Set<HeapObject> withBacking(Stream<HeapObject> objects) {
        return Reachable.from(objects, object -> object.in(BACKING));
    }

    public Stream<HeapObject> contents() {
        return slots.keySet().stream()
                .filter(slot -> !slot.equals(PREFAB_PARTS))
                .flatMap(this::in);
    }
}
