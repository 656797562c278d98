package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;

/** Keeps the values that a view's {@code @Interpolated} reads of one component, with one snap distance, get. */
public final class Blend {
    /**
     * The layers that it needs. They must be added before the store is made.
     *
     * @param earlier the values of the tick before the last
     * @param blended what is read
     */
    public record Copies(Layer earlier, Layer blended, float snap) {
        public static Copies add(Layers layers, int type, float snap) {
            return new Copies(layers.addCopy(type), layers.addCopy(type), snap);
        }
    }

    private final Store store;
    private final Layer values;
    private final Copies copies;
    private final PreviousValues earlier;
    private final Column[] blendable;
    private final double[] squares = new double[Page.ROWS];

    public Blend(Store store, Copies copies) {
        this.store = store;
        this.copies = copies;
        values = store.layers().values(copies.earlier().type());
        earlier = new PreviousValues(store, copies.earlier());
        blendable = Arrays.stream(values.columns())
                .filter(column ->
                        column.count() == 1 && (column.scalar() == Scalar.FLOAT || column.scalar() == Scalar.DOUBLE))
                .toArray(Column[]::new);
    }

    int type() {
        return values.type();
    }

    /** Makes the present values the earlier ones. Changes must have been published. */
    public void shift() {
        earlier.refresh();
    }

    /** A component that has just appeared has no earlier value to come from. */
    void start(Page page, int row) {
        Segment segment = page.table().find(values);
        if (segment != null) {
            page.copyRow(segment, row, page, page.table().segment(copies.earlier()), row);
        }
    }

    /** Fills the blended layer: 0 gives the earlier values, and 1 the last, which are that many ticks later. */
    public void mix(double share, long ticks) {
        double snap = (double) copies.snap() * (double) ticks;
        // A jump that is infinite or not a number is past this limit too.
        double limit = Math.min(snap * snap, Double.MAX_VALUE);
        for (int number = 0; number < store.tables().size(); number++) {
            Table table = store.tables().get(number);
            for (int index = 0; table.has(type()) && index < table.pageCount(); index++) {
                Page page = table.page(index);
                page.copyRows(table.segment(values), table.segment(copies.blended()));
                if (share < 1) {
                    mix(page, share, limit);
                }
            }
        }
    }

    private void mix(Page page, double share, double limit) {
        Segment from = page.table().segment(copies.earlier());
        Segment to = page.table().segment(copies.blended());
        int rows = page.size();
        Arrays.fill(squares, 0, rows, 0);
        for (Column column : blendable) {
            for (int row = 0; row < rows; row++) {
                double jump = read(page, to, column, row) - read(page, from, column, row);
                squares[row] += jump * jump;
            }
        }
        for (Column column : blendable) {
            for (int row = 0; row < rows; row++) {
                if (squares[row] > 0 && squares[row] <= limit) {
                    double start = read(page, from, column, row);
                    double value = start + (read(page, to, column, row) - start) * share;
                    Memory.put(
                            page.address(to, column, row),
                            column.size(),
                            column.size() == Float.BYTES
                                    ? Float.floatToRawIntBits((float) value)
                                    : Double.doubleToRawLongBits(value));
                }
            }
        }
    }

    private static double read(Page page, Segment segment, Column column, int row) {
        long bits = Memory.get(page.address(segment, column, row), column.size());
        return column.size() == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
}
