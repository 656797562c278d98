package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * Reports MECS annotations in places where they have no effect. The usual cause is that another annotation was
 * forgotten.
 */
final class MisplacedAnnotations {
    private static final List<MecsAnnotation> FIELD_MARKS = List.of(
            MecsAnnotation.INDEXED, MecsAnnotation.SIGHT_RADIUS, MecsAnnotation.RELATION, MecsAnnotation.RECIPIENT);

    private MisplacedAnnotations() {}

    static void check(TypeElement type, Consumer<Diagnostic> errors) {
        List<MecsAnnotation> filters = MecsAnnotation.on(type, MecsAnnotation.FILTERS);
        // An interface without @Query may be one that a query extends.
        boolean mayBeQuery = type.getKind() == ElementKind.INTERFACE || MecsAnnotation.QUERY.isOn(type);
        if (!filters.isEmpty() && !mayBeQuery) {
            errors.accept(new Diagnostic(
                    Code.MECS006,
                    Mirrors.refOf(type).location(),
                    filters.get(0) + " is on the class " + type.getSimpleName() + ", where it filters nothing.",
                    "Put it on each system or step, or on a @Query interface."));
        }
        checkConditions(type, errors);
        if (!Mirrors.isData(type)) checkMarksOfData(type, errors);
        PredictionMarks.checkPlaces(type, errors);
        OrderingParser.checkPlaces(type, errors);
        checkFormerNames(type, errors);
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            boolean queryMethod = mayBeQuery && method.getModifiers().contains(Modifier.ABSTRACT);
            List<MecsAnnotation> misplaced = new ArrayList<>(MecsAnnotation.on(method, MecsAnnotation.FILTERS));
            if (!queryMethod) {
                misplaced.addAll(MecsAnnotation.on(method, MecsAnnotation.READ_MODES));
            }
            for (VariableElement parameter : method.getParameters()) {
                misplaced.addAll(MecsAnnotation.on(parameter, MecsAnnotation.READ_MODES));
                misplaced.addAll(MecsAnnotation.on(parameter, MecsAnnotation.HEAP_DATA));
                misplaced.addAll(MecsAnnotation.on(parameter, List.of(MecsAnnotation.PREDICTABLE)));
            }
            if (!misplaced.isEmpty()
                    && MecsAnnotation.on(method, MecsAnnotation.ROLES).isEmpty()) {
                String name = type.getSimpleName() + "." + method.getSimpleName();
                errors.accept(new Diagnostic(
                        Code.MECS006,
                        Mirrors.locate(method),
                        name + " uses " + misplaced.get(0)
                                + ", but is no system, step, interpreter, observer or start-up method.",
                        queryMethod
                                ? "Put filters on the @Query interface itself."
                                : "Add @EcsSystem or another of those annotations, or remove " + misplaced.get(0)
                                        + " if it is a helper."));
            }
        }
    }

    private static void checkConditions(TypeElement type, Consumer<Diagnostic> errors) {
        boolean onlySteps = MecsAnnotation.SYSTEM.isOn(type);
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            List<MecsAnnotation> roles = MecsAnnotation.on(method, MecsAnnotation.ROLES);
            onlySteps &= roles.isEmpty() || roles.contains(MecsAnnotation.STEP);
            if (roles.isEmpty() && ConditionParser.isOn(method)) {
                errors.accept(new Diagnostic(
                        Code.MECS017,
                        Mirrors.locate(method),
                        type.getSimpleName() + "." + method.getSimpleName()
                                + " has a @When, but is no system, step, interpreter or view system.",
                        "Add @EcsSystem or another of those annotations, or remove @When if it is a helper."));
            }
        }
        if (!onlySteps && ConditionParser.isOn(type)) {
            errors.accept(new Diagnostic(
                    Code.MECS017,
                    Mirrors.refOf(type).location(),
                    "@When is on " + type.getSimpleName() + ", which is not just the steps of one @EcsSystem class.",
                    "Put it on each system, step, interpreter or view system that it is meant for."));
        }
    }

    private static void checkFormerNames(TypeElement type, Consumer<Diagnostic> errors) {
        Location location = Mirrors.refOf(type).location();
        String fix =
                "Files know only components, messages, their fields and enum constants. Remove it. To keep a renamed"
                        + " method's random numbers, give it its old id.";
        if (MecsAnnotation.FORMERLY.isOn(type)
                && type.getKind() != ElementKind.RECORD
                && type.getKind() != ElementKind.ENUM) {
            errors.accept(new Diagnostic(
                    Code.MECS006,
                    location,
                    "@Formerly is on " + type.getSimpleName() + ", which is never saved.",
                    fix));
        }
        for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
            boolean saved = field.getKind() == ElementKind.ENUM_CONSTANT
                    || (type.getKind() == ElementKind.RECORD
                            && !field.getModifiers().contains(Modifier.STATIC));
            if (!saved && MecsAnnotation.FORMERLY.isOn(field)) {
                errors.accept(new Diagnostic(
                        Code.MECS006,
                        location.field(field.getSimpleName().toString()),
                        "@Formerly is on " + type.getSimpleName() + "." + field.getSimpleName()
                                + ", which is never saved.",
                        fix));
            }
        }
    }

    /** A plain record may have precisions and angles, for the components that it is nested in, but no other marks. */
    private static void checkMarksOfData(TypeElement type, Consumer<Diagnostic> errors) {
        String owner = type.getSimpleName().toString();
        Location location = Mirrors.refOf(type).location();
        if (MecsAnnotation.COORDINATES.isOn(type)) {
            errors.accept(new Diagnostic(
                    Code.MECS016,
                    location,
                    "@Coordinates is on " + owner + ", which is no component.",
                    "Add @Component, or remove @Coordinates."));
        }
        if (MecsAnnotation.ALWAYS_IN_SIGHT.isOn(type)) {
            errors.accept(new Diagnostic(
                    Code.MECS019,
                    location,
                    "@AlwaysInSight is on " + owner + ", which is no component.",
                    "Put it on a @Component record, or remove it."));
        }
        for (RecordComponentElement field : Mirrors.componentsOf(type)) {
            String name = field.getSimpleName().toString();
            for (MecsAnnotation mark : MecsAnnotation.on(field, FIELD_MARKS)) {
                Code code = switch (mark) {
                    case INDEXED -> Code.MECS016;
                    case SIGHT_RADIUS -> Code.MECS019;
                    default -> Code.MECS006;
                };
                MecsAnnotation needed =
                        mark == MecsAnnotation.RECIPIENT ? MecsAnnotation.MESSAGE : MecsAnnotation.COMPONENT;
                errors.accept(new Diagnostic(
                        code,
                        location.field(name),
                        mark + " is on " + owner + "." + name + ", but " + owner + " is no " + needed + ".",
                        "If it is meant as a " + needed + " of its own, mark it so. If it is a field of one, move "
                                + name + " up into that: " + mark + " means nothing in a nested record."));
            }
        }
    }
}
