package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.CommandProfile;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.staging.RowBlock;
import dev.mecs.runtime.internal.schedule.staging.RowSelection;
import dev.mecs.runtime.internal.schedule.staging.StagingArea;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.Call;
import dev.mecs.runtime.spi.Events;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.StagedTick;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls one game method on one thread, and supplies its arguments to the generated code. */
final class Invocation implements Call {
    private static final int[] EVERY_ROW = new int[Page.ROWS];

    static {
        for (int row = 0; row < EVERY_ROW.length; row++) {
            EVERY_ROW[row] = row;
        }
    }

    private final MethodInstance instance;
    private final Schedule schedule;
    private final MethodDescriptor.Body body;
    private final World world;
    private final AccessScope scope;
    private final Object[] arguments;
    // Null for a system that reads nothing in place, as most do not.
    private final @Nullable DirectArguments direct;
    private final boolean perEntity;
    private final boolean keepsAccessors;
    private final boolean usesDerived;
    private final AwakeRows awake;
    private final RowBlock block;
    // Null for a system.
    private final @Nullable Batch batch;

    // Null unless clients run the method ahead.
    private final @Nullable FrameRef origin;
    // Counts the ticks, and their repeats, in which a method that is no system has been called.
    private long rounds;
    private FrameBuffer queued;
    private FrameBuffer sent;
    // Null unless the method takes a Tick.
    private @Nullable StagedTick tick;
    // Null unless it takes Commands.
    private @Nullable FrameWriter writer;
    private @Nullable CommandProfile profile;
    private int earlierCalls;
    private int firstRow;
    private int endRow;
    private int row;
    private int @Nullable [] listed;

    Invocation(MethodInstance instance, int worker) {
        this.instance = instance;
        schedule = instance.schedule;
        batch = instance.method.trigger() instanceof Trigger.EachTick ? null : schedule.batch;
        body = instance.method.body();
        world = schedule.world;
        queued = world.commandBuffer().queued();
        sent = world.commandBuffer().sent();
        perEntity = instance.perEntity();
        origin = instance.predicted < 0 ? null : new FrameRef();
        keepsAccessors = instance.mayKeepAccessors();
        scope = AccessScope.ofMethod(schedule.store, instance.name, instance.edits());
        List<Parameter> parameters = instance.method.parameters();
        arguments = new Object[parameters.size()];
        List<Term> staged = new ArrayList<>();
        List<Term> inPlace = new ArrayList<>();
        for (Term term : instance.terms) {
            (perEntity && !term.access().fromParent() ? staged : inPlace).add(term);
        }
        direct = isSystem() && inPlace.isEmpty() ? null : new DirectArguments(parameters, inPlace, scope, arguments);
        StagingArea area = schedule.stagingArea(worker);
        block = new RowBlock(schedule.store, area, instance.position, staged);
        awake = perEntity ? area.awake() : new AwakeRows();
        for (MethodInstance.Lookup lookup : instance.lookups) {
            arguments[lookup.position()] = lookup.plan().bind(lookup.terms(), scope);
        }
        boolean anyDerived = false;
        for (int position = 0; position < arguments.length; position++) {
            Parameter parameter = parameters.get(position);
            anyDerived |= parameter instanceof Parameter.Built
                    || (parameter instanceof Parameter.Shared shared && instance.resources.isDerived(shared.type()));
            bind(position, parameter);
        }
        usesDerived = anyDerived;
        renewScratch();
    }

    private void bind(int position, Parameter parameter) {
        if (parameter instanceof Parameter.Shared shared) {
            arguments[position] = instance.resources.get(shared.type());
        } else if (parameter == Parameter.Service.TICK) {
            int every = instance.method.trigger() instanceof Trigger.EachTick step ? step.every() : 1;
            if (tick == null) {
                tick = new StagedTick(
                        (float) every / schedule.store.typeRegistry().game().ticksPerSecond(), awake);
            }
            arguments[position] = tick;
        } else if (parameter == Parameter.Service.RNG || parameter == Parameter.Service.PREDICTABLE_RNG) {
            arguments[position] = new KeyedRng(this, instance, scope, parameter != Parameter.Service.RNG);
        } else if (parameter == Parameter.Service.COMMANDS) {
            CommandClass copy = CommandClass.of(instance.method);
            profile = copy.profile();
            if (writer == null) writer = new FrameWriter(schedule.store.typeRegistry());
            arguments[position] = copy.create(this);
        } else if (parameter == Parameter.Service.LIBRARY) {
            arguments[position] = new EntityWriter(world, scope);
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
                arguments[position] = instance.resources.renew(built);
                renewScratch();
            } else if (parameter instanceof Parameter.Shared shared) {
                arguments[position] = instance.resources.get(shared.type());
            }
        }
    }

    private void run(int from, int to) throws Throwable {
        firstRow = from;
        endRow = to;
        row = from;
        if (tick != null) tick.current = world.tick();
        scope.open();
        if (direct != null) {
            if (keepsAccessors) direct.renew();
            direct.begin(scope.stamp(), scope.entitiesMove() ? entity() : 0);
        }
        if (usesDerived) {
            takeResources();
        }
        int before = queued.size();
        if (writer != null && profile != null) {
            int calls = profile.callsToPrepare(to - from);
            if (calls > 0) writer.prepare(queued, calls, profile);
        }
        body.run(this);
        if (profile != null) profile.noteRun(to - from, queued.size() - before);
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
     * Makes the calls of its batch.
     *
     * @param earlier how often the method has already run in this tick
     */
    void callForBatch(int earlier) {
        Batch calls = Objects.requireNonNull(batch);
        earlierCalls = earlier;
        if (earlier == 0) rounds++;
        if (direct != null) direct.readFrom(calls.frames);
        try {
            run(0, calls.size);
        } catch (Throwable e) {
            throw instance.failure(calls.entity(Math.min(row, calls.size - 1)), e);
        } finally {
            scope.close();
        }
    }

    /** Calls a per-entity system for the rows of {@link #block}, and stores what it wrote. */
    void callForBlock() {
        callForRows(block.rows());
    }

    private void callForRows(int calls) {
        block.load();
        try {
            for (int from = 0; from < calls; from = endRow) {
                if (keepsAccessors) {
                    block.renewAccessors();
                }
                run(from, keepsAccessors ? from + 1 : block.endOfLikeRows(from, calls));
            }
        } catch (Throwable e) {
            throw instance.failure(block.entityAt(Math.min(row, block.rows() - 1)), e);
        } finally {
            scope.close();
        }
        block.store(world.tick());
    }

    /** Whether {@link #callForListed} works for this method. */
    boolean takesLists() {
        return !keepsAccessors && !block.hasToggledMaybe();
    }

    /** Like {@link #callForBlock}, for the first {@code count} of these rows of the block. */
    void callForListed(int[] rows, int count) {
        listed = rows;
        try {
            callForRows(count);
        } finally {
            listed = null;
        }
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

    /** What encodes the commands of a method that takes {@code Commands}. */
    FrameWriter writer() {
        return Objects.requireNonNull(writer);
    }

    /** What such a method has issued so far. */
    CommandProfile profile() {
        return Objects.requireNonNull(profile);
    }

    /** The buffer for a command or a loopback that the running call issues. */
    FrameBuffer queue() {
        noteIssued();
        return queued;
    }

    /** The same for a spawn. */
    FrameBuffer queueSpawn() {
        noteIssued();
        if (origin != null) writeOrigin(origin, queued);
        return queued;
    }

    /** The same for a message that it sends out, or for the copy that one player gets. */
    FrameBuffer send() {
        noteIssued();
        if (origin != null) writeOrigin(origin, sent);
        return sent;
    }

    private void writeOrigin(FrameRef frame, FrameBuffer out) {
        if (world.origins().isFollowed()) {
            frame.append(out, FrameKind.ORIGIN, player(), instance.predicted, entity(), 0);
        }
    }

    /** The entity of the running call, or 0. */
    long entity() {
        if (perEntity) return block.entityAt(row);
        return batch == null ? 0 : batch.entity(row);
    }

    /** The player whose input the running call interprets, or 0. */
    int player() {
        return batch == null ? 0 : batch.player;
    }

    boolean isSystem() {
        return batch == null;
    }

    private void noteIssued() {
        scope.checkRunning();
        keepAwake();
    }

    void emitTo(CommandBuffer target) {
        // Storing a reference costs a GC barrier, and it seldom changes.
        if (queued != target.queued()) {
            queued = target.queued();
            sent = target.sent();
        }
    }

    /** The row of the running call. */
    int row() {
        return row;
    }

    long rounds() {
        return rounds;
    }

    long randomKey() {
        return perEntity ? block.entityAt(row) : (long) earlierCalls + row;
    }

    /**
     * Notes that this call issued a command, drew a number or read the tick's number. It must then run in the next tick
     * too.
     */
    void keepAwake() {
        awake.add(row);
    }

    /** Whether any call may have been kept awake since this was last asked. */
    boolean takeHadEffect() {
        boolean was = perEntity ? block.takeKeptAny() : awake.any;
        awake.any = false;
        return was;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The generated caller knows the type.
    public <T> T argument(int position) {
        return (T) arguments[position];
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The generated caller knows the type.
    public <T> T staged(int position) {
        return (T) block.accessor(position);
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
    public int[] listed() {
        return listed == null ? EVERY_ROW : listed;
    }

    /** The block's row after the last that this run visits. */
    private int rowLimit() {
        return listed == null ? endRow : listed[endRow - 1] + 1;
    }

    @Override
    public long[] entities() {
        return block.entities(listed, firstRow, endRow);
    }

    @Override
    public int[] locations() {
        return batch == null ? block.locations(firstRow, rowLimit()) : batch.locations;
    }

    @Override
    public Events events() {
        return Objects.requireNonNull(batch);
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
