package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.RecordModel.PredictionMark;
import dev.mecs.processor.model.Role;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Parses {@code @Predicted}, {@code @ServerOnly} and {@code @Predictable}, and refuses one that could have no effect
 * (MECS015).
 */
final class PredictionMarks {
    private static final List<MecsAnnotation> MARKS = List.of(MecsAnnotation.PREDICTED, MecsAnnotation.SERVER_ONLY);

    private PredictionMarks() {}

    static PredictionMark ofRecord(
            Declarations declarations, TypeElement type, RecordModel.Kind kind, RecordModel.Scope scope) {
        Location location = Mirrors.refOf(type).location();
        String name = type.getSimpleName().toString();
        if (MecsAnnotation.SERVER_ONLY.isOn(type)) {
            throw declarations.reject(
                    Code.MECS015,
                    location,
                    "@ServerOnly is on " + name + ", which is no system, step or interpreter.",
                    "Remove @ServerOnly. To keep a component from clients, give it the scope SERVER.");
        }
        PredictionMark mark = markOf(type);
        if (mark == PredictionMark.NONE) return mark;
        if (scope == RecordModel.Scope.SERVER || scope == RecordModel.Scope.VIEW) {
            throw declarations.reject(
                    Code.MECS015,
                    location,
                    name + " is @Predicted, but its scope is " + scope + ", so no client is sent it.",
                    "Remove @Predicted, or give it the scope SHARED.");
        }
        if (kind == RecordModel.Kind.MESSAGE && MecsAnnotation.MESSAGE.value(type, "input", Boolean.class)) {
            throw declarations.reject(
                    Code.MECS015,
                    location,
                    name + " is @Predicted, but is an input, which a client knows already.",
                    "Remove @Predicted. If its interpreter takes no predicted writer, mark the interpreter.");
        }
        if (mark == PredictionMark.EVERYONE
                && (kind != RecordModel.Kind.COMPONENT || scope != RecordModel.Scope.SHARED)) {
            throw refuseEveryone(declarations, location, name);
        }
        return mark;
    }

    /** A step without a mark of its own has its class's. */
    static PredictionMark ofMethod(
            Declarations declarations, ExecutableElement method, Role role, Location location, String name) {
        Element marked = MecsAnnotation.on(method, MARKS).isEmpty() && MecsAnnotation.STEP.isOn(method)
                ? Objects.requireNonNull(method.getEnclosingElement())
                : method;
        List<MecsAnnotation> marks = MecsAnnotation.on(marked, MARKS);
        if (marks.size() > 1) {
            throw declarations.reject(
                    Code.MECS015, location, name + " is marked both @Predicted and @ServerOnly.", "Keep one.");
        }
        if (!marks.isEmpty() && !(role instanceof Role.EachTick || role instanceof Role.Interprets)) {
            throw declarations.reject(
                    Code.MECS015,
                    location,
                    name + " is marked " + marks.get(0) + ", but only systems, steps and interpreters run ahead.",
                    "Remove " + marks.get(0) + ".");
        }
        PredictionMark mark = markOf(marked);
        if (mark == PredictionMark.EVERYONE) throw refuseEveryone(declarations, location, name);
        return mark;
    }

    static Argument ofParameter(
            Declarations declarations, Element parameter, Argument argument, Location location, String subject) {
        if (!MecsAnnotation.PREDICTABLE.isOn(parameter)) return argument;
        if (argument == Argument.Service.RNG) return Argument.Service.PREDICTABLE_RNG;
        throw declarations.reject(
                Code.MECS015, location, subject + " is marked @Predictable, but is no Rng.", "Remove @Predictable.");
    }

    /** Reports the marks on a class and on its methods that neither a record's parser nor a module's will read. */
    static void checkPlaces(TypeElement type, Consumer<Diagnostic> errors) {
        if (!Mirrors.isData(type) && !MecsAnnotation.SYSTEM.isOn(type)) {
            checkUnmarked(type, Mirrors.refOf(type).location(), errors);
        }
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (!MecsAnnotation.on(method, MARKS).isEmpty()
                    && MecsAnnotation.on(method, MecsAnnotation.ROLES).isEmpty()) {
                checkUnmarked(method, Mirrors.locate(method), errors);
            }
        }
    }

    private static void checkUnmarked(Element element, Location location, Consumer<Diagnostic> errors) {
        for (MecsAnnotation mark : MecsAnnotation.on(element, MARKS)) {
            errors.accept(new Diagnostic(
                    Code.MECS015,
                    location,
                    mark + " is on " + element.getSimpleName() + ", where it has no effect.",
                    "Remove " + mark + ", or put it on each system, step or interpreter that it is meant for."));
        }
    }

    private static PredictionMark markOf(Element element) {
        if (MecsAnnotation.PREDICTED.isOn(element)) {
            return MecsAnnotation.PREDICTED.value(element, "everyone", Boolean.class)
                    ? PredictionMark.EVERYONE
                    : PredictionMark.PREDICTED;
        }
        return MecsAnnotation.SERVER_ONLY.isOn(element) ? PredictionMark.SERVER_ONLY : PredictionMark.NONE;
    }

    private static RejectedException refuseEveryone(Declarations declarations, Location location, String name) {
        return declarations.reject(
                Code.MECS015,
                location,
                name + " has everyone = true, but is no SHARED component of entities.",
                "Remove everyone = true. It picks the entities that every client predicts.");
    }
}
