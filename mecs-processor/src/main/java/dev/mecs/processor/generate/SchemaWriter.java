package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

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
        List<MethodSpec> methods = new ArrayList<>();
        methods.add(Specs.override("fields")
                .returns(TYPE.nestedClass("Group"))
                .addStatement("return $L", describe(names.record.shape()))
                .build());
        if (!names.record.formerNames().isEmpty()) {
            methods.add(formerNames());
        }
        names.enums().forEach(field -> methods.add(choice(field)));
        return methods;
    }

    /** The order comes from the class itself, because compilers disagree on the order in which they list constants. */
    private MethodSpec choice(Shape.Constant field) {
        return MethodSpec.methodBuilder(names.enumDescription(field))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(TYPE)
                .addStatement(
                        "return $T.choice($L,$W$T.<$T>of($L),$W$L)",
                        Specs.VALUES,
                        names.enumConstants(field),
                        List.class,
                        Specs.typeOf(field),
                        field.constants().stream()
                                .map(name -> CodeBlock.of("$T.$N", Specs.typeOf(field), name))
                                .collect(CodeBlock.joining(",$W")),
                        field.constants().stream()
                                .map(name -> CodeBlock.of("$S", name))
                                .collect(CodeBlock.joining(",$W")))
                .build();
    }

    private MethodSpec formerNames() {
        CodeBlock entries = names.record.formerNames().entrySet().stream()
                .map(entry -> CodeBlock.of(
                        "$T.entry($S, $L)",
                        Map.class,
                        entry.getKey(),
                        Specs.listOf(entry.getValue().stream().map(name -> CodeBlock.of("$S", name)))))
                .collect(CodeBlock.joining(",$W"));
        return Specs.override("formerNames")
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
                    Specs.listOf(group.fields().stream()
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
            return CodeBlock.of("$L()", names.enumDescription(constant));
        }
        String basic = shape instanceof Shape.Primitive primitive ? primitive.keyword() : "entity";
        return CodeBlock.of("$T.$L", TYPE.nestedClass("Basic"), basic.toUpperCase(Locale.ROOT));
    }
}
