package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Parses a record's {@code @Precision}, {@code @Angle}, {@code @SightRadius} and {@code @AlwaysInSight}, and refuses
 * those that mean nothing (MECS019).
 */
final class ReplicationMarksParser {
    /** What a field takes from the arrays and records around it. A step of 0 stands for no precision. */
    private record Inherited(float step, boolean angle, boolean inArray) {}

    private final Declarations declarations;
    private final TypeElement type;
    private final ClassRef ref;
    private final RecordModel.Kind kind;
    private final RecordModel.Scope scope;
    private final List<Shape.Field> fields;
    private final List<RecordModel.Precision> precisions = new ArrayList<>();
    private final List<ColumnModel> angles = new ArrayList<>();
    private @Nullable ColumnModel sightRadius;

    /** The fields are all of the record's. */
    ReplicationMarksParser(
            Declarations declarations,
            TypeElement type,
            RecordModel.Kind kind,
            RecordModel.Scope scope,
            List<Shape.Field> fields) {
        this.declarations = declarations;
        this.type = type;
        this.kind = kind;
        this.scope = scope;
        this.fields = fields;
        ref = Mirrors.refOf(type);
    }

    RecordModel.ReplicationMarks parse() {
        boolean alwaysInSight = MecsAnnotation.ALWAYS_IN_SIGHT.isOn(type);
        if (alwaysInSight) requireSimulatedEntity(MecsAnnotation.ALWAYS_IN_SIGHT, ref.location());
        List<RecordComponentElement> elements = Mirrors.componentsOf(type);
        for (int i = 0; i < elements.size(); i++) {
            Location location = ref.location().field(fields.get(i).name());
            for (MecsAnnotation mark :
                    MecsAnnotation.on(elements.get(i), List.of(MecsAnnotation.PRECISION, MecsAnnotation.ANGLE))) {
                requireReplicated(mark, location);
            }
            if (MecsAnnotation.SIGHT_RADIUS.isOn(elements.get(i))) readSightRadius(fields.get(i), location);
        }
        // A nested record may be in a replicated component too, so its marks are no mistake in any other.
        if (whyNotReplicated() == null) readFields(type, fields, new Inherited(0, false, false));
        return new RecordModel.ReplicationMarks(
                List.copyOf(precisions), List.copyOf(angles), sightRadius, alwaysInSight);
    }

    private void readFields(TypeElement owner, List<Shape.Field> ownFields, Inherited outer) {
        List<RecordComponentElement> elements = Mirrors.componentsOf(owner);
        ClassRef ownerRef = Mirrors.refOf(owner);
        for (int i = 0; i < elements.size(); i++) {
            RecordComponentElement element = elements.get(i);
            Shape.Field field = ownFields.get(i);
            float step = MecsAnnotation.PRECISION.isOn(element) ? step(ownerRef, element, field) : outer.step();
            boolean angle = MecsAnnotation.ANGLE.isOn(element);
            if (angle) checkAngle(ownerRef, field);
            read(field.shape(), new Inherited(step, angle || outer.angle(), outer.inArray()));
        }
    }

    private void read(Shape shape, Inherited marks) {
        if (shape instanceof Shape.Array array) {
            read(array.element(), new Inherited(marks.step(), marks.angle(), true));
        } else if (shape instanceof Shape.Group group) {
            readFields(declarations.element(group.type().canonicalName()), group.fields(), marks);
        } else if (shape instanceof Shape.Primitive primitive
                && primitive.column().isFloating()) {
            if (marks.step() > 0) precisions.add(new RecordModel.Precision(primitive.column(), marks.step()));
            if (marks.angle() && !marks.inArray()) angles.add(primitive.column());
        }
    }

    private float step(ClassRef owner, RecordComponentElement element, Shape.Field field) {
        requireFloating(MecsAnnotation.PRECISION, owner, field);
        float step = MecsAnnotation.PRECISION.value(element, "value", Float.class);
        if (!(step > 0) || Float.isInfinite(step)) {
            throw declarations.reject(
                    Code.MECS019,
                    owner.location().field(field.name()),
                    "@Precision on " + owner.simpleName() + "." + field.name() + " has the step " + step
                            + ", which is not positive and finite.",
                    "Give a step such as 1 / 64f, or remove @Precision to send the exact value."
                            + (step == 0 ? " Without the f, 1 / 64 is a division of integers, and gives 0." : ""));
        }
        return step;
    }

    private void checkAngle(ClassRef owner, Shape.Field field) {
        requireFloating(MecsAnnotation.ANGLE, owner, field);
        if (field.shape() instanceof Shape.Array) {
            throw declarations.reject(
                    Code.MECS019,
                    owner.location().field(field.name()),
                    "@Angle is on the array " + owner.simpleName() + "." + field.name()
                            + ", but @Interpolated blends no arrays.",
                    "Remove @Angle, or give each angle a field of its own.");
        }
    }

    private void requireFloating(MecsAnnotation mark, ClassRef owner, Shape.Field field) {
        if (field.shape().columns().stream().noneMatch(ColumnModel::isFloating)) {
            throw declarations.reject(
                    Code.MECS019,
                    owner.location().field(field.name()),
                    mark + " is on " + owner.simpleName() + "." + field.name() + ", which holds no float or double.",
                    "Remove " + mark + ", or make the field a float.");
        }
    }

    private void readSightRadius(Shape.Field field, Location location) {
        requireSimulatedEntity(MecsAnnotation.SIGHT_RADIUS, location);
        if (!(field.shape() instanceof Shape.Primitive primitive)
                || primitive.column().scalar() != ColumnModel.Scalar.FLOAT) {
            throw declarations.reject(
                    Code.MECS019,
                    location,
                    "@SightRadius is on " + ref.simpleName() + "." + field.name() + ", which is no float.",
                    "Make it a float, in the units of the @Coordinates.");
        }
        if (sightRadius != null) {
            throw declarations.reject(
                    Code.MECS019,
                    location,
                    ref.simpleName() + " has two @SightRadius fields, " + sightRadius.path() + " and " + field.name()
                            + ".",
                    "Keep one mark, and let a system write the radius that applies into that field.");
        }
        sightRadius = primitive.column();
    }

    private void requireSimulatedEntity(MecsAnnotation mark, Location location) {
        if (kind != RecordModel.Kind.COMPONENT) {
            throw declarations.reject(
                    Code.MECS019,
                    location,
                    ref.simpleName() + " has " + mark + ", but is a "
                            + kind.name().toLowerCase(Locale.ROOT) + ", which has no place in the world.",
                    "Remove " + mark + ", or put it on a component of entities.");
        }
        if (scope == RecordModel.Scope.VIEW) {
            throw declarations.reject(
                    Code.MECS019,
                    location,
                    ref.simpleName() + " has " + mark
                            + ", but its scope is VIEW, and the simulation decides what is in sight.",
                    "Remove " + mark + ", or put it on a component of the game.");
        }
    }

    private void requireReplicated(MecsAnnotation mark, Location location) {
        String reason = whyNotReplicated();
        if (reason != null) {
            throw declarations.reject(
                    Code.MECS019,
                    location,
                    mark + " is on " + ref.simpleName() + "." + location.member() + ", but " + reason + ".",
                    "Remove " + mark + ". It is for the components that a simulation sends to its views.");
        }
    }

    private @Nullable String whyNotReplicated() {
        if (kind == RecordModel.Kind.MESSAGE) return "a message is sent exactly, and is never blended";
        return switch (scope) {
            case SERVER -> "a component whose scope is SERVER is never sent";
            case VIEW -> "a component whose scope is VIEW is neither sent nor blended";
            case SHARED, OWNER -> null;
        };
    }
}
