package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.mecs.processor.model.Shape;
import javax.lang.model.element.Modifier;

/** Writes the generated checks that reject a null or overlong value. All of them run before any cell is written. */
final class CheckWriter {
    private final RecordNames names;

    CheckWriter(RecordNames names) {
        this.names = names;
    }

    /** The factory's static method that checks the record at one path. */
    MethodSpec method(Shape.Group group) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(names.helper("check", group.path()))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(Specs.typeOf(group), "value")
                .addStatement("$T.checkPresent(value, $S)", Specs.VALUES, names.label(group.path()));
        for (Shape.Field field : group.fields()) {
            method.addCode(check(field.shape(), field.path(), CodeBlock.of("value.$L()", field.name())));
        }
        return method.build();
    }

    /** The statements that check a value. A primitive needs none. */
    CodeBlock check(Shape shape, String path, CodeBlock value) {
        CodeBlock.Builder code = CodeBlock.builder();
        String label = names.label(path);
        if (shape instanceof Shape.Group group) {
            code.addStatement("$L($L)", names.helper("check", group.path()), value);
        } else if (shape instanceof Shape.Text text) {
            code.addStatement("$T.checkText($L, $L, $S)", Specs.VALUES, value, text.capacity(), label);
        } else if (!(shape instanceof Shape.Primitive)) {
            code.addStatement("$T.checkPresent($L, $S)", Specs.VALUES, value, label);
        }
        if (shape instanceof Shape.Array array) {
            code.addStatement("$T.checkLength($L.length, $L, $S)", Specs.VALUES, value, array.capacity(), label);
            if (!(array.element() instanceof Shape.Primitive)) {
                code.beginControlFlow("for ($T item : $L)", Specs.typeOf(array.element()), value)
                        .add(check(array.element(), path + "[]", CodeBlock.of("item")))
                        .endControlFlow();
            }
        }
        return code.build();
    }
}
