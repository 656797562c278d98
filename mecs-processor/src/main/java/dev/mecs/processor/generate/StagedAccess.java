package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/**
 * Generates access to cells in the heap arrays that a block of rows is copied into for a per-entity loop.
 *
 * <p>Columns lie at constant offsets, so the JIT vectorises a small system's loop, and a system too large to inline
 * still needs only one index and one range check for each array.
 */
final class StagedAccess implements CellAccess {
    static final String CLASS_NAME = "StagedFields";
    static final ClassName BASE = Specs.spi("StagedAccessor");
    static final ClassName LOADER = Specs.spi("ColumnLoader");

    private final String className;
    private final Map<ColumnModel, ColumnOffset> offsets = new HashMap<>();
    // For each kind of scalar, how many a row has.
    private final Map<ColumnModel.Scalar, Integer> counts = new EnumMap<>(ColumnModel.Scalar.class);

    /** A column's number, and the scalars of its kind that a row has before it. */
    private record ColumnOffset(int number, int before) {}

    StagedAccess(RecordNames names) {
        className = classOf(names.record).simpleName();
        for (ColumnModel column : names.record.shape().columns()) {
            offsets.put(column, new ColumnOffset(offsets.size(), counts.getOrDefault(column.scalar(), 0)));
            counts.merge(column.scalar(), column.count(), Integer::sum);
        }
    }

    static ClassName classOf(RecordModel record) {
        return Specs.nested(record, CLASS_NAME);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The runtime's scalars are in the same order.
    public TypeSpec.Builder declare() {
        TypeSpec.Builder type = TypeSpec.classBuilder(className)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(BASE)
                .addField(int.class, "row", Modifier.PUBLIC)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(LOADER, "loader")
                        .addStatement("super(loader, $L)", stride())
                        .build());
        MethodSpec.Builder bind = Specs.override("bind").addParameter(Object[].class, "arrays");
        for (ColumnModel.Scalar scalar : counts.keySet()) {
            type.addField(ArrayTypeName.of(Specs.typeOf(scalar)), array(scalar), Modifier.PRIVATE);
            bind.addStatement("$L = ($T[]) arrays[$L]", array(scalar), Specs.typeOf(scalar), scalar.ordinal());
        }
        return type.addMethod(bind.build());
    }

    @Override
    public boolean isAccessor() {
        return true;
    }

    /** The room of a column. Two scalars of one kind get no gap, so that a full page of them is one copy. */
    private String stride() {
        return offsets.size() == 2 && counts.size() == 1 && counts.containsValue(2) ? "ROWS" : "STRIDE";
    }

    private static String array(ColumnModel.Scalar scalar) {
        return Specs.typeOf(scalar) + "s";
    }

    private CodeBlock index(ColumnModel column, CodeBlock element, boolean toWrite) {
        ColumnOffset offset = Objects.requireNonNull(offsets.get(column));
        CodeBlock.Builder index = CodeBlock.builder()
                .add(
                        "$T.row(row, $L & (1 << $L), $L.this)",
                        Specs.VALUES,
                        toWrite ? "writable" : "readable",
                        offset.number() % Integer.SIZE,
                        className);
        if (column.count() > 1) {
            index.add(" * $L", column.count());
        }
        if (offset.before() > 0) {
            index.add(" + $L * $L", offset.before(), stride());
        }
        return element.equals(AccessorWriter.FIRST)
                ? index.build()
                : index.add(" + $L", element).build();
    }

    @Override
    public CodeBlock get(ColumnModel column, CodeBlock element) {
        return CodeBlock.of("$L[$L]", array(column.scalar()), index(column, element, false));
    }

    @Override
    public CodeBlock put(ColumnModel column, CodeBlock element, CodeBlock value) {
        return CodeBlock.of("$L[$L] = $L", array(column.scalar()), index(column, element, true), value);
    }

    @Override
    public CodeBlock textAt(ColumnModel column, CodeBlock element, boolean toWrite) {
        return CodeBlock.of("$L, $L", array(column.scalar()), index(column, element, toWrite));
    }

    @Override
    public CodeBlock zero(ColumnModel column, CodeBlock from, CodeBlock to) {
        String zero = switch (column.scalar()) {
            case BYTE -> "(byte) 0";
            case SHORT -> "(short) 0";
            case INT, LONG, FLOAT, DOUBLE -> "0";
        };
        return CodeBlock.of(
                "$T.fill($L, $L, $L, $L)",
                Arrays.class,
                array(column.scalar()),
                index(column, from, true),
                index(column, to, true),
                zero);
    }
}
