package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Reaches cells in the heap arrays of a block. A loop makes the accessor just before it starts, so the JIT removes the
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
                .addJavadoc("The accessor of a generated loop, over the arrays of a block.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addField(int.class, "row", Modifier.PUBLIC)
                .addField(String.class, "method", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Poet.spi("StagedColumns"), "columns")
                .addStatement("method = columns.method");
        Set<ColumnModel.Scalar> scalars = EnumSet.noneOf(ColumnModel.Scalar.class);
        for (ColumnModel column : names.record.shape().columns()) {
            String plural = Poet.typeOf(column.scalar()) + "s";
            if (scalars.add(column.scalar())) {
                type.addField(
                        ArrayTypeName.of(Poet.typeOf(column.scalar())),
                        array(column),
                        Modifier.PRIVATE,
                        Modifier.FINAL);
                constructor.addStatement("this.$L = columns.$L()", array(column), plural);
            }
            type.addField(int.class, names.columnStart(column), Modifier.PRIVATE, Modifier.FINAL);
            constructor.addStatement(
                    "$L = columns.take$L($L)", names.columnStart(column), Poet.capitalise(plural), column.count());
        }
        return type.addMethod(constructor.build())
                .addMethod(MethodSpec.methodBuilder(currentRow)
                        .addModifiers(Modifier.PRIVATE)
                        .returns(int.class)
                        .addStatement("return $T.row(row, method)", Poet.VALUES)
                        .build());
    }

    private String array(ColumnModel column) {
        return names.helper("staged", Poet.typeOf(column.scalar()) + "s");
    }

    private CodeBlock index(ColumnModel column, CodeBlock element) {
        CodeBlock first = column.count() == 1
                ? CodeBlock.of("$L + $L()", names.columnStart(column), currentRow)
                : CodeBlock.of("$L + $L() * $L", names.columnStart(column), currentRow, column.count());
        return element.equals(AccessorWriter.FIRST) ? first : CodeBlock.of("$L + $L", first, element);
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        return CodeBlock.of("$L[$L]", array(column), index(column, element));
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        return CodeBlock.of("$L = $L", get(column, element), value);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element) {
        return CodeBlock.of("$L, $L", array(column), index(column, element));
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        String zero = switch (column.scalar()) {
            case BYTE -> "(byte) 0";
            case SHORT -> "(short) 0";
            case INT, LONG, FLOAT, DOUBLE -> "0";
        };
        return CodeBlock.of(
                "$T.fill($L, $L, $L, $L)", Arrays.class, array(column), index(column, from), index(column, to), zero);
    }
}
