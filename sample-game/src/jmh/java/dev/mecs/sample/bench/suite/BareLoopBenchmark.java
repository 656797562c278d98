package dev.mecs.sample.bench.suite;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.Call;
import dev.mecs.runtime.spi.Events;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Scalar;
import dev.mecs.runtime.spi.StagedAccessor;
import dev.mecs.runtime.spi.StagedTick;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What staging costs with no engine around it: a list of copies made beforehand, and the game's generated loop. Nothing
 * is planned, compared or marked. It shows how fast a row could get without another design.
 */
@State(Scope.Thread)
@Warmup(iterations = 20, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class BareLoopBenchmark extends Brief {
    /** These games have one system, and only floats. */
    @Param({"DENSE_100K", "TABLES", "MATRIX", "LARGE"})
    public Row row;

    @SuppressWarnings("ArrayRecordComponent")
    private record Copy(long address, float[] array, int index, int count) {}

    private final List<Block> blocks = new ArrayList<>();
    private Workload workload;
    private MecsRunning running;
    private MethodDescriptor system;
    private Object[] arguments;
    private long ticks;

    @Setup
    public void plan() {
        workload = row.workload(row.entities());
        running = (MecsRunning) workload.start(Engine.MECS);
        Store store = ((HostedSimulation) running.simulation()).store();
        system = store.typeRegistry().game().methods().get(0);
        arguments = new Object[system.parameters().size()];
        Arrays.fill(arguments, new StagedTick(Workload.SECONDS, new AwakeRows()));
        for (Table table : store.tables().subList(1, store.tables().size())) {
            for (int index = 0; index < table.pageCount(); index++) {
                if (blocks.isEmpty() || blocks.get(blocks.size() - 1).rows + table.rowsIn(index) > Page.ROWS) {
                    blocks.add(new Block());
                }
                blocks.get(blocks.size() - 1).add(table.page(index));
            }
        }
        for (int position = 0; position < arguments.length; position++) {
            if (system.parameters().get(position) instanceof Parameter.Access access) {
                arguments[position] = stage(access, store.columnSets().values(access.component()));
            }
        }
    }

    private StagedAccessor stage(Parameter.Access access, ColumnSet values) {
        float[] array = new float[values.columns().length * StagedAccessor.STRIDE];
        StagedAccessor accessor = (StagedAccessor) access.component().stagedAccessor(missing -> {
            throw new IllegalStateException("Every column is staged.");
        });
        blocks.forEach(block -> block.planCopies(values, array, accessor.stride, access.writes()));
        Object[] arrays = new Object[Scalar.values().length];
        Arrays.fill(arrays, array);
        accessor.bind(arrays);
        accessor.readable = -1;
        accessor.writable = -1;
        return accessor;
    }

    @Benchmark
    public void tick() throws Throwable {
        run(false);
    }

    /**
     * The same, with the least that skipping needs: one value of each page is compared. It counts those that differ.
     */
    @Benchmark
    public int comparedTick() throws Throwable {
        return run(true);
    }

    private int run(boolean compares) throws Throwable {
        int changed = 0;
        for (Block block : blocks) {
            for (Copy copy : block.loads) Memory.toArray(copy.address, copy.array, copy.index, copy.count);
            system.body().run(block);
            for (int page = 0; compares && page < block.samples.size(); page++) {
                Copy copy = block.samples.get(page);
                if (Float.floatToRawIntBits(copy.array[copy.index]) != Memory.getInt(copy.address, 0)) changed++;
            }
            for (Copy copy : block.stores) Memory.fromArray(copy.array, copy.index, copy.count, copy.address);
        }
        ticks++;
        return changed;
    }

    @TearDown
    public void check() {
        workload.check(running, ticks);
        running.close();
    }

    private final class Block implements Call {
        final List<Page> pages = new ArrayList<>();
        final List<Copy> loads = new ArrayList<>();
        final List<Copy> stores = new ArrayList<>();
        final List<Copy> samples = new ArrayList<>();
        int rows;

        void add(Page page) {
            pages.add(page);
            rows += page.size();
        }

        /** A full page of two columns with no gap is one copy. */
        void planCopies(ColumnSet values, float[] array, int stride, boolean writes) {
            int first = 0;
            for (Page page : pages) {
                int columns = stride == Page.ROWS && page.size() == Page.ROWS ? 2 : 1;
                for (int column = 0; column < values.columns().length; column += columns) {
                    long address = values.address(page.location(0), values.columns()[column]);
                    Copy copy = new Copy(address, array, column * stride + first, page.size() * columns);
                    loads.add(copy);
                    if (writes) stores.add(copy);
                    if (writes && column == 0) samples.add(copy);
                }
                first += page.size();
            }
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T> T argument(int position) {
            return (T) arguments[position];
        }

        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals")
        public <T> T staged(int position) {
            return argument(position);
        }

        @Override
        public int firstRow() {
            return 0;
        }

        @Override
        public int endRow() {
            return rows;
        }

        @Override
        public void stoppedAt(int row) {}

        // These games' loops call none of the rest.

        @Override
        public int[] listed() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long[] entities() {
            throw new UnsupportedOperationException();
        }

        @Override
        public int[] locations() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Events events() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean has(int position) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void begin(int row) {
            throw new UnsupportedOperationException();
        }
    }
}
