package dev.mecs.processor.model;

/**
 * One column of a record's layout, which stores one scalar field, however deeply nested.
 *
 * @param path the names from the record down to the field
 * @param count the scalars per record: the product of the capacities along the path
 * @param offset the bytes that the record's earlier columns take
 */
public record ColumnModel(String path, Scalar scalar, int count, int offset) {
    /** The bytes that it takes in one record. */
    public long size() {
        return (long) count * scalar.size();
    }

    public boolean isFloating() {
        return scalar == Scalar.FLOAT || scalar == Scalar.DOUBLE;
    }

    /** The type of a column's values. The constants have the same names as the runtime's. */
    public enum Scalar {
        BYTE(1),
        SHORT(2),
        INT(4),
        LONG(8),
        FLOAT(4),
        DOUBLE(8);

        private final int size;

        Scalar(int size) {
            this.size = size;
        }

        public int size() {
            return size;
        }

        /** Returns the smallest scalar that holds 0 to {@code highest} when read as unsigned. */
        public static Scalar holding(int highest) {
            return highest <= 0xFF ? BYTE : SHORT;
        }
    }
}
