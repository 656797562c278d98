package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.report.DeclaredPrefab;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.Shape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Describes prefab files for the build reports. */
public final class PrefabReport {
    private static final MathContext SHOWN_DIGITS = new MathContext(6);

    private PrefabReport() {}

    /** The prefabs of some of a compilation's files. */
    public static List<DeclaredPrefab> of(Compilation compilation, Predicate<PrefabFile> wanted) {
        return compilation.prefabs().stream()
                .filter(wanted)
                .flatMap(file -> file.prefabs().entrySet().stream()
                        .map(prefab -> describe(file, prefab.getKey(), prefab.getValue())))
                .toList();
    }

    private static DeclaredPrefab describe(PrefabFile file, String constant, PrefabFile.Node root) {
        return new DeclaredPrefab(
                file.type().canonicalName() + "." + constant,
                file.type().simpleName() + "." + constant,
                root.components().stream()
                        .map(part -> new DeclaredPrefab.Part(
                                part.record().type().canonicalName(),
                                fields(part.record().shape(), part.fields())))
                        .toList(),
                root.entities());
    }

    private static String fields(Shape.Group group, Map<?, ?> given) {
        return group.fields().stream()
                .filter(field -> given.containsKey(field.name()) && !(field.shape() instanceof Shape.Handle))
                .map(field -> field.name() + " " + text(field.shape(), Objects.requireNonNull(given.get(field.name()))))
                .collect(Collectors.joining(", "));
    }

    private static String text(Shape shape, Object value) {
        if (shape instanceof Shape.Group group) return "(" + fields(group, (Map<?, ?>) value) + ")";
        if (shape instanceof Shape.Array array) {
            return ((List<?>) value)
                    .stream().map(item -> text(array.element(), item)).collect(Collectors.joining(", ", "[", "]"));
        }
        if (shape instanceof Shape.Handle) return "none";
        if (shape instanceof Shape.Text || value instanceof Character) {
            return Terminal.sanitize(JsonValue.quote(value.toString()));
        }
        // The JDK's own digits differ between its versions, and a report must not.
        return value instanceof Number number && !(value instanceof Long) && Double.isFinite(number.doubleValue())
                ? rounded(number.doubleValue())
                : value.toString();
    }

    private static String rounded(double number) {
        BigDecimal digits = new BigDecimal(number, SHOWN_DIGITS).stripTrailingZeros();
        return Math.abs(digits.scale()) < 10 ? digits.toPlainString() : digits.toString();
    }
}
