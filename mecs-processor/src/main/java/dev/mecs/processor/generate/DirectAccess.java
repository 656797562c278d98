package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import javax.lang.model.element.Modifier;

/**
 * Generates access to cells where they are stored, in a page or in a frame. Everything but the per-entity loops uses
 * it.
 */
final class DirectAccess implements CellAccess {
    static final String CLASS_NAME = "DirectFields";

    private static final String ROW = "term, stamp, entity, location";

    private static final String RUN = "term, stamp, entity, page, location";
    private static final CodeBlock SOURCE = CodeBlock.of("$T.profiled(source)", Specs.VALUES);

    private final RecordNames names;

    DirectAccess(RecordNames names) {
        this.names = names;
    }

    static ClassName classOf(RecordModel record) {
        return Specs.nested(record, CLASS_NAME);
    }

    @Override
    public TypeSpec.Builder declare() {
        return TypeSpec.classBuilder(classOf(names.record))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(Specs.spi("DirectAccessor"))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addParameter(Specs.SOURCE, "source")
                        .addParameter(int.class, "term")
                        .addParameters(Specs.rowParameters())
                        .addStatement("super(source, $L)", RUN)
                        .build());
    }

    @Override
    public boolean isAccessor() {
        return true;
    }

    private static boolean isWord(ColumnModel column) {
        return column.count() == 1 && column.scalar().size() == Integer.BYTES;
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        if (isWord(column)) {
            return CellAccess.fromBits(column, CodeBlock.of("$L.getWord($L, $L)", SOURCE, RUN, column.offset()));
        }
        CodeBlock bits = CodeBlock.of("$L.get($L, $L, $L)", SOURCE, ROW, names.columnConstant(column), element);
        return CellAccess.fromBits(column, CellAccess.narrowed(column, bits));
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        CodeBlock bits = CellAccess.toBits(column, value);
        return isWord(column)
                ? CodeBlock.of("$L.putWord($L, $L, $L)", SOURCE, ROW, column.offset(), bits)
                : CodeBlock.of("$L.put($L, $L, $L, $L)", SOURCE, ROW, names.columnConstant(column), element, bits);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite) {
        return CodeBlock.of("source, $L, $L, $L", ROW, names.columnConstant(column), element);
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        return CodeBlock.of("$T.zero($L, $L)", Specs.VALUES, textAt(column, from, true), to);
    }
}
