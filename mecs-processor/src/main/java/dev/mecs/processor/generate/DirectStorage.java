package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import javax.lang.model.element.Modifier;

/** Reaches cells where they are stored: in a page or in a frame. It serves all but the per-entity loops. */
final class DirectStorage implements Storage {
    static final String CLASS_NAME = "DirectFields";
    static final String ACCESSOR_NAME = "DirectAccessor";

    private final RecordNames names;

    DirectStorage(RecordNames names) {
        this.names = names;
    }

    @Override
    public TypeSpec.Builder declare() {
        return TypeSpec.classBuilder(CLASS_NAME)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addField(Poet.CELLS, "cells", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(Poet.CELLS, "cells")
                        .addStatement("this.cells = cells")
                        .build());
    }

    @Override
    public boolean isAccessor() {
        return false;
    }

    /**
     * The subclass that has the interface. The serializer does without it, so while nothing looks a component up, its
     * staged accessor is the only one that is loaded, and the JIT inlines that even where it has no profile.
     */
    TypeSpec accessor() {
        return TypeSpec.classBuilder(ACCESSOR_NAME)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(names.factory.nestedClass(CLASS_NAME))
                .addSuperinterface(names.accessorOf(names.record.shape()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(Poet.CELLS, "cells")
                        .addStatement("super(cells)")
                        .build())
                .build();
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        CodeBlock bits = CodeBlock.of("cells.get($L, $L)", names.columnConstant(column), element);
        return switch (column.scalar()) {
            case LONG -> bits;
            case FLOAT -> CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, bits);
            case DOUBLE -> CodeBlock.of("$T.longBitsToDouble($L)", Double.class, bits);
            case BYTE, SHORT, INT -> CodeBlock.of("($T) $L", Poet.typeOf(column.scalar()), bits);
        };
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        CodeBlock bits = switch (column.scalar()) {
            case FLOAT -> CodeBlock.of("$T.floatToIntBits($L)", Float.class, value);
            case DOUBLE -> CodeBlock.of("$T.doubleToLongBits($L)", Double.class, value);
            case BYTE, SHORT, INT, LONG -> value;
        };
        return CodeBlock.of("cells.put($L, $L, $L)", names.columnConstant(column), element, bits);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite) {
        return CodeBlock.of("cells, $L, $L", names.columnConstant(column), element);
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        return CodeBlock.of("$T.zero(cells, $L, $L, $L)", Poet.VALUES, names.columnConstant(column), from, to);
    }
}
