package dev.mecs.processor.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An annotated class that rows of an asset database declare. It is written as source, and then parsed and checked like
 * any other. Every name in it is a valid identifier, and every class that it names exists.
 *
 * <p>Its fingerprint hashes {@code toString()}, so renaming a nested record or a component changes generated code.
 *
 * @param members a record's fields, an enum's constants, a query's methods, or the systems
 * @param implementer for systems, the class whose methods they call
 */
public record RowClass(
        ClassRef type,
        Form form,
        List<Marker> markers,
        String description,
        List<Member> members,
        @Nullable ClassRef implementer) {
    /** The generated field whose type is the implementer, so that a class file still names it. */
    public static final String IMPLEMENTER_FIELD = "IMPLEMENTER";

    /** The generated constant that shows whether a record's rows have changed since its class file was compiled. */
    public static final String FINGERPRINT_FIELD = "MECS_FINGERPRINT";

    public long fingerprint() {
        return Fingerprints.hash(toString());
    }

    /** What kind of class it is. */
    public enum Form {
        RECORD,
        ENUM,
        QUERY,
        SYSTEMS
    }

    /**
     * A MECS annotation.
     *
     * @param values each a flag, number, string, {@link Constant} or {@link ClassRef}, or a list of strings or of
     *     {@link ClassRef}s
     */
    public record Marker(String name, Map<String, Object> values) {
        public Marker {
            values = new TreeMap<>(values);
        }

        public Marker(String name) {
            this(name, Map.of());
        }
    }

    /** A constant of one of the annotations' enums. */
    public record Constant(String enumName, String name) {}

    /** A use of a type, as in a declaration. A primitive is a class without a package, named by its keyword. */
    public record Use(ClassRef type, @Nullable ClassRef argument, boolean array) {
        public Use(ClassRef type) {
            this(type, null, false);
        }
    }

    /** A field, a constant, a method or a parameter. */
    public record Member(
            String name,
            Use type,
            List<Marker> markers,
            String description,
            List<Member> parameters,
            boolean declaresThrows) {
        public Member(String name, Use type, List<Marker> markers, String description) {
            this(name, type, markers, description, List.of(), false);
        }
    }
}
