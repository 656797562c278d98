package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands for all the objects that one place in the code makes, for one actor and in one context of calls. */
final class HeapObject {
    enum Kind {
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
    static final String ELEMENTS = "[elements]";

    static final String KEYS = "[keys]";
    /** The collection behind a view or an iterator. */
    static final String BACKING = "[backing]";
    /** The functions that an object of the JDK holds and calls, as a sorted map does its comparator. */
    static final String FUNCTIONS = "[functions]";
    /** What an unknown object turned out to be after a cast or a call. */
    static final String ALIASES = "[aliases]";

    final Kind kind;
    final String type;
    final Actor actor;
    /** What tells it from the objects of other places. */
    final Object site;
    /** The use that made it, if one did. */
    final @Nullable Use madeBy;
    /** The fields by name, and the slots named here. */
    final Map<String, ObjectSet> slots = new LinkedHashMap<>(2);
    /** Whether its constructor was not read, so that its fields may hold more than was seen. */
    boolean unread;
    /** Whether it only shows the collection in its {@link #BACKING}. */
    boolean isView;

    HeapObject(Kind kind, String type, Actor actor, Object site, @Nullable Use madeBy) {
        this.kind = kind;
        this.type = type;
        this.actor = actor;
        this.site = site;
        this.madeBy = madeBy;
        unread = kind == Kind.UNKNOWN;
    }

    /** The slot of a lambda's capture, or of an argument of the call that made a collector. */
    static String operand(int index) {
        return "[" + index + "]";
    }

    Stream<HeapObject> in(String slot) {
        return Stream.ofNullable(slots.get(slot)).flatMap(ObjectSet::stream);
    }

    /** Its type, or for a class literal the class that it names. */
    String namedType() {
        return site instanceof Value.ClassLiteral literal ? literal.named() : type;
    }

    boolean isMadeBy(Pattern call) {
        return madeBy != null && call.matcher(madeBy.target().fullName()).lookingAt();
    }

    /** Whether MECS008 is suppressed where it was made. */
    boolean isExempt() {
        return actor.kind() == Actor.Kind.SUPPRESSED || (madeBy != null && madeBy.lifts(Code.MECS008));
    }

    /** These objects, and all that can be got to from them. */
    static Set<HeapObject> closure(Stream<HeapObject> first, Function<HeapObject, Stream<HeapObject>> next) {
        Set<HeapObject> all = new LinkedHashSet<>();
        for (Deque<HeapObject> open = new ArrayDeque<>(first.toList()); !open.isEmpty(); ) {
            HeapObject object = open.pop();
            if (all.add(object)) next.apply(object).forEach(open::add);
        }
        return all;
    }

    /** These objects, and the collections behind those that are views. */
    static Set<HeapObject> withBacking(Stream<HeapObject> objects) {
        return closure(objects, object -> object.in(BACKING));
    }

    Stream<HeapObject> contents() {
        return slots.values().stream().flatMap(ObjectSet::stream);
    }
}
