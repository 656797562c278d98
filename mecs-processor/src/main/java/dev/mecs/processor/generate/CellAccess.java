package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;

/**
 * Generates the expressions by which an accessor reads and writes its cells.
 *
 * <p>The implementations generate separate classes, so each call site in a game sees only one and the JIT can inline
 * it. An {@code element} is an expression for the index of a scalar among those that one record has in a column.
 */
interface CellAccess {
    /** The class with its fields and constructor. */
    TypeSpec.Builder declare();

    /** Whether the class implements the accessor's interface, or else only stores and reads whole records. */
    boolean isAccessor();

    /** An expression of the column's own Java type. */
    CodeBlock get(ColumnModel column, CodeBlock element);

    /** A statement, given a value of the column's own Java type. */
    CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value);

    /** The leading arguments of the {@code Values} methods for text: where the bytes are, and the first of them. */
    CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite);

    /** A statement that zeroes a range of elements. */
    CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to);

    /** Turns the bits of a cell, in an integer of its size, into the column's own Java type. */
    static CodeBlock fromBits(ColumnModel column, CodeBlock bits) {
        return switch (column.scalar()) {
            case FLOAT -> CodeBlock.of("$T.intBitsToFloat($L)", Float.class, bits);
            case DOUBLE -> CodeBlock.of("$T.longBitsToDouble($L)", Double.class, bits);
            case BYTE, SHORT, INT, LONG -> bits;
        };
    }

    /** The reverse, with one bit pattern for all NaNs. */
    static CodeBlock toBits(ColumnModel column, CodeBlock value) {
        return switch (column.scalar()) {
            case FLOAT -> CodeBlock.of("$T.floatToIntBits($L)", Float.class, value);
            case DOUBLE -> CodeBlock.of("$T.doubleToLongBits($L)", Double.class, value);
            case BYTE, SHORT, INT, LONG -> value;
        };
    }

    /** Casts a long to the integer of a cell's size. */
    static CodeBlock narrowed(ColumnModel column, CodeBlock bits) {
        return switch (column.scalar()) {
            case LONG, DOUBLE -> bits;
            case FLOAT -> CodeBlock.of("(int) $L", bits);
            case BYTE, SHORT, INT -> CodeBlock.of("($T) $L", Specs.typeOf(column.scalar()), bits);
        };
    }
}
