package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Generates access to one record in a byte array, at constant offsets, as a frame holds it. */
final class SerializerAccess implements CellAccess {
    static final String CLASS_NAME = "FieldSerializer";

    private static final ClassName BYTES = Specs.spi("LittleEndian");

    private final RecordModel record;

    SerializerAccess(RecordModel record) {
        this.record = record;
    }

    static ClassName classOf(RecordModel record) {
        return Specs.nested(record, CLASS_NAME);
    }

    /** It is no record, since javac 17 crashes when it compiles a generated one over its earlier class file. */
    @Override
    public TypeSpec.Builder declare() {
        return Specs.immutable(
                        classOf(record).simpleName(),
                        List.of(
                                ParameterSpec.builder(byte[].class, "bytes").build(),
                                ParameterSpec.builder(int.class, "at").build()))
                .addModifiers(Modifier.STATIC);
    }

    @Override
    public boolean isAccessor() {
        return false;
    }

    private static CodeBlock position(ColumnModel column, CodeBlock element) {
        CodeBlock start = column.offset() == 0 ? CodeBlock.of("at") : CodeBlock.of("at + $L", column.offset());
        return element.equals(AccessorWriter.FIRST)
                ? start
                : CodeBlock.of("$L + ($L) * $L", start, element, column.scalar().size());
    }

    private static String kindOf(ColumnModel column) {
        return switch (column.scalar()) {
            case BYTE -> "Byte";
            case SHORT -> "Short";
            case INT, FLOAT -> "Int";
            case LONG, DOUBLE -> "Long";
        };
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        return CellAccess.fromBits(
                column, CodeBlock.of("$T.get$L(bytes, $L)", BYTES, kindOf(column), position(column, element)));
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        return CodeBlock.of(
                "$T.put$L(bytes, $L, $L)",
                BYTES,
                kindOf(column),
                position(column, element),
                CellAccess.toBits(column, value));
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite) {
        return CodeBlock.of("bytes, $L", position(column, element));
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        return CodeBlock.of(
                "$T.fill(bytes, $L, $L, (byte) 0)", Arrays.class, position(column, from), position(column, to));
    }
}
