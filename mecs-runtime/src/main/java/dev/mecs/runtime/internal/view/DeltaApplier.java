package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.CommandApplier;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a delta straight into a view's store. It changes only replicated entities and components.
 *
 * <p>A delta's structure is always checked. One from another process has its values and indices checked too, so that it
 * holds nothing that a simulation could not have written.
 */
final class DeltaApplier {
    static final IntPredicate ALL = index -> true;

    /** A view keeps arrays by entity index, so this bounds what an untrusted delta can make it allocate. */
    private static final int MAX_INDICES = 1 << 22;

    private static final String TOO_MANY = "A room may have at most " + MAX_INDICES + " entities.";

    private final Store store;
    private final CommandApplier commands;
    private final List<Interpolator> interpolators;
    // By interpolator: whether the entity that is being changed had its component.
    private final boolean[] covered;
    private final boolean trusted;
    // These go by the game's type numbers. A message has no entry in the first.
    private final @Nullable ComponentFactory<?>[] replicated;
    private final RelationIndex[][] relations;
    private final FrameBuffer components = new FrameBuffer();
    private final FrameBuffer spawn = new FrameBuffer();
    private final BitSet skipped = new BitSet();
    private final FrameRef frame = new FrameRef();

    DeltaApplier(World world, List<Interpolator> interpolators, int gameRecords, boolean trusted) {
        store = world.store();
        commands = world.applier();
        this.interpolators = interpolators;
        covered = new boolean[interpolators.size()];
        this.trusted = trusted;
        replicated = new ComponentFactory<?>[gameRecords];
        relations = new RelationIndex[gameRecords][];
        TypeRegistry registry = store.typeRegistry();
        for (int type = 0; type < gameRecords; type++) {
            if (registry.factory(type) instanceof ComponentFactory<?> component && registry.isReplicated(type)) {
                replicated[type] = component;
            }
            relations[type] = store.relations().of(type);
        }
    }

    /** Applies all the values, and the whole entities that have the chosen indices. */
    void applyBody(ByteReader in, DeltaKind kind, IntPredicate chosen) {
        applyEntities(in, kind, chosen);
        for (int type = nextType(in); type >= 0; type = nextType(in)) {
            if (type < replicated.length) applyValues(in, type);
            else applyDeadlines(in, type);
        }
        in.requireEnd();
    }

    void applyEntities(ByteReader in, DeltaKind kind, IntPredicate chosen) {
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            if (kind != DeltaKind.CHANGES) {
                destroyBetween(index + 1, index + step, chosen);
            }
            index += step;
            if (chosen.test(index)) applyEntity(in, index);
            else skimEntity(in, skipped);
        }
        if (kind != DeltaKind.CHANGES) {
            destroyBetween(index + 1, Integer.MAX_VALUE, chosen);
        }
    }

    /** Skips a whole entity. It returns the generation, and leaves the types of its components in the set. */
    int skimEntity(ByteReader in, BitSet types) {
        types.clear();
        int generation = in.upTo(Integer.MAX_VALUE);
        for (int type = generation == 0 ? -1 : nextType(in); type >= 0; type = nextType(in)) {
            if (type < replicated.length) types.set(type);
            in.take(type < replicated.length ? component(type).size() : Long.BYTES);
        }
        return generation;
    }

    /** Reads the index with which a message's recipient starts. */
    int readIndex(ByteReader in) {
        int index = in.upTo(EntityIndex.MAX_ENTITIES - 1);
        checkIndex(index);
        return index;
    }

    void applyEntity(ByteReader in, int index) {
        int generation = in.upTo(Integer.MAX_VALUE);
        if (generation == 0) {
            destroy(index);
            return;
        }
        checkIndex(index);
        components.clear();
        int count = 0;
        int last = -1;
        int type = nextType(in);
        for (; type >= 0 && type < replicated.length; type = nextType(in), count++) {
            ComponentFactory<?> component = component(type);
            ByteReader.require(type > last && !component.singleton(), "An entity's components are out of order.");
            last = type;
            frame.append(components, FrameKind.COMPONENT, 0, type, 0, component.size());
            in.copyTo(components.array(), frame.end() - component.size(), component.size());
            checkValues(type, components.array(), frame.end() - component.size(), 1);
        }
        spawn.clear();
        frame.append(spawn, FrameKind.SPAWN, 0, 0, count, 0);
        spawn.append(components);
        put((long) generation << 32 | index, frame.at(spawn, 0));
        for (; type >= 0; type = nextType(in)) {
            ByteReader.require(type > last && type >= replicated.length, "An entity's timers are out of order.");
            last = type;
            applyDeadline(index, type, in.fixed(Long.BYTES));
        }
    }

    private void applyDeadlines(ByteReader in, int number) {
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            index += step;
            applyDeadline(index, number, in.fixed(Long.BYTES));
        }
    }

    /** A component's deadlines have its number plus the count of types. An entity that lacks it is skipped. */
    private void applyDeadline(int index, int number, long deadline) {
        int type = number - replicated.length;
        ByteReader.require(!component(type).singleton(), "A singleton has a timer.");
        int location = store.entities().locateIndex(index);
        if (location >= 0 && store.columnSets().values(type).isAt(location)) {
            commands.setDeadline(store.entities().aliveAt(index), type, deadline);
        }
    }

    /** Creates or changes an entity, so that its replicated components are exactly those of a spawn command. */
    private void put(long entity, FrameRef frames) {
        int location = store.entities().locate(entity);
        for (int i = 0; i < covered.length; i++) {
            covered[i] = location >= 0 && interpolators.get(i).covers(location);
        }
        if (location < 0) {
            destroy((int) entity);
        }
        location = commands.mirror(entity, frames);
        for (int i = 0; i < covered.length; i++) {
            if (!covered[i]) {
                interpolators.get(i).start(store.pageOf(location), Page.rowOf(location));
            }
        }
    }

    /** Destroys the chosen replicated entities whose indices are at least {@code from} and below {@code to}. */
    void destroyBetween(int from, int to, IntPredicate chosen) {
        // Only the even slots of a view's entity index hold replicated entities.
        int end = Math.min(to, (store.entities().slotLimit() + 1) / 2);
        for (int index = from; index < end; index++) {
            if (chosen.test(index)) destroy(index);
        }
    }

    private void destroy(int index) {
        long entity = store.entities().aliveAt(index);
        if (entity != 0) commands.destroy(entity);
    }

    private void applyValues(ByteReader in, int type) {
        ComponentFactory<?> component = component(type);
        int size = component.size();
        if (component.singleton()) {
            int at = in.take(size);
            checkValues(type, in.array(), at, 1);
            setRows(Store.SINGLETONS, 1, type, in.array(), at, 0);
            return;
        }
        int index = -1;
        for (int step = nextStep(in, index); step > 0; step = nextStep(in, index)) {
            index += step;
            int at = in.take(size);
            // Entities usually have adjacent indices, and such a run is applied column by column.
            int count = 1;
            int most = Math.min(Math.min(Page.ROWS, in.remaining() / (size + 1) + 1), EntityIndex.MAX_ENTITIES - index);
            byte[] bytes = in.array();
            for (int next = at + size; count < most && bytes[next] == 1; next += size + 1) {
                count++;
            }
            in.take((count - 1) * (size + 1));
            checkValues(type, bytes, at, count);
            setRun(index, count, type, bytes, at, size + 1);
            index += count - 1;
        }
    }

    /**
     * Sets one component for a run of adjacent entity indices, from evenly spaced records. Entities that lack the
     * component are skipped.
     */
    private void setRun(int firstIndex, int count, int type, byte[] bytes, int at, int stride) {
        EntityIndex entities = store.entities();
        ColumnSet values = store.columnSets().values(type);
        int done = 0;
        while (done < count) {
            int location = entities.locateIndex(firstIndex + done);
            int rows = 1;
            if (location >= 0 && values.isAt(location)) {
                int most = Math.min(count - done, Page.ROWS - Page.rowOf(location));
                if (values.isToggled()) {
                    most = Math.min(most, Long.numberOfTrailingZeros(~(values.rowsAround(location) >>> location)));
                }
                while (rows < most && entities.locateIndex(firstIndex + done + rows) == location + rows) {
                    rows++;
                }
                setRows(location, rows, type, bytes, at + done * stride, stride);
            }
            done += rows;
        }
    }

    private void setRows(int location, int rows, int type, byte[] bytes, int at, int stride) {
        Page page = store.pageOf(location);
        TableColumns columns = Objects.requireNonNull(page.tableColumns(type));
        int first = Page.rowOf(location);
        updateRelations(type, page, first, rows, false);
        columns.columnSet().initialise(page.location(first), rows, bytes, at, stride);
        updateRelations(type, page, first, rows, true);
        columns.markChanged(page.tableRow(first), rows);
        store.noteEdit();
    }

    private void updateRelations(int type, Page page, int first, int rows, boolean present) {
        for (int row = first; relations[type].length > 0 && row < first + rows; row++) {
            store.relations().update(type, page, row, present);
        }
    }

    private void checkValues(int type, byte[] bytes, int start, int count) {
        if (trusted) return;
        ComponentFactory<?> component = component(type);
        for (int i = 0, at = start; i < count; i++, at += component.size() + 1) {
            store.typeRegistry().schemaCodec().layout(type).check(bytes, at, 1);
            for (int field = 0; field < component.links().size(); field++) {
                checkIndex(LittleEndian.getInt(
                        bytes, at + component.links().get(field).column().offset()));
            }
        }
    }

    private void checkIndex(int index) {
        ByteReader.require(trusted || (index >= 0 && index < MAX_INDICES), TOO_MANY);
    }

    static int nextStep(ByteReader in, int index) {
        return in.upTo(EntityIndex.MAX_ENTITIES - 1 - index);
    }

    private int nextType(ByteReader in) {
        return in.upTo(2 * replicated.length) - 1;
    }

    private ComponentFactory<?> component(int type) {
        ComponentFactory<?> component = replicated[type];
        if (component == null) {
            throw new IllegalArgumentException("A delta holds a message or a view component.");
        }
        return component;
    }
}
