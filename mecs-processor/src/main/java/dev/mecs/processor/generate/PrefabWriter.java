package dev.mecs.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.PrefabFile.Node;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a prefab file's enum, and the class that makes its prefabs. Each is made on first use and not with its
 * constant, so that its components may name constants of any such enum, its own included.
 */
final class PrefabWriter {
    private static final ClassName PREFAB = Specs.api("Prefab");

    /** Keeps each nested class far below the class file's limit of 65,535 constants. */
    private static final int VALUES_PER_CLASS = 4_000;

    private final ClassName name;
    private final NameAllocator names;
    private final String variable;
    private final IdentityHashMap<Node, CodeBlock> calls = new IdentityHashMap<>();

    private PrefabWriter(PrefabFile file) {
        name = Specs.name(PrefabFile.definitionsOf(file.type()));
        Set<ClassRef> seen = new HashSet<>();
        names = Specs.namesBeside(file.nodes().stream()
                .flatMap(node -> node.components().stream())
                .map(PrefabFile.Part::record)
                .filter(record -> seen.add(record.type()))
                .flatMap(Specs::classesNamedBy));
        variable = names.newName("prefab");
    }

    static TypeSpec.Builder constants(ClassRef type, Map<String, List<String>> constants) {
        TypeSpec.Builder builder = TypeSpec.enumBuilder(Specs.name(type))
                .addJavadoc("Prefabs from a file or an asset database.\n")
                .addModifiers(Modifier.PUBLIC)
                .addSuperinterface(PREFAB);
        constants.forEach((constant, formerNames) -> {
            TypeSpec.Builder body = TypeSpec.anonymousClassBuilder("");
            if (!formerNames.isEmpty()) {
                AnnotationSpec.Builder formerly = AnnotationSpec.builder(Specs.annotation("Formerly"));
                formerNames.forEach(former -> formerly.addMember("value", "$S", former));
                body.addAnnotation(formerly.build());
            }
            builder.addEnumConstant(constant, body.build());
        });
        return builder.addField(FieldSpec.builder(PREFAB, PrefabFile.FIELD, Modifier.PRIVATE, Modifier.FINAL)
                        .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                                .addMember("value", "{$S, $S}", "ImmutableEnumChecker", "EnumOrdinal")
                                .build())
                        .initializer(
                                "new $T(this, () -> $T.define(ordinal()))",
                                Specs.spi("LazyPrefab"),
                                Specs.name(PrefabFile.definitionsOf(type)))
                        .build())
                .addMethod(Specs.override("definition")
                        .returns(PREFAB)
                        .addStatement("return $L.definition()", PrefabFile.FIELD)
                        .build());
    }

    static TypeSpec.Builder definitions(PrefabFile file) {
        PrefabWriter writer = new PrefabWriter(file);
        List<List<Node>> parts = writer.split(file.nodes());
        MethodSpec.Builder define = MethodSpec.methodBuilder("define")
                .addModifiers(Modifier.STATIC)
                .returns(PREFAB)
                .addParameter(int.class, "ordinal")
                .beginControlFlow("switch (ordinal)");
        int ordinal = 0;
        for (Node prefab : file.prefabs().values()) {
            define.addStatement("case $L: return $L", ordinal++, writer.callOf(prefab));
        }
        define.addStatement("default: throw new $T($S)", IllegalStateException.class, "Rebuild the whole game.");
        TypeSpec.Builder type = TypeSpec.classBuilder(writer.name)
                .addModifiers(Modifier.FINAL)
                .addMethod(Specs.privateConstructor().build())
                .addMethod(define.endControlFlow().build());
        for (int index = 0; index < parts.size(); index++) {
            TypeSpec.Builder part = TypeSpec.classBuilder(writer.partName(index))
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
            for (int i = 0; i < parts.get(index).size(); i++) {
                part.addMethod(writer.entity(parts.get(index).get(i), "entity" + i));
            }
            type.addType(part.build());
        }
        return type;
    }

    /** Spreads the nodes over nested classes, and notes the call that makes each. */
    private List<List<Node>> split(List<Node> nodes) {
        List<List<Node>> parts = new ArrayList<>();
        int values = VALUES_PER_CLASS;
        for (Node node : nodes) {
            if (values >= VALUES_PER_CLASS) {
                names.newName("Part" + (parts.size() + 1), parts.size());
                parts.add(new ArrayList<>());
                values = 0;
            }
            List<Node> part = parts.get(parts.size() - 1);
            calls.put(node, CodeBlock.of("$T.entity$L()", partName(parts.size() - 1), part.size()));
            part.add(node);
            values += 1 + node.size();
        }
        return parts;
    }

    private ClassName partName(int index) {
        return name.nestedClass(names.get(index));
    }

    private CodeBlock callOf(Node node) {
        return Objects.requireNonNull(calls.get(node));
    }

    private MethodSpec entity(Node node, String methodName) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(methodName)
                .addModifiers(Modifier.STATIC)
                .returns(PREFAB)
                .addStatement(
                        "$1T $2L = $1T.of($3L)",
                        PREFAB,
                        variable,
                        node.components().stream()
                                .map(part -> value(part.record().shape(), part.fields()))
                                .collect(CodeBlock.joining(",$W")));
        node.children().forEach(child -> method.addStatement("$1L = $1L.child($2L)", variable, callOf(child)));
        return method.addStatement("return $L", variable).build();
    }

    /** Null stands for zero. */
    private static CodeBlock value(Shape shape, @Nullable Object value) {
        if (shape instanceof Shape.Group group) {
            Map<?, ?> fields = value == null ? Map.of() : (Map<?, ?>) value;
            return CodeBlock.of(
                    "new $T($L)",
                    Specs.typeOf(shape),
                    group.fields().stream()
                            .map(field -> value(field.shape(), fields.get(field.name())))
                            .collect(CodeBlock.joining(",$W")));
        }
        if (shape instanceof Shape.Array array) {
            List<?> items = value == null ? List.of() : (List<?>) value;
            return CodeBlock.of(
                    "new $T {$L}",
                    Specs.typeOf(shape),
                    items.stream().map(item -> value(array.element(), item)).collect(CodeBlock.joining(",$W")));
        }
        if (shape instanceof Shape.Primitive primitive) {
            return primitive(primitive.keyword(), value);
        }
        if (shape instanceof Shape.Constant) {
            // Compilers disagree on the order of an enum's constants, so the class itself says which is first.
            return value == null
                    ? CodeBlock.of("$T.values()[0]", Specs.typeOf(shape))
                    : CodeBlock.of("$T.$L", Specs.typeOf(shape), value);
        }
        return shape instanceof Shape.Text
                ? literal(value == null ? "" : (String) value)
                : CodeBlock.of("$T.NONE", Specs.ENTITY);
    }

    /** JavaPoet's own literal would take a U+2028 in the text for the end of a line. */
    private static CodeBlock literal(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (unit > '~') {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else if (unit < ' ' || unit == '"' || unit == '\\') {
                escaped.append('\\').append(unit >> 6).append(unit >> 3 & 7).append(unit & 7);
            } else {
                escaped.append(unit);
            }
        }
        return CodeBlock.of("\"$L\"", escaped);
    }

    private static CodeBlock primitive(String keyword, @Nullable Object value) {
        Number number = value instanceof Number given ? given : value instanceof Character unit ? (int) unit : 0;
        return switch (keyword) {
            case "boolean" -> CodeBlock.of("$L", Objects.equals(value, true));
            case "float" -> floating(number.doubleValue(), Float.toHexString(number.floatValue()) + "f", Float.class);
            case "double" -> floating(number.doubleValue(), Double.toHexString(number.doubleValue()), Double.class);
            case "int" -> CodeBlock.of("$L", number);
            case "long" -> CodeBlock.of("$LL", number);
            default -> CodeBlock.of("($L) $L", keyword, number);
        };
    }

    /** Hexadecimal is exact, and unlike decimal digits the same under every JDK. */
    private static CodeBlock floating(double number, String literal, Class<?> box) {
        if (Double.isFinite(number)) return CodeBlock.of("$L", literal);
        return CodeBlock.of(
                "$T.$L", box, Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
    }
}
