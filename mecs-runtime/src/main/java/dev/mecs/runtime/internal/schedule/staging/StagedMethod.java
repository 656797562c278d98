package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedAccessor;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The staged parameters of one per-entity system, on one thread. It belongs to no simulation, so each call is given the
 * column sets to use, by the parameters' positions.
 */
final class StagedMethod {
    /** Only a block this large is worth reading the method's class file for, so a small game starts without. */
    private static final int WORTH_NARROWING = Page.ROWS / 2;

    final StagingBuffers buffers;

    private final MethodDescriptor method;
    private final String name;
    private final StagedTerm[] byPosition;
    private final StagedTerm[] all;
    private final StagedTerm[] own;
    private final StagedTerm[] written;
    private final StagedTerm[] singletons;
    // For each scalar, an array in which to compare one column with its old values.
    private final Object[] spares;
    private boolean narrowed;
    // While a method that has been narrowed runs: where its missing columns are.
    private ColumnSet @Nullable [] running;

    @SuppressWarnings("EnumOrdinal")
    StagedMethod(MethodDescriptor method, String name, StagingBuffers buffers) {
        this.method = method;
        this.name = name;
        this.buffers = buffers;
        byPosition = new StagedTerm[method.parameters().size()];
        List<StagedTerm> terms = new ArrayList<>();
        List<StagedTerm> ofEntity = new ArrayList<>();
        List<StagedTerm> writers = new ArrayList<>();
        List<StagedTerm> shared = new ArrayList<>();
        int[] spareLengths = new int[Scalar.values().length];
        for (int position = 0; position < byPosition.length; position++) {
            if (!(method.parameters().get(position) instanceof Parameter.Access access) || access.fromParent()) {
                continue;
            }
            StagedTerm term = new StagedTerm(position, access.component(), this, terms.size() + 1);
            byPosition[position] = term;
            terms.add(term);
            (access.own() ? ofEntity : shared).add(term);
            if (access.writes()) {
                writers.add(term);
                for (Column column : access.component().columns()) {
                    int kind = column.scalar().ordinal();
                    spareLengths[kind] = Math.max(spareLengths[kind], Page.ROWS * column.count());
                }
            }
        }
        all = terms.toArray(new StagedTerm[0]);
        own = ofEntity.toArray(new StagedTerm[0]);
        written = writers.toArray(new StagedTerm[0]);
        singletons = shared.toArray(new StagedTerm[0]);
        spares = buffers.arrays(0, spareLengths);
    }

    StagedAccessor accessor(int position) {
        return byPosition[position].accessor();
    }

    void open(ColumnSet[] columnSets) {
        for (StagedTerm staged : all) {
            staged.arm();
        }
        for (StagedTerm singleton : singletons) {
            singleton.loadSingleton(columnSets[singleton.position]);
        }
    }

    void close() {
        running = null;
        for (StagedTerm staged : all) {
            staged.expire();
        }
        buffers.release();
    }

    /** Gives the method new accessors, and lets those that it may have kept expire. */
    void renewAccessors() {
        for (StagedTerm staged : all) {
            staged.renewAccessor();
        }
    }

    void load(ColumnSet[] columnSets) {
        if (!narrowed && buffers.selection.rows() >= WORTH_NARROWING) {
            narrowed = true;
            for (StagedTerm staged : own) staged.narrow(method);
        }
        if (narrowed && running == null) running = columnSets;
        for (StagedTerm staged : own) {
            staged.load(columnSets[staged.position], buffers.selection);
        }
    }

    /** A parameter's columns, for an accessor that needs more of them. It throws if that is not the present one. */
    ColumnSet columnSetFor(int position, boolean present) {
        if (!present || !buffers.isHeldByThisThread()) {
            throw Values.kept(name);
        }
        return Objects.requireNonNull(running)[position];
    }

    void store(Store store, ColumnSet[] columnSets, AwakeRows awake, int tickNumber) {
        for (StagedTerm staged : written) {
            staged.store(store, columnSets[staged.position], awake, spares, tickNumber);
        }
    }
}
