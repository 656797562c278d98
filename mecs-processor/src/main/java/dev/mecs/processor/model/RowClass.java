package dev.mecs.processor.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The annotated class that rows of an asset database stand for. It is written as source, and then read and checked like
 * any other. Every name in it is a valid identifier, and every class that it names exists.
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
    /** The field by which a class of systems names its implementer, also in a class file. */
    public static final String IMPLEMENTER_FIELD = "IMPLEMENTER";

    /** The constant by which a record's class file tells whether its rows have changed since. */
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
     * @param values each a flag, number, string or {@link Constant}, or a list of strings or of {@link ClassRef}s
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

    /** A type. A primitive is a class without a package, named by its keyword. */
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
