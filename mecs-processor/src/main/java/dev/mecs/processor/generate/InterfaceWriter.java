package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Shape;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Writes a record's reader and writer: the generated types that game code sees. */
final class InterfaceWriter {
    private final RecordNames names;

    InterfaceWriter(RecordNames names) {
        this.names = names;
    }

    TypeSpec.Builder reader() {
        return withNested(this::reader);
    }

    TypeSpec.Builder writer() {
        return withNested(this::writer);
    }

    private TypeSpec.Builder withNested(Function<Shape.Group, TypeSpec.Builder> write) {
        TypeSpec.Builder root = write.apply(names.record.shape());
        Set<ClassRef> written = new HashSet<>();
        for (Shape.Group group : names.groups()) {
            if (!names.isRoot(group) && written.add(group.type())) {
                root.addType(write.apply(group).addModifiers(Modifier.STATIC).build());
            }
        }
        return root;
    }

    private TypeSpec.Builder reader(Shape.Group group) {
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(names.readerOf(group).simpleName())
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Reads a {@code $L} in place. It throws once the call that got it has ended.\n",
                        group.type().simpleName());
        for (Shape.Field field : group.fields()) {
            type.addMethod(getter(field, names::readerOf).build());
            if (field.shape() instanceof Shape.Array array) {
                type.addMethod(method(
                                field.name() + "Length",
                                "The length of {@code $L}, from 0 to $L.",
                                field.name(),
                                array.capacity())
                        .returns(int.class)
                        .build());
            }
        }
        if (isNameable()) {
            type.addMethod(method("toRecord", "A copy, which may be kept.")
                    .returns(Specs.typeOf(group))
                    .build());
        }
        return type;
    }

    private TypeSpec.Builder writer(Shape.Group group) {
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(names.writerOf(group).simpleName())
                .addModifiers(Modifier.PUBLIC)
                .addSuperinterface(names.readerOf(group))
                .addJavadoc(
                        "Reads and writes a {@code $L} in place. Writing an equal value is no change.\n",
                        group.type().simpleName());
        for (Shape.Field field : group.fields()) {
            if (AccessorWriter.elementOf(field) instanceof Shape.Group) {
                type.addMethod(getter(field, names::writerOf)
                        .addAnnotation(Override.class)
                        .build());
            }
            if (names.record.isSettable(field.shape())) {
                type.addMethod(method(field.name(), "Sets {@code $L}.", field.name())
                        .addParameter(Specs.typeOf(field.shape()), "value")
                        .build());
            }
            if (field.shape() instanceof Shape.Array array) {
                type.addMethod(method(field.name(), "Sets an element of {@code $L}, below its length.", field.name())
                        .addParameter(int.class, "index")
                        .addParameter(Specs.typeOf(array.element()), "value")
                        .build());
                type.addMethod(method(
                                field.name() + "Length",
                                "Resizes {@code $L}, to at most $L. New elements are zero.",
                                field.name(),
                                array.capacity())
                        .addParameter(int.class, "length")
                        .build());
            }
        }
        if (names.record.isSettable(group) && isNameable()) {
            type.addMethod(method("set", "Sets every field.")
                    .addParameter(Specs.typeOf(group), "value")
                    .build());
        }
        return type;
    }

    // An invalid record with no usable fields may be private or generic, and naming it would add an error.
    private boolean isNameable() {
        return names.record.valid() || !names.record.shape().fields().isEmpty();
    }

    private static MethodSpec.Builder getter(Shape.Field field, Function<Shape.Group, ClassName> accessor) {
        Shape element = AccessorWriter.elementOf(field);
        MethodSpec.Builder getter = field.shape() instanceof Shape.Array
                ? method(field.name(), "An element of {@code $L}, below its length.", field.name())
                        .addParameter(int.class, "index")
                : method(field.name(), "The field {@code $L}.", field.name());
        return getter.returns(element instanceof Shape.Group group ? accessor.apply(group) : Specs.typeOf(element));
    }

    private static MethodSpec.Builder method(String name, String javadoc, Object... arguments) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .addJavadoc(javadoc + "\n", arguments);
    }
}
