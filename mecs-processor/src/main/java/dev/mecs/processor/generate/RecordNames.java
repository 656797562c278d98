package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Chooses every name in the generated code for one record, so that none clashes with a user's field. */
final class RecordNames {
    final RecordModel record;
    final ClassName reader;
    final ClassName writer;

    private final NameAllocator members = new NameAllocator();
    private final NameAllocator types = new NameAllocator();
    private final Map<List<Object>, String> chosen = new HashMap<>();

    RecordNames(RecordModel record) {
        this.record = record;
        reader = Specs.name(record.type().reader());
        writer = Specs.name(record.type().writer());
        Stream.of(record.name(), DirectAccess.CLASS_NAME, SerializerAccess.CLASS_NAME, StagedAccess.CLASS_NAME)
                .forEach(types::newName);
        Set<String> taken = new TreeSet<>(List.of("set", "store", "toRecord", "row", "bind", "element", "INSTANCE"));
        groups().forEach(group ->
                group.fields().forEach(field -> taken.addAll(List.of(field.name(), field.name() + "Length"))));
        taken.forEach(members::newName);
    }

    /** The record and those nested in it, once for each path at which they occur. */
    List<Shape.Group> groups() {
        return record.shape().groups().toList();
    }

    /** One field for each enum within the record. */
    List<Shape.Constant> enums() {
        Map<ClassRef, Shape.Constant> byType = new LinkedHashMap<>();
        record.shape().descendants().forEach(shape -> {
            if (shape instanceof Shape.Constant field) byType.putIfAbsent(field.type(), field);
        });
        return List.copyOf(byType.values());
    }

    boolean isRoot(Shape.Group group) {
        return group.path().isEmpty();
    }

    ClassName readerOf(Shape.Group group) {
        return isRoot(group) ? reader : reader.nestedClass(typeStem(group) + "Reader");
    }

    ClassName writerOf(Shape.Group group) {
        return isRoot(group) ? writer : writer.nestedClass(typeStem(group) + "Writer");
    }

    /** The interface that an implementation of the group has. */
    ClassName accessorOf(Shape.Group group) {
        return record.isMessage() ? readerOf(group) : writerOf(group);
    }

    private String typeStem(Shape.Group group) {
        String stem = group.type().simpleName();
        while (Specs.hides(record, stem + "Reader") || Specs.hides(record, stem + "Writer")) stem += "_";
        return choose(types, "type", group.type(), stem);
    }

    /** The inner class that implements the accessor of the nested record at one path. */
    String innerClass(Shape.Group group) {
        // It becomes part of a file's name, which not every locale can write unless it is ASCII.
        String ascii = Specs.camel(group.path()).replaceAll("\\W", "");
        return choose(types, "inner", group.path(), Specs.unhiding(record, Specs.capitalise(ascii) + "Accessor"));
    }

    String columnConstant(ColumnModel column) {
        return choose(members, "constant", column, Specs.unhiding(record, constantCase(column.path()) + "_COLUMN"));
    }

    String enumConstants(Shape.Constant constant) {
        return choose(
                members,
                "enum",
                constant.type(),
                Specs.unhiding(record, constantCase(constant.type().simpleName()) + "_CONSTANTS"));
    }

    /** The method that describes an enum to files and tools. */
    String enumDescription(Shape.Constant constant) {
        return choose(
                members,
                "describe",
                constant.type(),
                "describe" + constant.type().simpleName());
    }

    /** A helper method that does something to the field or record at a path. */
    String helper(String verb, String path) {
        return choose(members, verb, path, verb + Specs.capitalise(Specs.camel(path)));
    }

    /** The name of the field at a path, for exception messages. */
    String label(String path) {
        return path.isEmpty() ? record.name() : record.name() + "." + path;
    }

    private String choose(NameAllocator allocator, String purpose, Object key, String suggestion) {
        return chosen.computeIfAbsent(List.of(purpose, key), unused -> allocator.newName(suggestion));
    }

    private static String constantCase(String path) {
        return path.replaceAll("(\\p{Ll})(\\p{Lu})", "$1_$2").replace('.', '_').toUpperCase(Locale.ROOT);
    }
}
