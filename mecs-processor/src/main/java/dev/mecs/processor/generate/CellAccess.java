package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;

/**
 * Generates the expressions by which an accessor reads and writes its cells.
 *
 * <p>The two implementations generate separate classes, so each call site in a game sees only one and the JIT can
 * inline it. An {@code element} is an expression for the index of a scalar among those that one record has in a column.
 */
interface CellAccess {
    /** The class with its fields and constructor. */
    TypeSpec.Builder declare();

    /** Whether the class itself implements the accessor's interface. */
    boolean isAccessor();

    /** An expression of the column's own Java type. */
    CodeBlock get(ColumnModel column, CodeBlock element);

    /** A statement, given a value of the column's own Java type. */
    CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value);

    /** The leading arguments of the {@code Values} methods for text: where the bytes are, and the first of them. */
    CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite);

    /** A statement that zeroes a range of elements. */
    CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to);
}
