package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.history.Blending;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.schedule.setup.InterpolatedCopies;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.PreviousValues;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.Arrays;

/**
 * Computes what a view's {@code @Interpolated} reads return, for one component and one snap distance. It writes only
 * its own copies of the columns, never the replicated values.
 */
public final class Interpolator {

    private final Store store;
    private final ColumnSet values;
    private final InterpolatedCopies copies;
    private final PreviousValues earlier;
    private final Blending blending;
    private final Column[] blendable;
    private final double[] squares = new double[Page.ROWS];

    Interpolator(Store store, InterpolatedCopies copies) {
        this.store = store;
        this.copies = copies;
        values = store.columnSets().values(copies.earlier().type());
        earlier = new PreviousValues(store, copies.earlier());
        blending = new Blending((ComponentFactory<?>) store.typeRegistry().factory(values.type()), copies.snap());
        blendable = blending.columns();
    }

    /** The columns that {@link #mix} fills, without marking a row. */
    public ColumnSet blended() {
        return copies.blended();
    }

    /** The columns that are blended. Callers do not change the array. */
    public Column[] blendable() {
        return blendable;
    }

    /** How far the blendable column with that number moves between two values. */
    public double distance(int number, double from, double to) {
        return blending.distance(number, from, to);
    }

    /** Whether a move of that squared length in one tick is blended, and so is neither a teleport nor not a number. */
    public boolean blends(double square) {
        return square <= blending.limit(1);
    }

    /** Whether the entity in a row has the component. */
    boolean covers(int location) {
        return values.isAt(location);
    }

    /** Makes the present values the earlier ones. Changes must have been published. */
    void shift() {
        earlier.refresh();
    }

    /** A component that has just appeared has no earlier value to come from. */
    void start(Page page, int row) {
        if (values.isAt(page.location(row))) {
            page.copyRow(
                    page.table().tableColumns(values), row, page, page.table().tableColumns(copies.earlier()), row);
        }
    }

    /** Fills the blended columns. A share of 0 gives the earlier values, and 1 those of {@code ticks} ticks later. */
    void mix(double share, long ticks) {
        double limit = blending.limit(ticks);
        for (int number = 0; number < store.tables().size(); number++) {
            Table table = store.tables().get(number);
            for (int index = 0; table.find(values) != null && index < table.pageCount(); index++) {
                Page page = table.page(index);
                if (!values.isIn(page.id())) continue;
                page.copyRows(table.tableColumns(values), table.tableColumns(copies.blended()));
                if (share < 1) {
                    mix(page, share, limit);
                }
            }
        }
    }

    private void mix(Page page, double share, double limit) {
        TableColumns from = page.table().tableColumns(copies.earlier());
        TableColumns to = page.table().tableColumns(copies.blended());
        int rows = page.size();
        Arrays.fill(squares, 0, rows, 0);
        for (int i = 0; i < blendable.length; i++) {
            Column column = blendable[i];
            for (int row = 0; row < rows; row++) {
                double jump = distance(i, read(page, from, column, row), read(page, to, column, row));
                squares[row] += jump * jump;
            }
        }
        for (int i = 0; i < blendable.length; i++) {
            Column column = blendable[i];
            for (int row = 0; row < rows; row++) {
                if (squares[row] > 0 && squares[row] <= limit) {
                    double start = read(page, from, column, row);
                    double value = start + distance(i, start, read(page, to, column, row)) * share;
                    Memory.put(page.address(to, column, row), column.size(), Blending.toBits(column, value));
                }
            }
        }
    }

    private static double read(Page page, TableColumns columns, Column column, int row) {
        return Blending.fromBits(column, Memory.get(page.address(columns, column, row), column.size()));
    }
}
