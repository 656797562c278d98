package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates access to cells where they are stored, in a page or in a frame. Everything but the per-entity loops uses
 * it.
 */
final class DirectAccess implements CellAccess {
    static final String CLASS_NAME = "DirectFields";
    static final String ACCESSOR_NAME = "DirectAccessor";
    static final String SERIALIZER_NAME = "DirectSerializer";

    private static final ClassName COLUMN = Specs.spi("Column");

    private final RecordNames names;
    private final ClassName fields;

    DirectAccess(RecordNames names) {
        this.names = names;
        fields = names.factory.nestedClass(CLASS_NAME);
    }

    /** Declares the abstract class with the field methods. A subclass supplies the two methods of {@code Cells}. */
    @Override
    public TypeSpec.Builder declare() {
        return TypeSpec.classBuilder(CLASS_NAME)
                .addModifiers(Modifier.PRIVATE, Modifier.ABSTRACT, Modifier.STATIC)
                .addSuperinterface(Specs.CELLS);
    }

    @Override
    public boolean isAccessor() {
        return false;
    }

    /**
     * The subclass that implements the accessor's interface. The serializer does not implement it. So until something
     * looks a component up, the staged accessor is the only loaded implementation, and the JIT inlines it even without
     * a profile.
     */
    TypeSpec accessor() {
        return subclass(
                        ACCESSOR_NAME,
                        Specs.rowParameters(Specs.SOURCE, "source"),
                        "source",
                        "stamp, entity, location, ")
                .addSuperinterface(names.accessorOf(names.record.shape()))
                .build();
    }

    /** The method by which loops and queries in any package make an accessor. */
    MethodSpec accessorFactory() {
        return MethodSpec.methodBuilder("accessor")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameters(Specs.rowParameters(Specs.SOURCE, "source"))
                .returns(names.accessorOf(names.record.shape()))
                .addStatement(
                        "return new $T(source, stamp, entity, location)", names.factory.nestedClass(ACCESSOR_NAME))
                .build();
    }

    TypeSpec serializer() {
        return subclass(
                        SERIALIZER_NAME,
                        List.of(ParameterSpec.builder(Specs.CELLS, "cells").build()),
                        "cells",
                        "")
                .build();
    }

    private TypeSpec.Builder subclass(String name, List<ParameterSpec> state, String target, String leading) {
        return Specs.immutable(name, state)
                .addModifiers(Modifier.STATIC)
                .superclass(fields)
                .addMethod(Specs.override("get")
                        .addParameter(COLUMN, "column")
                        .addParameter(int.class, "element")
                        .returns(long.class)
                        .addStatement("return $L.get($Lcolumn, element)", target, leading)
                        .build())
                .addMethod(Specs.override("put")
                        .addParameter(COLUMN, "column")
                        .addParameter(int.class, "element")
                        .addParameter(long.class, "bits")
                        .addStatement("$L.put($Lcolumn, element, bits)", target, leading)
                        .build());
    }

    /** Qualified, since a nested record's class may have methods named get and put of its own. */
    private CodeBlock cells() {
        return CodeBlock.of("$T.this", fields);
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        CodeBlock bits = CodeBlock.of("$L.get($L, $L)", cells(), names.columnConstant(column), element);
        return switch (column.scalar()) {
            case LONG -> bits;
            case FLOAT -> CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, bits);
            case DOUBLE -> CodeBlock.of("$T.longBitsToDouble($L)", Double.class, bits);
            case BYTE, SHORT, INT -> CodeBlock.of("($T) $L", Specs.typeOf(column.scalar()), bits);
        };
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        CodeBlock bits = switch (column.scalar()) {
            case FLOAT -> CodeBlock.of("$T.floatToIntBits($L)", Float.class, value);
            case DOUBLE -> CodeBlock.of("$T.doubleToLongBits($L)", Double.class, value);
            case BYTE, SHORT, INT, LONG -> value;
        };
        return CodeBlock.of("$L.put($L, $L, $L)", cells(), names.columnConstant(column), element, bits);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite) {
        return CodeBlock.of("$L, $L, $L", cells(), names.columnConstant(column), element);
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        return CodeBlock.of("$T.zero($L, $L, $L, $L)", Specs.VALUES, cells(), names.columnConstant(column), from, to);
    }
}
