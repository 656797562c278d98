package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class, in the same terms whether it was read from source or from a class file. Its reader fills the collections.
 *
 * @param supertypes the direct ones, with the superclass first
 * @param fields by name
 * @param methods those that have a body or are native, by {@link Member#key()}. What the compiler gives a record is
 *     left out
 * @param entries its methods that bear an annotation of MECS, or whose parameters do
 * @param site null for a class file
 */
record ClassCode(
        String name,
        List<String> supertypes,
        Set<Trait> traits,
        String file,
        @Nullable Site site,
        Map<String, FieldCode> fields,
        Map<String, MethodCode> methods,
        List<Entry> entries) {

    /** What the rules ask about a class. */
    enum Trait {
        ABSTRACT,
        ENUM,
        RECORD,
        /** A component or a message. */
        DATA,
        COMPONENT,
        /** A component whose scope is {@code VIEW}. */
        VIEW_SCOPE
    }

    /** What the rules ask about a field. */
    enum FieldTrait {
        STATIC,
        REASSIGNABLE,
        TRANSIENT,
        /** Made by the compiler for its own ends, such as a cache for a switch. It never differs between runs. */
        SYNTHETIC
    }

    /**
     * A field.
     *
     * @param mentions the classes in its type, type arguments included
     * @param lifted what {@code @SuppressWarnings} says on it
     */
    record FieldCode(Member id, Set<FieldTrait> traits, List<String> mentions, Set<String> lifted) {
        boolean isExemptFrom(Code rule) {
            return lifted.contains(rule.name()) || traits.contains(FieldTrait.SYNTHETIC);
        }
    }

    /**
     * A method that MECS calls.
     *
     * @param given the classes in the types of the parameters that come from outside
     * @param constructed the classes of its {@code @Scratch} and {@code @Builds} parameters
     * @param parameterMarks the annotations of MECS on each parameter
     */
    record Entry(
            Use.Place place,
            Set<String> annotations,
            List<String> given,
            List<String> constructed,
            List<Set<String>> parameterMarks) {}

    /** How the names of MECS's annotations begin. */
    static final String ANNOTATIONS = "dev/mecs/annotations/";

    static final Set<String> DATA_MARKS = Set.of("Component", "Message");
    static final Set<String> CONSTRUCTED_MARKS = Set.of("Scratch", "Builds");

    ClassCode(String name, List<String> supertypes, Set<Trait> traits, String file, @Nullable Site site) {
        this(name, supertypes, traits, file, site, new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    MethodCode declare(Member id, String label, MethodCode.Form form) {
        MethodCode method = new MethodCode(this, id, label, form);
        methods.put(id.key(), method);
        return method;
    }

    /** Each once, though a method that overrides a generic one is known by both keys. */
    Stream<Use> uses() {
        return methods.values().stream().distinct().flatMap(method -> method.uses().stream());
    }

    /** Whether it is a factory or a bridge. Those are large, and hold nothing of the user's. */
    static boolean isGenerated(String name, List<String> supertypes) {
        return name.endsWith("ModuleBridge")
                || supertypes.stream().anyMatch(type -> type.startsWith("dev/mecs/runtime/spi/"));
    }
}
