package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Sender;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.query.AccessScope;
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
import java.util.ArrayList;
import java.util.List;

/** Calls one game method on one thread, and supplies its arguments to the generated code. */
final class Invocation implements Call {
    private record Player(int player) implements Sender {}

    private static final Sender[] SENDERS = new Sender[FrameWriter.MAX_PLAYERS + 1];

    static {
        for (int player = 0; player < SENDERS.length; player++) {
            SENDERS[player] = new Player(player);
        }
    }

    private final MethodInstance instance;
    private final Schedule schedule;
    private final AccessScope scope;
    private final Object[] arguments;
    private final List<Term> direct = new ArrayList<>();
    private final TermCells cells;
    private final boolean perEntity;
    private final boolean keepsAccessors;
    private final boolean usesDerived;
    private final RowBlock block;
    private final PayloadCells payload;

    private CommandBuffer commandBuffer;
    private int earlierCalls;
    private int firstRow;
    private int endRow;
    private int row;
    private boolean hadEffect;

    Invocation(MethodInstance instance) {
        this.instance = instance;
        schedule = instance.schedule;
        commandBuffer = schedule.world.commandBuffer();
        perEntity = instance.perEntity();
        keepsAccessors = instance.mayKeepAccessors();
        scope = AccessScope.ofMethod(schedule.store, instance.name, instance.edits());
        payload = new PayloadCells(scope);
        List<Parameter> parameters = instance.method.parameters();
        arguments = new Object[parameters.size()];
        List<Term> staged = new ArrayList<>();
        for (Term term : instance.terms) {
            (perEntity && !term.access().fromParent() ? staged : direct).add(term);
        }
        cells = TermCells.of(scope, direct);
        block = new RowBlock(schedule.store, instance.method, instance.name, staged, arguments);
        for (MethodInstance.Lookup lookup : instance.lookups) {
            arguments[lookup.position()] = lookup.plan().bind(lookup.terms(), scope);
        }
        boolean anyDerived = false;
        for (int position = 0; position < arguments.length; position++) {
            Parameter parameter = parameters.get(position);
            anyDerived |= parameter instanceof Parameter.Built
                    || (parameter instanceof Parameter.Shared shared && schedule.resources.isDerived(shared.type()));
            bind(position, parameter);
        }
        usesDerived = anyDerived;
        renewDirectAccessors();
        renewScratch();
    }

    private void bind(int position, Parameter parameter) {
        TypeRegistry types = schedule.store.typeRegistry();
        if (parameter instanceof Parameter.Shared shared) {
            arguments[position] = schedule.resources.get(shared.type());
        } else if (parameter == Parameter.Service.TICK) {
            int every = instance.method.trigger() instanceof Trigger.EachTick step ? step.every() : 1;
            arguments[position] = new StagedTick((float) every / types.game().ticksPerSecond(), this::tickNumber);
        } else if (parameter == Parameter.Service.RNG) {
            arguments[position] = new KeyedRng(this, instance, scope);
        } else if (parameter == Parameter.Service.COMMANDS) {
            arguments[position] = CommandClasses.create(instance.method, this, types);
        } else if (parameter == Parameter.Service.LIBRARY) {
            arguments[position] = new EntityWriter(schedule.world, scope);
        }
    }

    private void renewDirectAccessors() {
        for (int i = 0; i < direct.size(); i++) {
            Term term = direct.get(i);
            arguments[term.position()] = term.access().component().directAccessor(cells, term.position());
        }
        for (int position = 0; !perEntity && position < arguments.length; position++) {
            if (instance.method.parameters().get(position) instanceof Parameter.Payload record) {
                arguments[position] = record.factory().directAccessor(payload, position);
            }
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

    private void run(int from, int to) throws Throwable {
        firstRow = from;
        endRow = to;
        row = from;
        scope.open();
        if (keepsAccessors) {
            renewDirectAccessors();
        }
        if (usesDerived) {
            takeResources();
        }
        instance.method.body().run(this);
    }

    /** Calls a once-per-tick system. */
    void callOnce() {
        try {
            run(0, 1);
        } catch (Throwable e) {
            throw instance.failure(0, e);
        } finally {
            scope.close();
        }
    }

    /**
     * Makes the calls of the schedule's batch.
     *
     * @param earlier how often the method has already run in this tick
     */
    void callForBatch(Batch batch, int earlier) {
        earlierCalls = earlier;
        payload.readFrom(batch.frames);
        try {
            run(0, batch.size);
        } catch (Throwable e) {
            throw instance.failure(batch.entities[Math.min(row, batch.size - 1)], e);
        } finally {
            scope.close();
        }
    }

    /** Calls a per-entity system for the rows of {@link #block}, and stores what it wrote. */
    void callForBlock() {
        block.load();
        int rows = block.rows();
        try {
            for (int from = 0; from < rows; from = endRow) {
                if (keepsAccessors) {
                    block.renewAccessors();
                }
                run(from, keepsAccessors ? from + 1 : block.endOfLikeRows(from));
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

    /** The buffer for a command that the running call issues. */
    CommandBuffer emit() {
        scope.checkRunning();
        keepAwake();
        return commandBuffer;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it seldom changes.
    void emitTo(CommandBuffer target) {
        if (commandBuffer != target) {
            commandBuffer = target;
        }
    }

    /** The row of the running call. */
    int row() {
        return row;
    }

    long randomKey() {
        return perEntity ? block.entityAt(row) : (long) earlierCalls + row;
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

    private long tickNumber(int readingRow) {
        if (perEntity) {
            scope.checkRunning();
            row = readingRow;
        }
        keepAwake();
        return schedule.world.tick();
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
    public int firstRow() {
        return firstRow;
    }

    @Override
    public int endRow() {
        return endRow;
    }

    @Override
    public long stamp() {
        return scope.stamp();
    }

    @Override
    public long[] entities() {
        return perEntity ? block.entities(firstRow, endRow) : schedule.batch.entities;
    }

    @Override
    public int[] locations() {
        return perEntity ? block.locations(firstRow, endRow) : schedule.batch.locations;
    }

    @Override
    public int[] records() {
        return schedule.batch.records;
    }

    @Override
    public Sender sender() {
        return SENDERS[schedule.batch.player];
    }

    @Override
    public boolean has(int position) {
        return block.has(position, firstRow);
    }

    @Override
    public void begin(int nextRow) {
        row = nextRow;
    }

    @Override
    public void stoppedAt(int lastRow) {
        row = lastRow;
    }
}
