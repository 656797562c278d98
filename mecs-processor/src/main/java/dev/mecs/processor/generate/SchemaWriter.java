package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Shape;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the methods by which a factory describes its record's fields to files and tools. */
final class SchemaWriter {
    private static final String PACKAGE = ClassRef.API + ".schema";
    private static final ClassName FIELD = ClassName.get(PACKAGE, "FieldSchema");
    private static final ClassName TYPE = ClassName.get(PACKAGE, "FieldType");

    private final RecordNames names;

    SchemaWriter(RecordNames names) {
        this.names = names;
    }

    List<MethodSpec> methods() {
        MethodSpec fields = Poet.override("fields")
                .returns(TYPE.nestedClass("Group"))
                .addStatement("return $L", describe(names.record.shape()))
                .build();
        return names.record.formerNames().isEmpty() ? List.of(fields) : List.of(fields, formerNames());
    }

    private MethodSpec formerNames() {
        CodeBlock entries = names.record.formerNames().entrySet().stream()
                .map(entry -> CodeBlock.of(
                        "$T.entry($S, $L)",
                        Map.class,
                        entry.getKey(),
                        Poet.listOf(entry.getValue().stream().map(name -> CodeBlock.of("$S", name)))))
                .collect(CodeBlock.joining(",$W"));
        return Poet.override("formerNames")
                .returns(ParameterizedTypeName.get(
                        ClassName.get(Map.class),
                        ClassName.get(String.class),
                        ParameterizedTypeName.get(List.class, String.class)))
                .addStatement("return $T.ofEntries($L)", Map.class, entries)
                .build();
    }

    private CodeBlock describe(Shape shape) {
        if (shape instanceof Shape.Group group) {
            return CodeBlock.of(
                    "new $T($L)",
                    TYPE.nestedClass("Group"),
                    Poet.listOf(group.fields().stream()
                            .map(field ->
                                    CodeBlock.of("new $T($S, $L)", FIELD, field.name(), describe(field.shape())))));
        }
        if (shape instanceof Shape.Array array) {
            return CodeBlock.of(
                    "new $T($L, $L)", TYPE.nestedClass("Array"), array.capacity(), describe(array.element()));
        }
        if (shape instanceof Shape.Text text) {
            return CodeBlock.of("new $T($L)", TYPE.nestedClass("Text"), text.capacity());
        }
        if (shape instanceof Shape.Constant constant) {
            // From the class itself, because compilers disagree on the order in which they list constants.
            return CodeBlock.of("$T.choice($L)", Poet.VALUES, names.enumConstants(constant));
        }
        String basic = shape instanceof Shape.Primitive primitive ? primitive.keyword() : "entity";
        return CodeBlock.of("$T.$L", TYPE.nestedClass("Basic"), basic.toUpperCase(Locale.ROOT));
    }
}
