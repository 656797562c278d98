package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.text.Spelling;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.processor.model.Condition;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Parses the {@code @When} annotations of a method, or of a class of steps (MECS017). */
final class ConditionParser {
    private static final int MAX_LISTED = 12;
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private final Declarations declarations;
    private final Location location;
    private final String subject;

    ConditionParser(Declarations declarations, Location location, String owner) {
        this.declarations = declarations;
        this.location = location;
        subject = "@When on " + owner;
    }

    static boolean isOn(Element element) {
        return MecsAnnotation.WHEN.isOn(element) || MecsAnnotation.WHEN_ALL.isOn(element);
    }

    /** The element's conditions, after those that it has from its class. */
    List<Condition> parse(Element element, List<Condition> inherited) {
        List<Condition> conditions = new ArrayList<>(inherited);
        for (AnnotationMirror when : MecsAnnotation.WHEN.repeatedOn(element, MecsAnnotation.WHEN_ALL)) {
            Condition condition = condition(when);
            List<String> left = new ArrayList<>(condition.constants());
            conditions.stream()
                    .filter(other -> other.singleton().sameType(condition.singleton()))
                    .forEach(other -> left.retainAll(other.constants()));
            if (left.isEmpty()) {
                throw reject(
                        "contradicts another for " + condition.singleton().name() + ", so it would never run.",
                        "All of them must hold. To run in any of several states, list those in one, as in is ="
                                + " {\"A\", \"B\"}.");
            }
            conditions.add(condition);
        }
        return List.copyOf(conditions);
    }

    private Condition condition(AnnotationMirror when) {
        RecordModel singleton = singleton(MecsAnnotation.value(when, "value", TypeMirror.class));
        Shape.Field field = enumField(singleton);
        Shape.Constant type = (Shape.Constant) field.shape();
        List<String> constants = MecsAnnotation.values(when, "is", String.class).stream()
                .distinct()
                .toList();
        if (constants.isEmpty()) {
            throw reject("names no constant, so it would never run.", "Name one. " + constantsOf(type));
        }
        for (String constant : constants) {
            if (!type.constants().contains(constant)) {
                throw reject(
                        "names \"" + Terminal.sanitize(constant) + "\", which is no constant of "
                                + type.type().simpleName() + ".",
                        "Did you mean " + meant(constant, type) + "? " + constantsOf(type));
            }
        }
        return new Condition(singleton, field.name(), constants);
    }

    /** One text may list several constants, as in "LOBBY, OVER". Offering just one would lose the others. */
    private static String meant(String given, Shape.Constant type) {
        List<String> listed = WORD.matcher(given)
                .results()
                .map(MatchResult::group)
                .filter(type.constants()::contains)
                .distinct()
                .toList();
        return listed.size() > 1
                ? "{\"" + String.join("\", \"", listed) + "\"}"
                : "\"" + Spelling.nearest(given, type.constants()).orElseThrow() + "\"";
    }

    private static String constantsOf(Shape.Constant type) {
        List<String> all = type.constants();
        return type.type().simpleName() + " has "
                + (all.size() > MAX_LISTED ? all.size() + " constants" : Diagnostic.list(all)) + ".";
    }

    private RecordModel singleton(TypeMirror type) {
        TypeElement named = Mirrors.classOf(type);
        if (named == null || !MecsAnnotation.COMPONENT.isOn(named)) {
            throw reject(
                    "names " + Mirrors.describe(type) + ", which is no singleton.",
                    "Name a record that is marked @Component(singleton = true), and has the enum as a field.");
        }
        RecordModel component = declarations.use(named, location);
        if (!component.isSingleton()) {
            boolean couldBeOne =
                    enumFields(component).size() == 1 && component.relations().isEmpty();
            throw reject(
                    "names " + component.name() + ", which belongs to entities and is no singleton.",
                    (couldBeOne ? "Mark it @Component(singleton = true)." : "Name a singleton that has an enum field.")
                            + " For the state of each entity, use a tag and @With.");
        }
        return component;
    }

    static List<Shape.Field> enumFields(RecordModel record) {
        return record.shape().fields().stream()
                .filter(field -> field.shape() instanceof Shape.Constant)
                .toList();
    }

    private Shape.Field enumField(RecordModel singleton) {
        List<Shape.Field> fields = enumFields(singleton);
        if (fields.isEmpty()) {
            throw reject(
                    "names " + singleton.name() + ", which has no enum field.",
                    "Give it one, directly and not in a nested record or an array.");
        }
        if (fields.size() > 1) {
            throw reject(
                    "names " + singleton.name() + ", which has several enum fields: "
                            + Diagnostic.list(
                                    fields.stream().map(Shape.Field::name).toList()) + ".",
                    "Move the state to a singleton of its own. A method may have a @When for each of several.");
        }
        return fields.get(0);
    }

    private RejectedException reject(String fault, String fix) {
        return declarations.reject(Code.MECS017, location, subject + " " + fault, fix);
    }
}
