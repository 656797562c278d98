package dev.mecs.runtime.spi;

/**
 * One scalar field of a record, however deeply nested. It is a record so that the JIT folds a constant column's fields.
 *
 * @param name the path from the record to the field
 * @param size the bytes of one scalar
 * @param count the scalars per record: the product of the capacities along the path
 * @param offset the bytes that the record's earlier columns take
 */
public record Column(String name, Scalar scalar, int size, int count, int offset) {
    /** The most bytes that a record may take. */
    public static final int MAX_RECORD_SIZE = 512;

    public Column {
        if (size != scalar.size() || count < 1 || offset < 0 || offset + (long) size * count > MAX_RECORD_SIZE) {
            throw new IllegalArgumentException("Column " + name + " does not fit a record.");
        }
    }

    public Column(String name, Scalar scalar, int count, int offset) {
        this(name, scalar, scalar.size(), count, offset);
    }

    /** The bytes per record. */
    public int width() {
        return size * count;
    }
}
