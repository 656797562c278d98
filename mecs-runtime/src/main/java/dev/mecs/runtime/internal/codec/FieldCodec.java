package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads and writes one field of a record from its schema alone. It does for tools what a generated accessor does for a
 * game. A field takes one or more columns, and an element is a place within one record's part of a column.
 */
sealed interface FieldCodec {
    Object read(Cells cells, int element);

    /** Writes a checked value into cells that are zero. */
    void write(Object value, Cells cells, int element);

    /** Whether the cells hold a value that game code could have written. Unless {@code used}, that is only zero. */
    boolean isValid(Cells cells, int element, boolean used);

    /** Whether {@link #isValid} holds for any bits, as long as the field is used. */
    default boolean allBitsValid() {
        return false;
    }

    /** Appends a field's columns, each with {@code count} elements per record. */
    static FieldCodec of(FieldType type, String path, long count, List<Column> columns) {
        if (type instanceof FieldType.Group group) {
            Map<String, FieldCodec> fields = new LinkedHashMap<>();
            for (FieldSchema field : group.fields()) {
                fields.put(
                        field.name(),
                        of(field.type(), (path.isEmpty() ? "" : path + ".") + field.name(), count, columns));
            }
            return new Group(fields);
        }
        if (type instanceof FieldType.Array array) {
            Column length = column(path + ".length", holding(array.capacity()), count, columns);
            return new Array(array.capacity(), length, of(array.element(), path, count * array.capacity(), columns));
        }
        if (type instanceof FieldType.Text text) {
            return new Text(
                    (Array) of(new FieldType.Array(text.capacity(), FieldType.Basic.BYTE), path, count, columns));
        }
        if (type instanceof FieldType.Choice choice) {
            return new Choice(
                    choice.constants(), column(path, holding(choice.constants().size() - 1), count, columns));
        }
        FieldType.Basic basic = (FieldType.Basic) type;
        Scalar scalar = switch (basic) {
            case BOOLEAN, BYTE -> Scalar.BYTE;
            case CHAR, SHORT -> Scalar.SHORT;
            case INT -> Scalar.INT;
            case ENTITY, LONG -> Scalar.LONG;
            case FLOAT -> Scalar.FLOAT;
            case DOUBLE -> Scalar.DOUBLE;
        };
        return new Basic(basic, column(path, scalar, count, columns));
    }

    private static Scalar holding(int highest) {
        ByteReader.require(highest >= 0 && highest <= 0xFFFF, "A capacity or an enum is too large.");
        return highest <= 0xFF ? Scalar.BYTE : Scalar.SHORT;
    }

    private static Column column(String path, Scalar scalar, long count, List<Column> columns) {
        Column last = columns.isEmpty() ? null : columns.get(columns.size() - 1);
        int offset = last == null ? 0 : last.offset() + last.width();
        if (count < 1 || offset + count * scalar.size() > Column.MAX_RECORD_SIZE) {
            throw new IllegalArgumentException("The field " + path
                    + (count < 1 ? " has a capacity of 0." : " takes it past " + Column.MAX_RECORD_SIZE + " bytes."));
        }
        Column column = new Column(path, scalar, (int) count, offset);
        columns.add(column);
        return column;
    }

    static int unsigned(Cells cells, Column column, int element) {
        return (int) cells.get(column, element) & (column.size() == 1 ? 0xFF : 0xFFFF);
    }

    record Basic(FieldType.Basic type, Column column) implements FieldCodec {
        @Override
        public Object read(Cells cells, int element) {
            long bits = cells.get(column, element);
            return switch (type) {
                case BOOLEAN -> Boolean.valueOf(bits != 0);
                case BYTE -> Byte.valueOf((byte) bits);
                case SHORT -> Short.valueOf((short) bits);
                case CHAR -> Character.valueOf((char) bits);
                case INT -> Integer.valueOf((int) bits);
                case LONG -> Long.valueOf(bits);
                case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
                case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
                case ENTITY -> Entity.fromBits(bits);
            };
        }

        @Override
        public void write(Object value, Cells cells, int element) {
            long bits = switch (type) {
                case BOOLEAN -> (Boolean) value ? 1 : 0;
                case CHAR -> (short) ((Character) value).charValue();
                case FLOAT -> Float.floatToIntBits((Float) value);
                case DOUBLE -> Double.doubleToLongBits((Double) value);
                case ENTITY -> ((Entity) value).toBits();
                default -> ((Number) value).longValue();
            };
            cells.put(column, element, bits);
        }

        @Override
        public boolean isValid(Cells cells, int element, boolean used) {
            if (used) {
                return allBitsValid() || unsigned(cells, column, element) <= 1;
            }
            return cells.get(column, element) == 0;
        }

        @Override
        public boolean allBitsValid() {
            return type != FieldType.Basic.BOOLEAN;
        }
    }

    record Choice(List<String> constants, Column column) implements FieldCodec {
        @Override
        public Object read(Cells cells, int element) {
            return constants.get(unsigned(cells, column, element));
        }

        @Override
        public void write(Object value, Cells cells, int element) {
            cells.put(column, element, constants.indexOf(value));
        }

        @Override
        public boolean isValid(Cells cells, int element, boolean used) {
            return unsigned(cells, column, element) < (used ? constants.size() : 1);
        }
    }

    record Text(Array bytes) implements FieldCodec {
        @Override
        public Object read(Cells cells, int element) {
            return new String(utf8(cells, element), StandardCharsets.UTF_8);
        }

        @Override
        public void write(Object value, Cells cells, int element) {
            byte[] utf8 = ((String) value).getBytes(StandardCharsets.UTF_8);
            cells.put(bytes.length(), element, utf8.length);
            for (int i = 0; i < utf8.length; i++) {
                cells.put(items(), element * bytes.capacity() + i, utf8[i]);
            }
        }

        @Override
        public boolean isValid(Cells cells, int element, boolean used) {
            if (!bytes.isValid(cells, element, used)) {
                return false;
            }
            // Broken UTF-8 would decode to replacement characters, which might not fit back in.
            byte[] utf8 = utf8(cells, element);
            return Arrays.equals(utf8, new String(utf8, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8));
        }

        private Column items() {
            return ((Basic) bytes.item()).column();
        }

        private byte[] utf8(Cells cells, int element) {
            byte[] utf8 = new byte[unsigned(cells, bytes.length(), element)];
            for (int i = 0; i < utf8.length; i++) {
                utf8[i] = (byte) cells.get(items(), element * bytes.capacity() + i);
            }
            return utf8;
        }
    }

    record Array(int capacity, Column length, FieldCodec item) implements FieldCodec {
        @Override
        public Object read(Cells cells, int element) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < unsigned(cells, length, element); i++) {
                items.add(item.read(cells, element * capacity + i));
            }
            return items;
        }

        @Override
        public void write(Object value, Cells cells, int element) {
            List<?> items = (List<?>) value;
            cells.put(length, element, items.size());
            for (int i = 0; i < items.size(); i++) {
                item.write(items.get(i), cells, element * capacity + i);
            }
        }

        @Override
        public boolean isValid(Cells cells, int element, boolean used) {
            int size = unsigned(cells, length, element);
            boolean valid = size <= (used ? capacity : 0);
            for (int i = 0; valid && i < capacity; i++) {
                valid = item.isValid(cells, element * capacity + i, i < size);
            }
            return valid;
        }
    }

    final class Group implements FieldCodec {
        private final Map<String, FieldCodec> fields;

        // As arrays, so that a check allocates nothing: every field, and those whose bits can be invalid when in use.
        private final FieldCodec[] all;
        private final FieldCodec[] restricted;

        Group(Map<String, FieldCodec> fields) {
            this.fields = fields;
            all = fields.values().toArray(FieldCodec[]::new);
            restricted =
                    Arrays.stream(all).filter(field -> !field.allBitsValid()).toArray(FieldCodec[]::new);
        }

        @Override
        public boolean allBitsValid() {
            return restricted.length == 0;
        }

        @Override
        public Map<String, Object> read(Cells cells, int element) {
            Map<String, Object> values = new LinkedHashMap<>();
            fields.forEach((name, field) -> values.put(name, field.read(cells, element)));
            return values;
        }

        @Override
        public void write(Object value, Cells cells, int element) {
            fields.forEach((name, field) ->
                    field.write(Objects.requireNonNull(((Map<?, ?>) value).get(name)), cells, element));
        }

        @Override
        public boolean isValid(Cells cells, int element, boolean used) {
            for (FieldCodec field : used ? restricted : all) {
                if (!field.isValid(cells, element, used)) return false;
            }
            return true;
        }
    }
}
