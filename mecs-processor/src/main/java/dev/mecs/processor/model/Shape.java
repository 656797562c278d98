package dev.mecs.processor.model;

import java.util.List;
import java.util.stream.Stream;

/** The type of a field in a component or message, together with the columns that store it. */
public sealed interface Shape {
    /** A shape that is one scalar. */
    sealed interface Single extends Shape {
        ColumnModel column();
    }

    /** A primitive, by its keyword. */
    record Primitive(String keyword, ColumnModel column) implements Single {}

    /** An enum, stored as its ordinal. Its constants are sorted by name, since compilers disagree on their order. */
    record Constant(ClassRef type, List<String> constants, ColumnModel column) implements Single {}

    /** An {@code Entity}. */
    record Handle(ColumnModel column) implements Single {}

    /** A string, as UTF-8 with zeros after it. */
    record Text(int capacity, ColumnModel length, ColumnModel bytes) implements Shape {}

    /** An array, with zeros after its length. */
    record Array(int capacity, ColumnModel length, Shape element) implements Shape {}

    /** A record. */
    record Group(ClassRef type, String path, List<Field> fields) implements Shape {}

    /** A record's field. */
    record Field(String name, String path, Shape shape) {}

    /** Every column within this shape, in the order of the layout. */
    default List<ColumnModel> columns() {
        return descendants().flatMap(Shape::ownColumns).toList();
    }

    /** The bytes that its columns take. */
    default long size() {
        return columns().stream().mapToLong(ColumnModel::size).sum();
    }

    /** This shape and all within it, outermost first. */
    default Stream<Shape> descendants() {
        Stream<Shape> children = Stream.empty();
        if (this instanceof Array array) {
            children = Stream.of(array.element());
        } else if (this instanceof Group group) {
            children = group.fields().stream().map(Field::shape);
        }
        return Stream.concat(Stream.of(this), children.flatMap(Shape::descendants));
    }

    /** The records among its {@link #descendants}, once for each path at which they occur. */
    default Stream<Group> groups() {
        return descendants().filter(Group.class::isInstance).map(Group.class::cast);
    }

    private static Stream<ColumnModel> ownColumns(Shape shape) {
        if (shape instanceof Single single) return Stream.of(single.column());
        if (shape instanceof Text text) return Stream.of(text.length(), text.bytes());
        if (shape instanceof Array array) return Stream.of(array.length());
        return Stream.empty();
    }
}
