package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/**
 * Generates access to cells in the heap arrays that a block of rows is copied into for a per-entity loop.
 *
 * <p>The loop creates the accessor just before it starts, so the JIT eliminates the object and vectorises the plain
 * array accesses that remain. Columns lie at constant offsets, so a system too large to inline still needs only one
 * index and one range check for each array.
 */
final class StagedAccess implements CellAccess {
    static final String CLASS_NAME = "StagedAccessor";

    private final RecordNames names;
    private final Map<ColumnModel, ColumnOffset> offsets = new HashMap<>();
    // For each kind of scalar, how many a row has.
    private final Map<ColumnModel.Scalar, Integer> counts = new EnumMap<>(ColumnModel.Scalar.class);

    /** A column's number, and the scalars of its kind that a row has before it. */
    private record ColumnOffset(int number, int before) {}

    StagedAccess(RecordNames names) {
        this.names = names;
        for (ColumnModel column : names.record.shape().columns()) {
            offsets.put(column, new ColumnOffset(offsets.size(), counts.getOrDefault(column.scalar(), 0)));
            counts.merge(column.scalar(), column.count(), Integer::sum);
        }
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The runtime's scalars are in the same order.
    public TypeSpec.Builder declare() {
        TypeSpec.Builder type = TypeSpec.classBuilder(CLASS_NAME)
                .addJavadoc("The accessor of a generated loop, over the arrays of a block.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addField(int.class, "row", Modifier.PUBLIC)
                .addField(int.class, "readable", Modifier.PUBLIC)
                .addField(int.class, "writable", Modifier.PUBLIC)
                .addField(Specs.spi("Call"), "call", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Specs.spi("StagedColumns"), "columns")
                .addParameter(int.class, "position")
                .addStatement("call = columns.call")
                .addStatement("readable = call.readable(position)")
                .addStatement("writable = call.writable(position)");
        counts.forEach((scalar, count) -> {
            type.addField(ArrayTypeName.of(Specs.typeOf(scalar)), array(scalar), Modifier.PRIVATE, Modifier.FINAL)
                    .addField(int.class, start(scalar), Modifier.PRIVATE, Modifier.FINAL);
            constructor
                    .addStatement(
                            "$L = ($T[]) columns.arrays[$L]", array(scalar), Specs.typeOf(scalar), scalar.ordinal())
                    .addStatement("$L = columns.$L", start(scalar), plural(scalar))
                    .addStatement("columns.$L += $L * $T.STRIDE", plural(scalar), count, Specs.spi("StagedColumns"));
        });
        return type.addMethod(constructor.build());
    }

    @Override
    public boolean isAccessor() {
        return true;
    }

    private static String plural(ColumnModel.Scalar scalar) {
        return Specs.typeOf(scalar) + "s";
    }

    private String array(ColumnModel.Scalar scalar) {
        return names.helper("staged", plural(scalar));
    }

    private String start(ColumnModel.Scalar scalar) {
        return names.helper("startOf", plural(scalar));
    }

    private CodeBlock index(ColumnModel column, CodeBlock element, boolean toWrite) {
        ColumnOffset offset = Objects.requireNonNull(offsets.get(column));
        CodeBlock.Builder index = CodeBlock.builder()
                .add(
                        "$L + $T.row(row, $L & (1 << $L), call)",
                        start(column.scalar()),
                        Specs.VALUES,
                        toWrite ? "writable" : "readable",
                        offset.number() % Integer.SIZE);
        if (column.count() > 1) {
            index.add(" * $L", column.count());
        }
        if (offset.before() > 0) {
            index.add(" + $L * $T.STRIDE", offset.before(), Specs.spi("StagedColumns"));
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
