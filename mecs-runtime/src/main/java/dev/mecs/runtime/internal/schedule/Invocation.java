package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.message.Outbox;
import dev.mecs.runtime.internal.store.BoundQuery;
import dev.mecs.runtime.internal.store.Library;
import dev.mecs.runtime.internal.store.Scope;
import dev.mecs.runtime.internal.store.Subject;
import dev.mecs.runtime.internal.store.Table;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.Call;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.StagedTick;
import dev.mecs.runtime.spi.Trigger;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one game method for one thread. They are made once and reused for every call. */
final class Invocation implements Call {
    private final Routine routine;
    private final Context context;
    private final Scope scope;
    private final List<Term> inPlace = new ArrayList<>();
    private final Object[] arguments;
    private final float seconds;
    private final boolean perEntity;
    private final Block block;
    private Subject subject;
    private PayloadCells payload;
    private Outbox outbox;
    private long ordinal;
    private int row;
    private boolean impure;

    Invocation(Routine routine, Resources resources) {
        this.routine = routine;
        context = routine.context;
        outbox = context.outbox;
        perEntity = routine.perEntity();
        List<Parameter> parameters = routine.method.parameters();
        scope = Scope.ofMethod(
                context.store, routine.name, context.settings.verify(), parameters.contains(Parameter.Service.LIBRARY));
        int every = routine.method.trigger() instanceof Trigger.EachTick step ? step.every() : 1;
        seconds = (float) every / context.store.catalog().game().ticksPerSecond();
        List<Term> staged = new ArrayList<>();
        for (Term term : routine.terms) {
            (perEntity && !term.access().fromParent() ? staged : inPlace).add(term);
        }
        block = new Block(routine, staged);
        arguments = new Object[parameters.size()];
        subject = new Subject(scope, inPlace);
        payload = new PayloadCells(scope);
        bindAccessors();
        for (Routine.Lookup lookup : routine.lookups) {
            arguments[lookup.position()] = new BoundQuery<>(lookup.plan(), lookup.terms(), scope);
        }
        for (int position = 0; position < arguments.length; position++) {
            bind(position, parameters.get(position), resources);
        }
    }

    private void bind(int position, Parameter parameter, Resources resources) {
        if (parameter instanceof Parameter.Shared shared) {
            arguments[position] = resources.get(shared.type());
        } else if (parameter instanceof Parameter.Built built) {
            arguments[position] = resources.get(built.type());
        } else if (parameter instanceof Parameter.Buffer buffer) {
            try {
                arguments[position] = buffer.constructor().get();
            } catch (Throwable e) {
                throw routine.failure(0, e);
            }
        } else if (parameter == Parameter.Service.TICK) {
            arguments[position] = new StagedTick(this);
        } else if (parameter == Parameter.Service.RNG) {
            arguments[position] = new KeyedRng(this, routine, scope);
        } else if (parameter == Parameter.Service.COMMANDS) {
            arguments[position] = new QueuedCommands(this, scope);
        } else if (parameter == Parameter.Service.LIBRARY) {
            arguments[position] = new Library(context.world, scope);
        } else if (parameter == Parameter.Service.SENDER) {
            arguments[position] = (Sender) () -> payload.player();
        }
    }

    private void bindAccessors() {
        for (Term term : inPlace) {
            arguments[term.position()] = subject.get(term.position(), Object.class);
        }
        for (int position = 0; position < arguments.length; position++) {
            if (routine.method.parameters().get(position) instanceof Parameter.Payload record) {
                arguments[position] = record.factory().accessor(payload);
            }
        }
    }

    private void open(long entity) {
        scope.open();
        if (scope.strict()) {
            subject = new Subject(scope, inPlace);
            payload = new PayloadCells(scope);
            bindAccessors();
        }
        subject.moveTo(entity);
    }

    /**
     * Calls a method that is not a per-entity system.
     *
     * @param number how often the method has already run in this tick
     */
    void callOnce(long entity, @Nullable Packet frame, int number) {
        ordinal = number;
        open(entity);
        if (frame != null) {
            payload.moveTo(frame);
        }
        try {
            routine.method.body().run(this);
        } catch (Throwable e) {
            throw routine.failure(entity, e);
        } finally {
            scope.close();
        }
    }

    /** Calls a per-entity system for the rows of {@link #block}, and stores what it wrote. */
    void callForBlock() {
        block.load();
        try {
            routine.method.body().run(this);
        } catch (Throwable e) {
            throw routine.failure(block.entityAt(Math.min(row, block.rows() - 1)), e);
        } finally {
            scope.close();
        }
        block.store(context.tick);
    }

    /** Calls a per-entity system for one row, with no effect on what is pending. */
    void callForRow(Table table, int tableRow) {
        Selection selection = block.open();
        try {
            selection.tableRows[0] = tableRow;
            selection.gather(table, Selection.NO_FEED, 0, 1);
            callForBlock();
        } finally {
            block.close();
        }
    }

    Block block() {
        return block;
    }

    Outbox outbox() {
        return outbox;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, and it seldom changes.
    void emitTo(Outbox target) {
        if (outbox != target) {
            outbox = target;
        }
    }

    long randomKey() {
        return perEntity ? block.entityAt(row) : ordinal;
    }

    /** Notes that this call emitted, drew or read the tick's number, so that the next would not repeat it. */
    void keepAwake() {
        impure = true;
        if (perEntity) {
            block.keepPending(row);
        }
    }

    /** Whether any call has been kept awake since this was last asked. */
    boolean takeImpure() {
        boolean was = impure;
        impure = false;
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
    public <T> @Nullable T find(int position, Class<T> type) {
        return subject.find(position, type);
    }

    @Override
    public Entity entity() {
        return subject.entity();
    }

    @Override
    public String method() {
        return routine.name;
    }

    @Override
    public int rows() {
        return block.rows();
    }

    @Override
    public Object[] arrays() {
        return block.arrays();
    }

    @Override
    public int readable(int position) {
        return block.use(position).readable();
    }

    @Override
    public int writable(int position) {
        return block.use(position).writable();
    }

    @Override
    public void stageAll(int accessorRow) {
        Values.row(accessorRow, routine.name);
        block.widen();
    }

    @Override
    public boolean has(int position) {
        return block.has(position);
    }

    @Override
    public long[] entities() {
        return block.entities();
    }

    @Override
    public void begin(int nextRow) {
        row = nextRow;
        if (inPlace.isEmpty()) {
            scope.open();
        } else {
            open(block.entityAt(nextRow));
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
        return context.tick;
    }

    @Override
    public float tickSeconds() {
        return seconds;
    }
}
