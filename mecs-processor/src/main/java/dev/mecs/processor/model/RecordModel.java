package dev.mecs.processor.model;

import java.util.List;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A parsed component or message, with its layout.
 *
 * @param formerNames what {@code @Formerly} gives, by the path of the field or enum constant; the type's path is empty
 * @param valid false if it broke a rule. It then gets only its interfaces, so that code which uses it adds no errors
 */
public record RecordModel(
        Shape.Group shape,
        Kind kind,
        Scope scope,
        UUID id,
        boolean input,
        boolean toggled,
        int history,
        List<Relation> relations,
        @Nullable Recipient recipient,
        SearchMarks marks,
        ReplicationMarks replication,
        PredictionMark prediction,
        SortedMap<String, List<String>> formerNames,
        boolean valid)
        implements TypeModel {
    /** The most bytes that a record may take. */
    public static final int MAX_SIZE = 512;

    /** The most ticks of history that a component may keep. */
    public static final int MAX_HISTORY = 256;

    /** What the record is for. */
    public enum Kind {
        COMPONENT,
        SINGLETON,
        MESSAGE
    }

    /** Where a component is replicated, with the same names as the annotation's enum. A message is {@code SHARED}. */
    public enum Scope {
        SHARED,
        OWNER,
        SERVER,
        VIEW
    }

    /** What {@code @Predicted} or {@code @ServerOnly} says of a record or a method. */
    public enum PredictionMark {
        NONE,
        PREDICTED,
        EVERYONE,
        SERVER_ONLY
    }

    /** A {@code @Relation} field, with the name of its {@code OnDestroy} constant. */
    public record Relation(ColumnModel column, String onDestroy) {}

    /** The {@code @Recipient} field. */
    public record Recipient(ColumnModel column, boolean anyOwner) {}

    /**
     * What {@code @Precision}, {@code @Angle}, {@code @SightRadius} and {@code @AlwaysInSight} say of a component. The
     * lists are in the order of the layout, and are empty for a record that is not replicated.
     */
    public record ReplicationMarks(
            List<Precision> precisions,
            List<ColumnModel> angles,
            @Nullable ColumnModel sightRadius,
            boolean alwaysInSight) {
        public static final ReplicationMarks NONE = new ReplicationMarks(List.of(), List.of(), null, false);
    }

    /** A column that views get rounded to a multiple of the step. */
    public record Precision(ColumnModel column, float step) {}

    @Override
    public ClassRef type() {
        return shape.type();
    }

    public String name() {
        return type().simpleName();
    }

    @Override
    public boolean isOfView() {
        return scope == Scope.VIEW;
    }

    public boolean isSingleton() {
        return kind == Kind.SINGLETON;
    }

    /** Whether it is one of the runtime's own, which a game cannot change. */
    public boolean isBuiltIn() {
        return type().packageName().equals(ClassRef.API);
    }

    public boolean isMessage() {
        return kind == Kind.MESSAGE;
    }

    /** The API cannot depend on the SPI, so the factories of the built-in types live in the SPI's package. */
    @Override
    public ClassRef factory() {
        ClassRef beside = type().beside(isMessage() ? "MessageFactory" : "ComponentFactory");
        return isBuiltIn() ? new ClassRef(ClassRef.SPI, beside.simpleNames()) : beside;
    }

    @Override
    public long fingerprint() {
        return Fingerprints.of(this);
    }

    /**
     * Whether the writer has a setter for this field. A relation has none, since its reverse index must change with it.
     */
    public boolean isSettable(Shape field) {
        return !isMessage()
                && field.columns().stream()
                        .noneMatch(column -> relations.stream()
                                .anyMatch(relation -> relation.column().equals(column)));
    }

    public boolean isCoordinates() {
        return !marks.coordinates().isEmpty();
    }

    /** The field that {@code where} searches: the one that is {@code @Indexed}, or else the only relation. */
    public Shape.@Nullable Single key() {
        return marks.indexed() == null && relations.size() == 1
                ? new Shape.Handle(relations.get(0).column())
                : marks.indexed();
    }

    public boolean sameType(RecordModel other) {
        return type().equals(other.type());
    }
}
