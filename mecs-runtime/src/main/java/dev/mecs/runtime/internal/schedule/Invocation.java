package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Sender;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.BoundQuery;
import dev.mecs.runtime.internal.query.PayloadCells;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.query.TermCells;
import dev.mecs.runtime.internal.schedule.staging.RowBlock;
import dev.mecs.runtime.internal.schedule.staging.RowSelection;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Call;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.StagedTick;
import dev.mecs.runtime.spi.Trigger;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls one game method on one thread, and supplies its arguments to the generated code. That code makes new accessors
 * for each run.
 */
final class Invocation implements Call {
    private final MethodInstance instance;
    private final Schedule schedule;
    private final AccessScope scope;
    private final Object[] arguments;
    private final float seconds;
    private final boolean perEntity;
    private final boolean readsParents;
    private final boolean rowByRow;
    private final boolean usesDerived;
    private final RowBlock block;
    private final PayloadCells payload;
    private CommandBuffer commandBuffer;
    private long entity;
    private long ordinal;
    private int firstRow;
    private int endRow;
    private int row;
    private boolean hadEffect;

    private record Player(int player) implements Sender {}

    Invocation(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        commandBuffer = schedule.world.commandBuffer();
        perEntity = instance.perEntity();
        List<Parameter> parameters = instance.method.parameters();
        scope = AccessScope.ofMethod(schedule.store, instance.name, parameters.contains(Parameter.Service.LIBRARY));
        int every = instance.method.trigger() instanceof Trigger.EachTick step ? step.every() : 1;
        seconds = (float) every / schedule.store.typeRegistry().game().ticksPerSecond();
        arguments = new Object[parameters.size()];
        List<Term> staged = new ArrayList<>();
        for (Term term : instance.terms) {
            if (perEntity && !term.access().fromParent()) {
                staged.add(term);
            } else {
                arguments[term.position()] = TermCells.of(scope, term);
            }
        }
        readsParents = staged.size() < instance.terms.size();
        rowByRow = mayKeepAccessors(instance);
        block = new RowBlock(schedule.store, instance.method, instance.name, staged);
        payload = new PayloadCells(scope);
        for (MethodInstance.Lookup lookup : instance.lookups) {
            arguments[lookup.position()] = BoundQuery.of(lookup.plan(), lookup.terms(), scope);
        }
        boolean anyDerived = false;
        for (int position = 0; position < arguments.length; position++) {
            Parameter parameter = parameters.get(position);
            anyDerived |= parameter instanceof Parameter.Built
                    || (parameter instanceof Parameter.Shared shared && schedule.resources.isDerived(shared.type()));
            bind(position, parameter);
        }
        usesDerived = anyDerived;
        renewScratch();
    }

    /**
     * Whether the method could keep an accessor from one entity to the next, as in a scratch object. A staged accessor
     * moves along the rows, so such a method gets new ones for each row. Any other cannot tell that they move.
     */
    private static boolean mayKeepAccessors(MethodInstance instance) {
        return instance.schedule.store.typeRegistry().isView() || instance.unchecked || takesScratch(instance);
    }

    static boolean takesScratch(MethodInstance instance) {
        for (Parameter parameter : instance.method.parameters()) {
            if (parameter instanceof Parameter.Buffer) return true;
        }
        return false;
    }

    private void bind(int position, Parameter parameter) {
        if (parameter instanceof Parameter.Shared shared) {
            arguments[position] = schedule.resources.get(shared.type());
        } else if (parameter instanceof Parameter.Payload) {
            arguments[position] = payload;
        } else if (parameter == Parameter.Service.TICK) {
            arguments[position] = new StagedTick(this);
        } else if (parameter == Parameter.Service.RNG) {
            arguments[position] = new KeyedRng(this, instance, scope);
        } else if (parameter == Parameter.Service.COMMANDS) {
            arguments[position] = new QueuedCommands(this, scope);
        } else if (parameter == Parameter.Service.LIBRARY) {
            arguments[position] = new EntityWriter(schedule.world, scope);
        }
    }

    /** Replaces the {@code @Scratch} objects with new ones. */
    void renewScratch() {
        for (int position = 0; position < arguments.length; position++) {
            if (instance.method.parameters().get(position) instanceof Parameter.Buffer buffer) {
                try {
                    arguments[position] = buffer.constructor().get();
                } catch (Throwable e) {
                    throw instance.failure(0, e);
                }
            }
        }
    }

    /**
     * A builder gets new objects for each run. Reused ones would hold what earlier runs left in them, which differs
     * with skipping and after a restore.
     */
    private void takeResources() {
        for (int position = 0; position < arguments.length; position++) {
            Parameter parameter = instance.method.parameters().get(position);
            if (parameter instanceof Parameter.Built built) {
                arguments[position] = schedule.resources.renew(built);
                renewScratch();
            } else if (parameter instanceof Parameter.Shared shared) {
                arguments[position] = schedule.resources.get(shared.type());
            }
        }
    }

    /**
     * Calls a method that is not a per-entity system.
     *
     * @param number how often the method has already run in this tick
     */
    void callOnce(long subject, @Nullable FrameRef frame, int number) {
        ordinal = number;
        entity = subject;
        scope.open();
        if (frame != null) {
            payload.moveTo(frame);
        }
        try {
            if (usesDerived) {
                takeResources();
            }
            instance.method.body().run(this);
        } catch (Throwable e) {
            throw instance.failure(subject, e);
        } finally {
            scope.close();
        }
    }

    /** Calls a per-entity system for the rows of {@link #block}, and stores what it wrote. */
    void callForBlock() {
        block.load();
        if (usesDerived) {
            takeResources();
        }
        int rows = block.rows();
        try {
            for (firstRow = 0; firstRow < rows; firstRow = endRow) {
                endRow = rowByRow ? firstRow + 1 : rows;
                instance.method.body().run(this);
            }
        } catch (Throwable e) {
            throw instance.failure(block.entityAt(Math.min(row, rows - 1)), e);
        } finally {
            scope.close();
        }
        block.store(schedule.world.tick());
    }

    /** Calls a per-entity system for one row, with no effect on what is pending. */
    void callForRow(Table table, int tableRow) {
        RowSelection selection = block.open();
        try {
            selection.tableRows[0] = tableRow;
            selection.gather(table, RowSelection.NOT_PENDING, 0, 1);
            callForBlock();
        } finally {
            block.close();
        }
    }

    RowBlock block() {
        return block;
    }

    CommandBuffer commandBuffer() {
        return commandBuffer;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it seldom changes.
    void emitTo(CommandBuffer target) {
        if (commandBuffer != target) {
            commandBuffer = target;
        }
    }

    long randomKey() {
        return perEntity ? block.entityAt(row) : ordinal;
    }

    /**
     * Notes that this call issued a command, drew a number or read the tick's number. It must then run in the next tick
     * too.
     */
    void keepAwake() {
        hadEffect = true;
        if (perEntity) {
            block.keepPending(row);
        }
    }

    /** Whether any call has been kept awake since this was last asked. */
    boolean takeHadEffect() {
        boolean was = hadEffect;
        hadEffect = false;
        return was;
    }

    @Override
    public <T> T get(int position, Class<T> type) {
        return type.cast(arguments[position]);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The generated caller knows the type.
    public <T> T generic(int position) {
        return (T) arguments[position];
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public long entity() {
        return entity;
    }

    @Override
    public int location() {
        return schedule.store.entities().locate(entity);
    }

    @Override
    public Sender sender() {
        return new Player(payload.player());
    }

    @Override
    public String method() {
        return instance.name;
    }

    @Override
    public int firstRow() {
        return firstRow;
    }

    @Override
    public int endRow() {
        return endRow;
    }

    @Override
    public Object[] arrays() {
        return block.arrays();
    }

    @Override
    public int readable(int position) {
        return block.readable(position);
    }

    @Override
    public int writable(int position) {
        return block.writable(position);
    }

    @Override
    public void stageAll(int accessorRow) {
        Values.row(accessorRow, instance.name);
        block.widen();
    }

    @Override
    public boolean has(int position) {
        return block.has(position);
    }

    @Override
    public long[] entities() {
        return block.entities(firstRow, endRow);
    }

    @Override
    public void begin(int nextRow) {
        row = nextRow;
        scope.open();
        if (readsParents) {
            entity = block.entityAt(nextRow);
        }
    }

    @Override
    public void stoppedAt(int lastRow) {
        row = lastRow;
    }

    @Override
    public long tickNumber(int readingRow) {
        row = readingRow;
        keepAwake();
        return schedule.world.tick();
    }

    @Override
    public float tickSeconds() {
        return seconds;
    }
}
