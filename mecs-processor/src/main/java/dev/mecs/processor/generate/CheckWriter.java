package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.mecs.processor.model.Shape;
import javax.lang.model.element.Modifier;

/** Writes the checks that refuse a null or overlong value. They all run before any cell is written. */
final class CheckWriter {
    private final RecordNames names;

    CheckWriter(RecordNames names) {
        this.names = names;
    }

    /** The factory's static method that checks a record in one place. */
    MethodSpec method(Shape.Group group) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(names.helper("check", group.path()))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(Poet.typeOf(group), "value")
                .addStatement("$T.checkPresent(value, $S)", Poet.VALUES, names.label(group.path()));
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
            code.addStatement("$T.checkText($L, $L, $S)", Poet.VALUES, value, text.capacity(), label);
        } else if (!(shape instanceof Shape.Primitive)) {
            code.addStatement("$T.checkPresent($L, $S)", Poet.VALUES, value, label);
        }
        if (shape instanceof Shape.Array array) {
            code.addStatement("$T.checkLength($L.length, $L, $S)", Poet.VALUES, value, array.capacity(), label);
            if (!(array.element() instanceof Shape.Primitive)) {
                code.beginControlFlow("for ($T item : $L)", Poet.typeOf(array.element()), value)
                        .add(check(array.element(), path + "[]", CodeBlock.of("item")))
                        .endControlFlow();
            }
        }
        return code.build();
    }
}
