package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.spi.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns of one component or message, worked out from its schema, with the code to read, write and check a record.
 */
public final class Layout {
    private final TypeSchema type;
    private final List<Column> columns = new ArrayList<>();
    private final FieldCodec.Group root;
    private final int size;

    Layout(TypeSchema type) {
        this.type = type;
        try {
            root = (FieldCodec.Group) FieldCodec.of(type.record(), "", 1, columns);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(type + " cannot be stored. " + e.getMessage(), e);
        }
        size = columns.stream().mapToInt(Column::width).sum();
    }

    public TypeSchema type() {
        return type;
    }

    /** The columns. Callers do not change the list. */
    public List<Column> columns() {
        return columns;
    }

    public int size() {
        return size;
    }

    /** Whether {@link #check} can refuse nothing. */
    public boolean allBitsValid() {
        return root.allBitsValid();
    }

    /** Refuses records from outside that no game could have written: {@code rows} of them, column after column. */
    public void check(byte[] bytes, int start, int rows) {
        for (int row = 0; !allBitsValid() && row < rows; row++) {
            check(new ArrayCells(bytes, start, rows, row));
        }
    }

    /** Refuses one record from outside that no game could have written. */
    public void check(Cells record) {
        if (!root.isValid(record, 0, true)) {
            throw new IllegalArgumentException(
                    "A " + type.simpleName() + " holds an impossible length, constant or text.");
        }
    }

    public Value read(Cells cells) {
        return new Value(type, root.read(cells, 0));
    }

    public Value read(byte[] record) {
        return read(new ArrayCells(record));
    }

    public byte[] write(Value value) {
        byte[] record = new byte[size];
        root.write(value.fields(), new ArrayCells(record), 0);
        return record;
    }
}
