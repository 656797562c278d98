package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.SearchMarks;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Parses a component or a message. An invalid one still gives a model, without the fields at fault. */
final class RecordParser {
    private final Declarations declarations;
    private final TypeElement type;
    private final ClassRef ref;
    private final MecsAnnotation annotation;
    private final List<RecordModel.Relation> relations = new ArrayList<>();
    private RecordModel.@Nullable Recipient recipient;
    private UUID id = new UUID(0, 0);
    private RecordModel.Scope scope = RecordModel.Scope.SHARED;
    private boolean toggled;
    private int history;
    private SearchMarks marks = SearchMarks.NONE;
    private RecordModel.ReplicationMarks replication = RecordModel.ReplicationMarks.NONE;
    private RecordModel.PredictionMark prediction = RecordModel.PredictionMark.NONE;
    private boolean valid = true;

    RecordParser(Declarations declarations, TypeElement type) {
        this.declarations = declarations;
        this.type = type;
        ref = Mirrors.refOf(type);
        annotation = MecsAnnotation.COMPONENT.isOn(type) ? MecsAnnotation.COMPONENT : MecsAnnotation.MESSAGE;
    }

    RecordModel parse() {
        RecordModel.Kind kind = annotation == MecsAnnotation.MESSAGE
                ? RecordModel.Kind.MESSAGE
                : flag("singleton") ? RecordModel.Kind.SINGLETON : RecordModel.Kind.COMPONENT;
        List<Shape.Field> fields = new ArrayList<>();
        attempt(this::checkDeclaration);
        ShapeParser shapes = new ShapeParser(declarations, ref);
        if (valid) {
            attempt(() -> shapes.noteFormerNames(type, ""));
            for (RecordComponentElement field : Mirrors.componentsOf(type)) {
                attempt(() -> fields.add(field(shapes, field, kind)));
            }
            attempt(() -> id = declarations.id(annotation, type, ref.canonicalName(), ref.location()));
            attempt(() -> checkSize(shapes.size(), fields));

            attempt(() -> readScope(kind));
            attempt(() -> readToggled(kind));
            attempt(() -> readHistory(kind));
        }
        if (valid) {
            attempt(() -> marks = new SearchMarksParser(declarations, type, kind, fields).parse());
            attempt(() -> replication = new ReplicationMarksParser(declarations, type, kind, scope, fields).parse());
            attempt(() -> prediction = PredictionMarks.ofRecord(declarations, type, kind, scope));
        }
        attempt(() -> checkNames(fields));
        Shape.Group shape = new Shape.Group(ref, "", List.copyOf(fields));
        return new RecordModel(
                shape,
                kind,
                scope,
                id,
                annotation == MecsAnnotation.MESSAGE && flag("input"),
                toggled,
                history,
                List.copyOf(relations),
                recipient,
                marks,
                replication,
                prediction,
                shapes.formerNames(),
                valid);
    }

    private boolean flag(String name) {
        boolean[] value = {false};
        attempt(() -> value[0] = annotation.value(type, name, Boolean.class));
        return value[0];
    }

    private void attempt(Runnable step) {
        try {
            declarations.resolving(ref.canonicalName(), () -> {
                step.run();
                return true;
            });
        } catch (RejectedException e) {
            valid = false;
        }
    }

    private void readScope(RecordModel.Kind kind) {
        if (annotation == MecsAnnotation.COMPONENT) {
            scope = RecordModel.Scope.valueOf(annotation
                    .value(type, "scope", VariableElement.class)
                    .getSimpleName()
                    .toString());
        }
        if (scope == RecordModel.Scope.OWNER && kind == RecordModel.Kind.SINGLETON) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " has the scope OWNER, but a singleton has no owner.",
                    "Put it on an entity that has an Owner, or give it the scope SHARED or SERVER.");
        }
    }

    private void readToggled(RecordModel.Kind kind) {
        toggled = annotation == MecsAnnotation.COMPONENT && annotation.value(type, "toggled", Boolean.class);
        if (toggled && kind == RecordModel.Kind.SINGLETON) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " is toggled, but a singleton always exists, and is never added or removed.",
                    "Remove toggled = true, or remove singleton = true and put it on an entity.");
        }
    }

    private void readHistory(RecordModel.Kind kind) {
        history = annotation == MecsAnnotation.COMPONENT ? annotation.value(type, "history", Integer.class) : 0;
        String subject = ref.simpleName() + " has history = " + history;
        if (history != 0 && (kind == RecordModel.Kind.SINGLETON || scope == RecordModel.Scope.VIEW)) {
            throw declarations.reject(
                    Code.MECS020,
                    ref.location(),
                    subject + ", but is a " + (scope == RecordModel.Scope.VIEW ? "view component" : "singleton")
                            + ", whose past no query can read.",
                    "Remove the history.");
        }
        if (history < 0 || history > RecordModel.MAX_HISTORY) {
            throw declarations.reject(
                    Code.MECS020,
                    ref.location(),
                    subject + ", which is out of range.",
                    "Give 1 to " + RecordModel.MAX_HISTORY + " ticks, or remove the history.");
        }
    }

    private void checkDeclaration() {
        if (KotlinClasses.isKotlin(type)) {
            throw declarations.invalid(
                    ref.location(),
                    annotation + " " + ref.simpleName() + " is a Kotlin class, but MECS stores only Java records.",
                    "Declare it in a Java file, as in public record " + ref.simpleName()
                            + "(float x, float y) {}, which Kotlin can use. @JvmRecord does not help, since"
                            + " kapt cannot show it as a record.");
        }
        if (type.getKind() != ElementKind.RECORD) {
            throw declarations.invalid(
                    ref.location(),
                    annotation + " " + ref.simpleName() + " is not a record.",
                    "Declare it as one, as in record " + ref.simpleName() + "(float x, float y) {}.");
        }
        declarations.requireUsable(type, annotation);
        if (Mirrors.rowFingerprint(type).isPresent()
                && type.getRecordComponents().size()
                        != Mirrors.componentsOf(type).size()) {
            throw declarations.invalid(
                    ref.location(),
                    "The rows of " + ref.simpleName()
                            + " have changed, but this javac mixes the new record up with its earlier class file.",
                    "Rebuild the whole project, so that the earlier classes are deleted first.");
        }
    }

    private Shape.Field field(ShapeParser shapes, RecordComponentElement element, RecordModel.Kind kind) {
        Shape.Field field = shapes.parse(element);
        Location location = ref.location().field(field.name());
        String name = ref.simpleName() + "." + field.name();
        if (MecsAnnotation.RELATION.isOn(element)) {
            if (kind != RecordModel.Kind.COMPONENT || !(field.shape() instanceof Shape.Handle handle)) {
                throw declarations.invalid(
                        location,
                        "@Relation is on " + name + ", which is "
                                + (kind == RecordModel.Kind.COMPONENT
                                        ? "no Entity"
                                        : "in a " + kind.name().toLowerCase(Locale.ROOT))
                                + ".",
                        "A relation links one entity to one other. Put it on an Entity field"
                                + " of an entity's component, or remove it.");
            }
            relations.add(new RecordModel.Relation(
                    handle.column(),
                    MecsAnnotation.RELATION
                            .value(element, "onDestroy", VariableElement.class)
                            .getSimpleName()
                            .toString()));
        }
        if (MecsAnnotation.RECIPIENT.isOn(element)) {
            if (kind == RecordModel.Kind.MESSAGE
                    && field.shape() instanceof Shape.Array array
                    && array.element() instanceof Shape.Handle) {
                throw declarations.invalid(
                        location,
                        "@Recipient is on the Entity array " + name + ", but a message has one recipient.",
                        "Send a message for each entity, or remove @Recipient and check each one's Owner in the"
                                + " interpreter. See \"How does a player give an order to a group?\""
                                + " in docs/guide.md.");
            }
            if (kind != RecordModel.Kind.MESSAGE || !(field.shape() instanceof Shape.Handle handle)) {
                throw declarations.invalid(
                        location,
                        "@Recipient is on " + name + ", which is not an Entity field of a message.",
                        "Move it to such a field, or remove it.");
            }
            if (recipient != null) {
                throw declarations.invalid(
                        location,
                        ref.simpleName() + " has two recipients, "
                                + recipient.column().path() + " and " + field.name() + ".",
                        "Keep @Recipient on one, and look the other up with an EntityQuery.");
            }
            recipient = new RecordModel.Recipient(
                    handle.column(), MecsAnnotation.RECIPIENT.value(element, "anyOwner", Boolean.class));
        }
        if (kind != RecordModel.Kind.MESSAGE) {
            field.shape().groups().forEach(group -> checkNoRelation(group, location));
        }
        return field;
    }

    // If the nested record is not a component, its @Relation has already been reported as misplaced.
    private void checkNoRelation(Shape.Group nested, Location location) {
        TypeElement record = declarations.element(nested.type().canonicalName());
        for (RecordComponentElement field : Mirrors.componentsOf(record)) {
            if (MecsAnnotation.RELATION.isOn(field) && MecsAnnotation.COMPONENT.isOn(record)) {
                throw declarations.invalid(
                        location,
                        "@Relation is on " + ref.simpleName() + "." + nested.path() + "." + field.getSimpleName()
                                + ", inside the nested record " + nested.type().simpleName() + ".",
                        "Only a component's own fields can be relations. Move the field up into " + ref.simpleName()
                                + ".");
            }
        }
    }

    private void checkSize(long size, List<Shape.Field> fields) {
        if (valid && size > RecordModel.MAX_SIZE) {
            Shape.Field largest = Collections.max(
                    fields, Comparator.comparingLong(field -> field.shape().size()));
            throw declarations.reject(
                    Code.MECS004,
                    ref.location(),
                    ref.simpleName() + " takes " + (size > Integer.MAX_VALUE ? "gigabytes" : size + " bytes")
                            + ", over the limit of " + RecordModel.MAX_SIZE + ".",
                    "Its largest field is " + largest.name()
                            + ". Lower a @Capacity, use narrower types, or split it into several records. An array or"
                            + " a String also takes 1 byte for its length, or 2 if its capacity is over 255. Keep"
                            + " large fixed data in a @Resource.");
        }
    }

    /** Rejects the first field whose generated methods would clash, and drops all so that none are generated. */
    private void checkNames(List<Shape.Field> fields) {
        for (Shape.Group group :
                new Shape.Group(ref, "", List.copyOf(fields)).groups().toList()) {
            for (Shape.Field field : group.fields()) {
                Optional<String> clash = clash(field, group.fields());
                if (clash.isPresent()) {
                    fields.clear();
                    throw declarations.reject(
                            Code.MECS009,
                            group.type().location().field(field.name()),
                            "The field " + group.type().simpleName() + "." + field.name() + " clashes with "
                                    + clash.get() + ".",
                            "Rename the field.");
                }
            }
        }
    }

    private static Optional<String> clash(Shape.Field field, List<Shape.Field> siblings) {
        if (field.name().equals("toRecord")) {
            return Optional.of("the generated method toRecord()");
        }
        return siblings.stream()
                .filter(other ->
                        other.shape() instanceof Shape.Array && field.name().equals(other.name() + "Length"))
                .findFirst()
                .map(other -> "the generated length of the array " + other.name());
    }
}
