package dev.mecs.processor.model;

/**
 * One scalar field of a record, however deeply nested.
 *
 * @param path the names from the record down to the field
 * @param count the scalars per record: the product of the capacities along the path
 * @param offset the bytes that the record's earlier columns take
 */
public record ColumnModel(String path, Scalar scalar, int count, int offset) {
    /** What a column holds, by the names of the runtime's enum. */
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

        /** The smallest that holds 0 to {@code highest}, read without a sign. */
        public static Scalar holding(int highest) {
            return highest <= 0xFF ? BYTE : SHORT;
        }
    }
}
