package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Condition;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Parses the game methods of one class. An invalid method is left out, and the others are still parsed. */
final class ModuleParser {
    private final Declarations declarations;
    private final TypeElement type;
    private final ClassRef ref;
    private final ClassRef owner;
    private final Map<String, List<ExecutableElement>> byName = new TreeMap<>();

    ModuleParser(Declarations declarations, TypeElement type) {
        this.declarations = declarations;
        this.type = type;
        ref = Mirrors.refOf(type);
        owner = implementer().orElse(ref);
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            byName.computeIfAbsent(method.getSimpleName().toString(), name -> new ArrayList<>())
                    .add(method);
        }
    }

    /**
     * If this class was generated for systems in an asset database, returns the class that implements them. Such
     * systems are named after the implementing methods.
     */
    private Optional<ClassRef> implementer() {
        return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().contentEquals(RowClass.IMPLEMENTER_FIELD))
                .flatMap(field -> Stream.ofNullable(Mirrors.classOf(field.asType())))
                .map(Mirrors::refOf)
                .filter(implementer -> implementer.rowSystems().equals(ref))
                .findFirst();
    }

    static boolean holdsMethods(TypeElement type) {
        return MecsAnnotation.SYSTEM.isOn(type)
                || ElementFilter.methodsIn(type.getEnclosedElements()).stream().anyMatch(ModuleParser::isGameMethod);
    }

    private static boolean isGameMethod(ExecutableElement method) {
        return !MecsAnnotation.on(method, MecsAnnotation.ROLES).isEmpty() && !KotlinClasses.hasStaticCopy(method);
    }

    ModuleModel parse() {
        if (!Mirrors.isVisible(type, ref.packageName())) {
            throw declarations.invalid(
                    ref.location(),
                    ref.simpleName() + " holds game methods, but is private or inside a private class.",
                    "Generated code must reach it: remove private.");
        }
        checkStepClass();
        List<Condition> ofSteps = MecsAnnotation.SYSTEM.isOn(type)
                ? new ConditionParser(declarations, ref.location(), ref.simpleName()).parse(type, List.of())
                : List.of();
        List<MethodModel> methods = new ArrayList<>();
        boolean valid = true;
        for (List<ExecutableElement> overloads : byName.values()) {
            try {
                overloads.stream()
                        .filter(ModuleParser::isGameMethod)
                        .reduce((first, last) -> last)
                        .ifPresent(method -> methods.add(method(method, overloads, ofSteps)));
            } catch (RejectedException e) {
                valid = false;
            }
        }
        List<ClassRef> stepClasses = Mirrors.typesWithin(type)
                .filter(MecsAnnotation.SYSTEM::isOn)
                .map(Mirrors::refOf)
                .toList();
        return new ModuleModel(ref, List.copyOf(methods), stepClasses, valid);
    }

    private void checkStepClass() {
        List<ExecutableElement> steps = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> isGameMethod(method) && MecsAnnotation.STEP.isOn(method))
                .toList();
        if (!MecsAnnotation.SYSTEM.isOn(type)) {
            if (!steps.isEmpty()) {
                throw declarations.invalid(
                        Mirrors.locate(steps.get(0)),
                        ref.simpleName() + "." + steps.get(0).getSimpleName() + " is a @Step, but " + ref.simpleName()
                                + " is no @EcsSystem class.",
                        "Put @EcsSystem on the class, or use @EcsSystem instead of @Step on the method.");
            }
        } else if (steps.isEmpty()) {
            throw declarations.invalid(
                    ref.location(),
                    "The @EcsSystem class " + ref.simpleName() + " has no @Step methods.",
                    "Mark its static methods @Step(1), @Step(2) and so on, or move @EcsSystem onto a method.");
        } else if (!MecsAnnotation.SYSTEM.value(type, "id", String.class).isEmpty()) {
            throw declarations.invalid(
                    ref.location(),
                    "The @EcsSystem class " + ref.simpleName() + " has an id, but only methods have ids.",
                    "Move it to a step, as in @Step(value = 1, id = \"...\").");
        } else {
            schedule(type, ref.location(), owner.simpleName(), null);
        }
    }

    private MethodModel method(ExecutableElement method, List<ExecutableElement> overloads, List<Condition> ofSteps) {
        String name = method.getSimpleName().toString();
        String shortName = owner.simpleName() + "." + name;
        Location location = ref.location().method(name, overloads.indexOf(method));
        if (overloads.size() > 1) {
            throw declarations.invalid(
                    location,
                    shortName + " is overloaded.",
                    "A game method is known by its name alone. Rename it, or the other methods of that name.");
        }
        checkForm(method, location, shortName);
        MecsAnnotation annotation =
                MecsAnnotation.on(method, MecsAnnotation.ROLES).get(0);
        FilterParser filters = new FilterParser(declarations, location, shortName);
        Role role = switch (annotation) {
            case SYSTEM -> schedule(method, location, shortName, null);
            case STEP ->
                schedule(
                        type,
                        ref.location(),
                        ref.simpleName(),
                        MecsAnnotation.STEP.value(method, "value", Integer.class));
            case VIEW_SYSTEM -> new Role.EachFrame(annotation.value(method, "order", Integer.class));
            case STARTUP -> new Role.AtStartup();
            case INTERPRETER -> new Role.Interprets();
            default ->
                new Role.Observes(
                        Role.Difference.valueOf(annotation.name().substring("ON_".length())),
                        filters.component(annotation, annotation.value(method, "value", TypeMirror.class)));
        };
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            Location at = location.parameter(parameters.size());
            String subject = "The parameter " + parameter.getSimpleName() + " of " + shortName;
            Argument argument = new ArgumentParser(
                            declarations, parameter, parameter.asType(), at, ref.packageName(), subject)
                    .parse();
            parameters.add(
                    new Signature.Parameter(parameter.getSimpleName().toString(), at, asLastValue(argument, role)));
        }
        UUID id = declarations.id(annotation, method, owner.canonicalName() + "." + name, location);
        return new MethodModel(
                owner,
                name,
                location,
                id,
                role,
                new ConditionParser(declarations, location, shortName)
                        .parse(method, annotation == MecsAnnotation.STEP ? ofSteps : List.of()),
                filters.signature(method, parameters),
                PredictionMarks.ofMethod(declarations, method, role, location, shortName),
                !method.getThrownTypes().isEmpty());
    }

    private static Argument asLastValue(Argument argument, Role role) {
        if (argument instanceof Argument.Access access
                && role.observedRemoval().filter(access.component()::sameType).isPresent()
                && !access.fromParent()
                && !access.previous()
                && !access.writes()) {
            return new Argument.Payload(access.component(), access.form());
        }
        return argument;
    }

    private void checkForm(ExecutableElement method, Location location, String name) {
        List<MecsAnnotation> roles = MecsAnnotation.on(method, MecsAnnotation.ROLES);
        List<MecsAnnotation> modes = MecsAnnotation.on(method, MecsAnnotation.READ_MODES);
        if (roles.size() > 1) {
            throw declarations.invalid(
                    location,
                    name + " is marked both " + roles.get(0) + " and " + roles.get(1) + ".",
                    "Keep one. Two game methods can share a plain helper method.");
        }
        if (!method.getModifiers().contains(Modifier.STATIC)) {
            throw declarations.invalid(
                    location,
                    roles.get(0) + " " + name + " is not static.",
                    (KotlinClasses.isKotlin(type)
                                    ? "Declare it in an object or a companion object, and mark it @JvmStatic."
                                    : "Make it static.")
                            + " State belongs in components, where MECS can see it.");
        }
        if (method.getModifiers().contains(Modifier.PRIVATE)) {
            throw declarations.invalid(
                    location,
                    roles.get(0) + " " + name + " is private.",
                    "Generated code must reach it: remove private.");
        }
        if (method.getReturnType().getKind() != TypeKind.VOID) {
            throw declarations.invalid(
                    location,
                    roles.get(0) + " " + name + " returns " + Mirrors.describe(method.getReturnType())
                            + ", which nothing would receive.",
                    "Make it void, and give results through a writer or Commands.");
        }
        if (!method.getTypeParameters().isEmpty()) {
            throw declarations.invalid(
                    location,
                    roles.get(0) + " " + name + " has type parameters.",
                    "Remove them, and use concrete types.");
        }
        if (!modes.isEmpty()) {
            throw declarations.invalid(
                    location,
                    modes.get(0) + " is on the method " + name + " itself.",
                    "Move it to the parameter that it is meant for.");
        }
    }

    private Role schedule(Element system, Location location, String name, @Nullable Integer step) {
        int every = MecsAnnotation.SYSTEM.value(system, "every", Integer.class);
        int offset = MecsAnnotation.SYSTEM.value(system, "offset", Integer.class);
        if (every < 1 || offset < 0 || offset >= every) {
            throw declarations.invalid(
                    location,
                    name + " has every = " + every + " and offset = " + offset + ", so it would never run.",
                    "It runs when tick % every == offset. Give an every of at least 1, and an offset from"
                            + " 0 to every - 1.");
        }
        return new Role.EachTick(every, offset, step);
    }
}
