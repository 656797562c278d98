package dev.mecs.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one implementation of a record's reader or writer interface, or its serializer. A nested record gets an inner
 * class for each path at which it occurs, so that every column is a constant. Inside an array, that inner class holds
 * the index of its element.
 */
final class AccessorWriter {
    /** The element index of a field that is not inside an array. */
    static final CodeBlock FIRST = CodeBlock.of("0");

    private static final CodeBlock VALUE = CodeBlock.of("value");

    private final RecordNames names;
    private final CellAccess cellAccess;
    private final CheckWriter checks;
    private final List<TypeSpec> innerClasses = new ArrayList<>();

    AccessorWriter(RecordNames names, CellAccess cellAccess) {
        this.names = names;
        this.cellAccess = cellAccess;
        checks = new CheckWriter(names);
    }

    /** What a field's getter gives: the field, or one element if it is an array. */
    static Shape elementOf(Shape.Field field) {
        return field.shape() instanceof Shape.Array array ? array.element() : field.shape();
    }

    TypeSpec write() {
        return members(cellAccess.declare(), names.record.shape(), null)
                .addTypes(innerClasses)
                .build();
    }

    /** Whether the record has no array and no nested record, so that the two methods below can stand for a class. */
    boolean isFlat() {
        return names.record.shape().fields().stream()
                .noneMatch(field -> field.shape() instanceof Shape.Array || field.shape() instanceof Shape.Group);
    }

    /** The statements that store a flat record, which is named {@code value}. */
    CodeBlock storeFlat() {
        return names.record.shape().fields().stream()
                .map(field -> store(field, field.shape(), FIRST, CodeBlock.of("value.$L()", field.name())))
                .collect(CodeBlock.joining(""));
    }

    /** An expression that makes a flat record. */
    CodeBlock readFlat() {
        Shape.Group shape = names.record.shape();
        return CodeBlock.of(
                "new $T($L)",
                Specs.typeOf(shape),
                shape.fields().stream().map(field -> read(field.shape(), FIRST)).collect(CodeBlock.joining(",$W")));
    }

    /** Adds a record's methods. {@code above} is the nearest enclosing array field, if any. */
    private TypeSpec.Builder members(TypeSpec.Builder type, Shape.Group group, Shape.@Nullable Field above) {
        CodeBlock element = above == null ? FIRST : CodeBlock.of("$L()", names.helper("checked", "element"));
        if (cellAccess.isAccessor()) {
            type.addSuperinterface(names.accessorOf(group));
        }
        List<CodeBlock> reads = new ArrayList<>();
        CodeBlock.Builder store = CodeBlock.builder();
        for (Shape.Field field : group.fields()) {
            if (field.shape() instanceof Shape.Array array) {
                arrayMembers(type, field, array, element);
                reads.add(CodeBlock.of("$L()", names.helper("copy", field.path())));
            } else {
                if (cellAccess.isAccessor()) {
                    type.addMethod(getter(field, element).build());
                }
                boolean hasGetter = cellAccess.isAccessor() && !(field.shape() instanceof Shape.Group);
                reads.add(hasGetter ? CodeBlock.of("this.$L()", field.name()) : read(field.shape(), element));
            }
            if (isSettable(field.shape())) {
                type.addMethod(method(field.name())
                        .addParameter(Specs.typeOf(field.shape()), "value")
                        .addCode(checks.check(field.shape(), field.path(), VALUE))
                        .addCode(store(field, field.shape(), element, VALUE))
                        .build());
            }
            store.add(store(field, field.shape(), element, CodeBlock.of("value.$L()", field.name())));
            if (elementOf(field) instanceof Shape.Group nested) {
                innerClass(nested, field.shape() instanceof Shape.Array ? field : above);
            }
        }
        type.addMethod(method("toRecord")
                .returns(Specs.typeOf(group))
                .addStatement("return new $T($L)", Specs.typeOf(group), CodeBlock.join(reads, ",$W"))
                .build());
        return wholeSetters(type, group, store.build());
    }

    /** Adds {@code set}, and the unchecked {@code store} if the factory or an enclosing record calls that. */
    private TypeSpec.Builder wholeSetters(TypeSpec.Builder type, Shape.Group group, CodeBlock store) {
        boolean shared = !cellAccess.isAccessor() || (!names.isRoot(group) && !names.record.isMessage());
        if (isSettable(group)) {
            type.addMethod(method("set")
                    .addParameter(Specs.typeOf(group), "value")
                    .addCode(checks.check(group, group.path(), VALUE))
                    .addCode(shared ? CodeBlock.of("store(value);\n") : store)
                    .build());
        }
        if (shared) {
            type.addMethod(MethodSpec.methodBuilder("store")
                    .addParameter(Specs.typeOf(group), "value")
                    .addCode(store)
                    .build());
        }
        return type;
    }

    private boolean isSettable(Shape shape) {
        return cellAccess.isAccessor() && names.record.isSettable(shape);
    }

    /** One of the methods that an accessor's interface has. */
    private MethodSpec.Builder method(String name) {
        return cellAccess.isAccessor() ? Specs.override(name) : MethodSpec.methodBuilder(name);
    }

    private void innerClass(Shape.Group group, Shape.@Nullable Field above) {
        TypeSpec.Builder type =
                TypeSpec.classBuilder(names.innerClass(group)).addModifiers(Modifier.PRIVATE, Modifier.FINAL);
        if (above != null) {
            type.addMethod(checkedElement((Shape.Array) above.shape(), names.label(above.path())));
            type.addField(int.class, "element", Modifier.PRIVATE, Modifier.FINAL)
                    .addMethod(MethodSpec.constructorBuilder()
                            .addParameter(int.class, "element")
                            .addStatement("this.element = element")
                            .build());
        }
        innerClasses.add(members(type, group, above).build());
    }

    /** The array may have shrunk since its element was handed out, and the cells past its end must stay zero. */
    private MethodSpec checkedElement(Shape.Array array, String label) {
        boolean outermost = array.length().count() == 1;
        CodeBlock index = outermost ? CodeBlock.of("element") : CodeBlock.of("element % $L", array.capacity());
        CodeBlock length = unsigned(array.length(), outermost ? FIRST : CodeBlock.of("element / $L", array.capacity()));
        return MethodSpec.methodBuilder(names.helper("checked", "element"))
                .addModifiers(Modifier.PRIVATE)
                .returns(int.class)
                .addStatement("$T.index($L, $L, $S)", Specs.VALUES, index, length, label)
                .addStatement("return element")
                .build();
    }

    private MethodSpec.Builder getter(Shape.Field field, CodeBlock element) {
        MethodSpec.Builder getter = method(field.name());
        if (elementOf(field) instanceof Shape.Group inner) {
            return getter.returns(names.accessorOf(inner)).addStatement("return $L", nested(inner, element));
        }
        return getter.returns(Specs.typeOf(elementOf(field)))
                .addStatement("return $L", read(elementOf(field), element));
    }

    private void arrayMembers(TypeSpec.Builder type, Shape.Field field, Shape.Array array, CodeBlock element) {
        String length = field.name() + "Length";
        String label = names.label(field.path());
        String resize = names.helper("resize", field.path());
        CodeBlock checked = within(
                element, array.capacity(), CodeBlock.of("$T.index(index, $L(), $S)", Specs.VALUES, length, label));
        if (cellAccess.isAccessor()) {
            type.addMethod(
                    getter(field, checked).addParameter(int.class, "index").build());
        }
        type.addMethod(method(length)
                .returns(int.class)
                .addStatement("return $L", unsigned(array.length(), element))
                .build());
        if (isSettable(array)) {
            type.addMethod(method(field.name())
                    .addParameter(int.class, "index")
                    .addParameter(Specs.typeOf(array.element()), "value")
                    .addCode(checks.check(array.element(), field.path() + "[]", VALUE))
                    .addCode(store(field, array.element(), checked, VALUE))
                    .build());
            type.addMethod(method(length)
                    .addParameter(int.class, "length")
                    .addStatement("$T.checkLength(length, $L, $S)", Specs.VALUES, array.capacity(), label)
                    .addStatement("$L(length)", resize)
                    .build());
        }
        type.addMethod(MethodSpec.methodBuilder(names.helper("copy", field.path()))
                .addModifiers(Modifier.PRIVATE)
                .returns(Specs.typeOf(array))
                .addStatement("$T copy = new $T[$L()]", Specs.typeOf(array), Specs.typeOf(array.element()), length)
                .beginControlFlow("for (int i = 0; i < copy.length; i++)")
                .addStatement(
                        "copy[i] = $L", read(array.element(), within(element, array.capacity(), CodeBlock.of("i"))))
                .endControlFlow()
                .addStatement("return copy")
                .build());
        type.addMethod(resize(resize, array, element));
    }

    /** Sets the length and zeroes what follows, so that equal values have equal bytes. */
    private MethodSpec resize(String name, Shape.Array array, CodeBlock element) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE)
                .addParameter(int.class, "length")
                .addStatement(putNarrowed(array.length(), element, CodeBlock.of("length")));
        for (ColumnModel column : array.element().columns()) {
            int perRecord = column.count() / array.length().count();
            int perItem = perRecord / array.capacity();
            CodeBlock kept = perItem == 1 ? CodeBlock.of("length") : CodeBlock.of("length * $L", perItem);
            method.addStatement(cellAccess.zero(
                    column,
                    within(element, perRecord, kept),
                    within(element, perRecord, CodeBlock.of("$L", perRecord))));
        }
        return method.build();
    }

    /** Returns the element index {@code outer * size + index}, simplified where a part is zero. */
    private static CodeBlock within(CodeBlock outer, int size, CodeBlock index) {
        if (outer.equals(FIRST)) {
            return index;
        }
        return index.equals(FIRST)
                ? CodeBlock.of("$L * $L", outer, size)
                : CodeBlock.of("$L * $L + $L", outer, size, index);
    }

    private CodeBlock nested(Shape.Group group, CodeBlock element) {
        return CodeBlock.of("new $L($L)", names.innerClass(group), element.equals(FIRST) ? "" : element);
    }

    private CodeBlock read(Shape shape, CodeBlock element) {
        if (shape instanceof Shape.Group group) {
            return CodeBlock.of("$L.toRecord()", nested(group, element));
        }
        if (shape instanceof Shape.Text text) {
            return CodeBlock.of(
                    "$T.text($L, $L)",
                    Specs.VALUES,
                    cellAccess.textAt(text.bytes(), within(element, text.capacity(), FIRST), false),
                    unsigned(text.length(), element));
        }
        if (shape instanceof Shape.Constant constant) {
            return CodeBlock.of("$L[$L]", names.enumConstants(constant), unsigned(constant.column(), element));
        }
        CodeBlock scalar = cellAccess.get(((Shape.Single) shape).column(), element);
        return switch (shape instanceof Shape.Primitive primitive ? primitive.keyword() : "Entity") {
            case "Entity" -> CodeBlock.of("$T.fromBits($L)", Specs.ENTITY, scalar);
            case "boolean" -> CodeBlock.of("$L != 0", scalar);
            case "char" -> CodeBlock.of("(char) $L", scalar);
            default -> scalar;
        };
    }

    /** The statements that store a checked value: a field, or an element of it. */
    private CodeBlock store(Shape.Field field, Shape shape, CodeBlock element, CodeBlock value) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (shape instanceof Shape.Array array) {
            code.addStatement("$L($L.length)", names.helper("resize", field.path()), value)
                    .beginControlFlow("for (int i = 0; i < $L.length; i++)", value)
                    .add(store(
                            field,
                            array.element(),
                            within(element, array.capacity(), CodeBlock.of("i")),
                            CodeBlock.of("$L[i]", value)))
                    .endControlFlow();
        } else if (shape instanceof Shape.Group group) {
            code.addStatement("$L.store($L)", nested(group, element), value);
        } else if (shape instanceof Shape.Text text) {
            code.addStatement(putNarrowed(
                    text.length(),
                    element,
                    CodeBlock.of(
                            "$T.putText($L, $L, $L)",
                            Specs.VALUES,
                            cellAccess.textAt(text.bytes(), within(element, text.capacity(), FIRST), true),
                            text.capacity(),
                            value)));
        } else {
            code.addStatement(putSingle((Shape.Single) shape, element, value));
        }
        return code.build();
    }

    private CodeBlock putSingle(Shape.Single shape, CodeBlock element, CodeBlock value) {
        ColumnModel column = shape.column();
        if (shape instanceof Shape.Constant) {
            return putNarrowed(column, element, CodeBlock.of("$L.ordinal()", value));
        }
        return switch (shape instanceof Shape.Primitive primitive ? primitive.keyword() : "Entity") {
            case "Entity" -> cellAccess.put(column, element, CodeBlock.of("$L.toBits()", value));
            case "boolean" -> putNarrowed(column, element, CodeBlock.of("($L ? 1 : 0)", value));
            case "char" -> putNarrowed(column, element, value);
            default -> cellAccess.put(column, element, value);
        };
    }

    private CodeBlock putNarrowed(ColumnModel column, CodeBlock element, CodeBlock value) {
        return cellAccess.put(column, element, CodeBlock.of("($T) $L", Specs.typeOf(column.scalar()), value));
    }

    private CodeBlock unsigned(ColumnModel column, CodeBlock element) {
        return CodeBlock.of(
                "$L & $L",
                cellAccess.get(column, element),
                column.scalar() == ColumnModel.Scalar.BYTE ? "0xFF" : "0xFFFF");
    }
}
