package dev.mecs.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RowClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/** Writes rows of an asset database as the annotated source that a programmer would have written. */
final class RowClassWriter {

    private RowClassWriter() {}

    static TypeSpec.Builder write(RowClass rows) {
        TypeSpec.Builder type = switch (rows.form()) {
            case RECORD -> record(rows);
            case ENUM -> constants(rows);
            case QUERY -> query(rows);
            case SYSTEMS -> systems(rows);
        };
        return type.addModifiers(Modifier.PUBLIC).addAnnotations(annotations(rows.markers()));
    }

    private static TypeSpec.Builder record(RowClass rows) {
        MethodSpec.Builder fields = MethodSpec.constructorBuilder();
        rows.members().forEach(field -> fields.addParameter(parameter(field)));
        return TypeSpec.recordBuilder(Specs.name(rows.type()))
                .addJavadoc(javadoc(rows.description()))
                .addField(FieldSpec.builder(
                                long.class,
                                RowClass.FINGERPRINT_FIELD,
                                Modifier.PRIVATE,
                                Modifier.STATIC,
                                Modifier.FINAL)
                        .initializer("$L", Specs.hex(rows.fingerprint()))
                        .build())
                .recordConstructor(fields.build());
    }

    private static TypeSpec.Builder constants(RowClass rows) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(Specs.name(rows.type()));
        for (RowClass.Member constant : rows.members()) {
            type.addEnumConstant(
                    constant.name(),
                    TypeSpec.anonymousClassBuilder("")
                            .addJavadoc(javadoc(constant.description()))
                            .addAnnotations(annotations(constant.markers()))
                            .build());
        }
        return type;
    }

    private static TypeSpec.Builder query(RowClass rows) {
        TypeSpec.Builder type =
                TypeSpec.interfaceBuilder(Specs.name(rows.type())).addJavadoc(javadoc(rows.description()));
        for (RowClass.Member term : rows.members()) {
            type.addMethod(method(term)
                    .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                    .returns(typeOf(term.type()))
                    .build());
        }
        return type;
    }

    private static TypeSpec.Builder systems(RowClass rows) {
        ClassName implementer = Specs.name(Objects.requireNonNull(rows.implementer()));
        TypeSpec.Builder type = TypeSpec.classBuilder(Specs.name(rows.type()))
                .addJavadoc(
                        "The systems that rows declare for {@code $L}. It is not for game code.\n",
                        implementer.simpleName())
                .addModifiers(Modifier.FINAL)
                .addField(FieldSpec.builder(
                                implementer,
                                RowClass.IMPLEMENTER_FIELD,
                                Modifier.PRIVATE,
                                Modifier.STATIC,
                                Modifier.FINAL)
                        .initializer("null")
                        .build())
                .addMethod(Specs.privateConstructor().build());
        for (RowClass.Member system : rows.members()) {
            CodeBlock arguments = system.parameters().stream()
                    .map(parameter -> CodeBlock.of("$L", parameter.name()))
                    .collect(CodeBlock.joining(",$W"));
            type.addMethod(method(system)
                    .addModifiers(Modifier.STATIC)
                    .addParameters(system.parameters().stream()
                            .map(RowClassWriter::parameter)
                            .toList())
                    .addExceptions(system.declaresThrows() ? List.of(ClassName.get(Throwable.class)) : List.of())
                    .addStatement("$T.$L($L)", implementer, system.name(), arguments)
                    .build());
        }
        return type;
    }

    private static MethodSpec.Builder method(RowClass.Member member) {
        return MethodSpec.methodBuilder(member.name())
                .addJavadoc(javadoc(member.description()))
                .addAnnotations(annotations(member.markers()));
    }

    private static ParameterSpec parameter(RowClass.Member member) {
        return ParameterSpec.builder(typeOf(member.type()), member.name())
                .addJavadoc(javadoc(member.description()))
                .addAnnotations(annotations(member.markers()))
                .build();
    }

    private static TypeName typeOf(RowClass.Use use) {
        ClassRef type = use.type();
        TypeName name;
        if (use.argument() != null) {
            name = ParameterizedTypeName.get(Specs.name(type), Specs.name(use.argument()));
        } else {
            name = SourceVersion.isKeyword(type.simpleName()) ? Specs.primitive(type.simpleName()) : Specs.name(type);
        }
        return use.array() ? ArrayTypeName.of(name) : name;
    }

    private static List<AnnotationSpec> annotations(List<RowClass.Marker> markers) {
        List<AnnotationSpec> annotations = new ArrayList<>();
        for (RowClass.Marker marker : markers) {
            AnnotationSpec.Builder annotation = AnnotationSpec.builder(Specs.annotation(marker.name()));
            marker.values().forEach((name, value) -> annotation.addMember(name, literal(value)));
            annotations.add(annotation.build());
        }
        return annotations;
    }

    private static CodeBlock literal(Object value) {
        if (value instanceof List<?> list) {
            return CodeBlock.of(
                    "{$L}", list.stream().map(RowClassWriter::literal).collect(CodeBlock.joining(", ")));
        }
        if (value instanceof Float number) return Specs.literal(number);
        if (value instanceof ClassRef type) return CodeBlock.of("$T.class", Specs.name(type));
        if (value instanceof RowClass.Constant constant) {
            return CodeBlock.of("$T.$L", Specs.annotation(constant.enumName()), constant.name());
        }
        return CodeBlock.of(value instanceof String ? "$S" : "$L", value);
    }

    /** Escapes whatever could end the comment, start a tag or be read as a Unicode escape. */
    private static CodeBlock javadoc(String description) {
        StringBuilder text = new StringBuilder();
        description.codePoints().forEach(c -> {
            if ("*/\\@<>&{}".indexOf(c) >= 0) {
                text.append("&#").append(c).append(';');
            } else {
                text.appendCodePoint(Character.isISOControl(c) ? ' ' : c);
            }
        });
        return text.isEmpty() ? CodeBlock.of("") : CodeBlock.of("$L\n", text);
    }
}
