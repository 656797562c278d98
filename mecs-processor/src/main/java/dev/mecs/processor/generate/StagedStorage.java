package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import java.util.Arrays;
import javax.lang.model.element.Modifier;

/**
 * Reaches cells in a heap array per column. A loop makes the accessor just before it starts, so the JIT removes the
 * object and is left with plain array accesses, which it vectorises.
 */
final class StagedStorage implements Storage {
    static final String CLASS_NAME = "StagedAccessor";

    private final RecordNames names;
    private final String currentRow;

    StagedStorage(RecordNames names) {
        this.names = names;
        currentRow = names.helper("current", "row");
    }

    @Override
    public TypeSpec.Builder declare() {
        TypeSpec.Builder type = TypeSpec.classBuilder(CLASS_NAME)
                .addJavadoc("The accessor of a generated loop, over one array per column.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addField(int.class, "row", Modifier.PUBLIC)
                .addField(String.class, "method", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Object[].class, "columns")
                .addParameter(String.class, "method")
                .addStatement("this.method = method");
        int position = 0;
        for (ColumnModel column : names.record.shape().columns()) {
            TypeName array = ArrayTypeName.of(Poet.typeOf(column.scalar()));
            type.addField(array, names.columnArray(column), Modifier.PRIVATE, Modifier.FINAL);
            constructor.addStatement("$L = ($T) columns[$L]", names.columnArray(column), array, position++);
        }
        return type.addMethod(constructor.build())
                .addMethod(MethodSpec.methodBuilder(currentRow)
                        .addModifiers(Modifier.PRIVATE)
                        .returns(int.class)
                        .addStatement("return $T.row(row, method)", Poet.VALUES)
                        .build());
    }

    private CodeBlock index(ColumnModel column, CodeBlock element) {
        CodeBlock first = column.count() == 1
                ? CodeBlock.of("$L()", currentRow)
                : CodeBlock.of("$L() * $L", currentRow, column.count());
        return element.equals(AccessorWriter.FIRST) ? first : CodeBlock.of("$L + $L", first, element);
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        return CodeBlock.of("$L[$L]", names.columnArray(column), index(column, element));
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        return CodeBlock.of("$L = $L", get(column, element), value);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element) {
        return CodeBlock.of("$L, $L", names.columnArray(column), index(column, element));
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        String zero = switch (column.scalar()) {
            case BYTE -> "(byte) 0";
            case SHORT -> "(short) 0";
            case INT, LONG, FLOAT, DOUBLE -> "0";
        };
        return CodeBlock.of(
                "$T.fill($L, $L, $L, $L)",
                Arrays.class,
                names.columnArray(column),
                index(column, from),
                index(column, to),
                zero);
    }
}
