package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.MecsAnnotation;
import dev.mecs.processor.parse.Mirrors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row of the asset tables of systems, interpreters and view systems with the Java method that implements it.
 * The method may take the row's parameters in any order.
 */
final class MethodRows {
    private static final String SYSTEMS = "mecs_systems";
    private static final String INTERPRETERS = "mecs_interpreters";
    private static final String VIEW_SYSTEMS = "mecs_view_systems";

    static final List<String> TABLES = List.of(SYSTEMS, INTERPRETERS, VIEW_SYSTEMS);

    private final TypeNames names;
    private final Declarations declarations;
    private final RowErrors errors;
    private final Map<ClassRef, SortedMap<String, RowClass.Member>> byImplementer = new LinkedHashMap<>();
    private final Map<ClassRef, Row> firstRows = new HashMap<>();
    private final Map<ClassRef, Row> firstSteps = new HashMap<>();

    MethodRows(TypeNames names, Declarations declarations, RowErrors errors) {
        this.names = names;
        this.declarations = declarations;
        this.errors = errors;
    }

    List<RowClass> read(List<Row> rows) {
        rows.forEach(row -> errors.attempt(row, () -> add(row)));
        List<RowClass> classes = new ArrayList<>();
        byImplementer.forEach((implementer, methods) -> {
            Row step = firstSteps.get(implementer);
            errors.note(implementer.rowSystems(), "", Objects.requireNonNullElse(step, firstRows.get(implementer)));
            classes.add(new RowClass(
                    implementer.rowSystems(),
                    RowClass.Form.SYSTEMS,
                    step == null ? List.of() : List.of(new RowClass.Marker("EcsSystem", schedule(step))),
                    "",
                    List.copyOf(methods.values()),
                    implementer));
        });
        return classes;
    }

    private RowClass.Member add(Row row) {
        String text = row.text("method");
        int dot = text.lastIndexOf('.');
        if (dot <= 0) {
            throw row.wrong("method", "does not name a class and a method", "Give both, as in Pickups.offer.");
        }
        String name = Identifiers.plain(text.substring(dot + 1));
        String className = text.substring(0, dot);
        Optional<ClassRef> found = names.find(className).filter(type -> !names.isFromRows(type));
        String fromPackage = found.map(ClassRef::packageName).orElse(names.defaultPackage());
        SignatureRow signature = new SignatureRow(names, declarations, row, fromPackage);
        List<SignatureRow.Term> terms = new ArrayList<>();
        if (row.table().equals(INTERPRETERS)) terms.add(signature.message());
        terms.addAll(signature.accesses());
        terms.addAll(signature.uses());
        List<RowClass.Marker> markers = new ArrayList<>(signature.filters());
        markers.add(0, role(row));
        markers.addAll(signature.conditions());
        if (row.table().equals(VIEW_SYSTEMS)) signature.order().ifPresent(markers::add);
        if (found.isEmpty()) {
            throw names.unknown(
                    className,
                    Code.MECS006,
                    "Add that class, list it in the game's modules, and paste this into it:\n"
                            + methodStub(name, terms));
        }
        ClassRef implementer = names.resolve(className, fromPackage);
        ExecutableElement method = method(implementer, name, terms);
        List<RowClass.Member> parameters =
                declarations.resolving(implementer.canonicalName(), () -> match(implementer, method, terms));
        RowClass.Member system = new RowClass.Member(
                name,
                new RowClass.Use(implementer),
                markers,
                row.text("description"),
                parameters,
                !method.getThrownTypes().isEmpty());
        if (isStep(row)) checkStep(implementer, row);
        if (byImplementer.computeIfAbsent(implementer, key -> new TreeMap<>()).putIfAbsent(name, system) != null) {
            throw new AssetException(
                    Code.MECS009, implementer.simpleName() + "." + name + " has two rows.", "Delete one.");
        }
        firstRows.putIfAbsent(implementer, row);
        if (isStep(row)) firstSteps.putIfAbsent(implementer, row);
        errors.note(implementer.rowSystems(), name, row);
        return system;
    }

    private static RowClass.Marker role(Row row) {
        if (isStep(row)) {
            return AssetAnnotations.identified(
                    "Step", row, Map.of("value", row.integer("step").orElseThrow()));
        }
        return switch (row.table()) {
            case INTERPRETERS -> AssetAnnotations.identified("Interpreter", row, Map.of());
            case VIEW_SYSTEMS ->
                AssetAnnotations.identified(
                        "ViewSystem",
                        row,
                        Map.of("order", row.integer("position").orElse(0)));
            default -> AssetAnnotations.identified("EcsSystem", row, schedule(row));
        };
    }

    private static boolean isStep(Row row) {
        return row.table().equals(SYSTEMS) && row.integer("step").isPresent();
    }

    private static Map<String, Object> schedule(Row row) {
        Map<String, Object> values = new HashMap<>();
        row.integer("every").stream().filter(every -> every != 1).forEach(every -> values.put("every", every));
        row.integer("tick_offset").stream()
                .filter(offset -> offset != 0)
                .forEach(offset -> values.put("offset", offset));
        return values;
    }

    /** A class's steps are one system, so they have one place of declaration and one schedule. */
    private void checkStep(ClassRef implementer, Row row) {
        if (MecsAnnotation.SYSTEM.isOn(names.element(implementer))) {
            throw new AssetException(
                    Code.MECS006,
                    implementer.simpleName() + " has steps both in rows and in Java.",
                    "Declare all its steps in one of the two.");
        }
        Row first = firstSteps.getOrDefault(implementer, row);
        if (!schedule(row).equals(schedule(first))) {
            throw new AssetException(
                    Code.MECS006,
                    "This step of " + implementer.simpleName() + " has another every or tick_offset than row "
                            + first.number() + ".",
                    "A class's steps run in the same ticks. Give them all the same values.");
        }
    }

    private ExecutableElement method(ClassRef implementer, String name, List<SignatureRow.Term> terms) {
        List<ExecutableElement> methods = Mirrors.overloads(names.element(implementer), name);
        if (methods.isEmpty()) throw mismatch(implementer, name, "does not exist", terms);
        if (methods.size() > 1) throw mismatch(implementer, name, "is overloaded", terms);
        ExecutableElement method = methods.get(0);
        List<MecsAnnotation> roles = MecsAnnotation.on(method, MecsAnnotation.ROLES);
        if (!roles.isEmpty()) throw mismatch(implementer, name, "is also marked " + roles.get(0), terms);
        if (!method.getModifiers().contains(Modifier.STATIC)) throw mismatch(implementer, name, "is not static", terms);
        if (method.getModifiers().contains(Modifier.PRIVATE)) throw mismatch(implementer, name, "is private", terms);
        if (method.getReturnType().getKind() != TypeKind.VOID) throw mismatch(implementer, name, "is not void", terms);
        if (!method.getTypeParameters().isEmpty()) throw mismatch(implementer, name, "has type parameters", terms);
        return method;
    }

    private static List<RowClass.Member> match(
            ClassRef implementer, ExecutableElement method, List<SignatureRow.Term> terms) {
        String name = method.getSimpleName().toString();
        List<SignatureRow.Term> left = new ArrayList<>(terms);
        List<RowClass.Member> parameters = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            RowClass.Use type = useOf(parameter.asType());
            SignatureRow.Term term = left.stream()
                    .filter(candidate -> type != null
                            && (type.equals(candidate.member().type())
                                    || type.type().equals(candidate.alternative())))
                    .findFirst()
                    .orElseThrow(() -> mismatch(
                            implementer,
                            name,
                            "takes " + Mirrors.describe(parameter.asType()) + ", which its row does not give",
                            terms));
            left.remove(term);
            parameters.add(new RowClass.Member(
                    term.member().name(),
                    Objects.requireNonNull(type),
                    term.member().markers(),
                    ""));
        }
        if (!left.isEmpty()) {
            throw mismatch(
                    implementer,
                    name,
                    "does not take " + describe(left.get(0).member().type()) + ", which its row gives",
                    terms);
        }
        return parameters;
    }

    /** Null for a type that no row can give. */
    private static RowClass.@Nullable Use useOf(TypeMirror type) {
        TypeElement named = Mirrors.classOf(type);
        if (named == null) return null;
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        if (arguments.isEmpty()) return new RowClass.Use(Mirrors.refOf(named));
        TypeElement argument = Mirrors.classOf(arguments.get(0));
        return argument == null ? null : new RowClass.Use(Mirrors.refOf(named), Mirrors.refOf(argument), false);
    }

    private static AssetException mismatch(
            ClassRef implementer, String name, String problem, List<SignatureRow.Term> terms) {
        return new AssetException(
                Code.MECS006,
                "The method " + implementer.simpleName() + "." + name + " " + problem + ".",
                "Change the row, or make this the only " + name + " in " + implementer.canonicalName() + ":\n"
                        + methodStub(name, terms));
    }

    private static String methodStub(String name, List<SignatureRow.Term> terms) {
        return terms.stream()
                .map(term ->
                        describe(term.member().type()) + " " + term.member().name())
                .collect(Collectors.joining(", ", "static void " + name + "(", ") {}"));
    }

    private static String describe(RowClass.Use use) {
        return String.join(".", use.type().simpleNames())
                + (use.argument() == null
                        ? ""
                        : "<" + String.join(".", use.argument().simpleNames()) + ">");
    }
}
