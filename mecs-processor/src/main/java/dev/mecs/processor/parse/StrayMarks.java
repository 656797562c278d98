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

/** Reports annotations that would be ignored where they stand, which is nearly always a forgotten one elsewhere. */
final class StrayMarks {
    private StrayMarks() {}

    static void check(TypeElement type, Consumer<Diagnostic> errors) {
        List<Mark> filters = Mark.on(type, Mark.FILTERS);
        // An interface without @Query may be one that a query extends.
        boolean mayBeQuery = type.getKind() == ElementKind.INTERFACE || Mark.QUERY.isOn(type);
        if (!filters.isEmpty() && !mayBeQuery) {
            errors.accept(new Diagnostic(
                    Code.MECS006,
                    Mirrors.refOf(type).location(),
                    filters.get(0) + " is on the class " + type.getSimpleName() + ", where it filters nothing.",
                    "Put it on each system or step, or on a @Query interface."));
        }
        checkFields(type, errors);
        checkFormerNames(type, errors);
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            boolean queryMethod = mayBeQuery && method.getModifiers().contains(Modifier.ABSTRACT);
            List<Mark> stray = new ArrayList<>(Mark.on(method, Mark.FILTERS));
            if (!queryMethod) {
                stray.addAll(Mark.on(method, Mark.READ_MODES));
            }
            for (VariableElement parameter : method.getParameters()) {
                stray.addAll(Mark.on(parameter, Mark.READ_MODES));
                stray.addAll(Mark.on(parameter, Mark.HEAP_DATA));
            }
            if (!stray.isEmpty() && Mark.on(method, Mark.ROLES).isEmpty()) {
                String name = type.getSimpleName() + "." + method.getSimpleName();
                errors.accept(new Diagnostic(
                        Code.MECS006,
                        Mirrors.locate(method),
                        name + " uses " + stray.get(0)
                                + ", but is no system, step, interpreter, observer or start-up method.",
                        queryMethod
                                ? "Put filters on the @Query interface itself."
                                : "Add @EcsSystem or another of those annotations, or remove " + stray.get(0)
                                        + " if it is a helper."));
            }
        }
    }

    private static void checkFormerNames(TypeElement type, Consumer<Diagnostic> errors) {
        Location location = Mirrors.refOf(type).location();
        String fix =
                "Files know only components, messages, their fields and enum constants. Remove it. To keep a renamed"
                        + " method's random numbers, give it its old id.";
        if (Mark.FORMERLY.isOn(type) && type.getKind() != ElementKind.RECORD && type.getKind() != ElementKind.ENUM) {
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
            if (!saved && Mark.FORMERLY.isOn(field)) {
                errors.accept(new Diagnostic(
                        Code.MECS006,
                        location.field(field.getSimpleName().toString()),
                        "@Formerly is on " + type.getSimpleName() + "." + field.getSimpleName()
                                + ", which is never saved.",
                        fix));
            }
        }
    }

    private static void checkFields(TypeElement type, Consumer<Diagnostic> errors) {
        if (Mirrors.isData(type)) {
            return;
        }
        for (RecordComponentElement field : Mirrors.componentsOf(type)) {
            for (Mark mark : Mark.on(field, List.of(Mark.RELATION, Mark.RECIPIENT))) {
                Mark needed = mark == Mark.RELATION ? Mark.COMPONENT : Mark.MESSAGE;
                String name = type.getSimpleName() + "." + field.getSimpleName();
                errors.accept(new Diagnostic(
                        Code.MECS006,
                        Mirrors.refOf(type)
                                .location()
                                .field(field.getSimpleName().toString()),
                        mark + " is on " + name + ", but " + type.getSimpleName() + " is no " + needed + ".",
                        "Add " + needed + ", or move the field up into the record that has it. " + mark
                                + " means nothing in a nested record."));
            }
        }
    }
}
