package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.delta.EntityRows;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Column;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The server's part in one player's prediction. It holds the player's input until its tick, follows which entities the
 * player predicts, and adds to each delta what a {@link ConfirmedState} reads. It changes nothing in the simulation but
 * when input is submitted, and is used under the simulation's lock.
 *
 * <p>The delta has most of those entities' state already. Only what it rounds is added, and only for entities that it
 * has.
 */
public final class PredictionFeed implements RemoteSubscriber.Attachment {
    private final PredictionPlan plan;
    private final World world;
    private final Store store;
    private final Supplier<FrameBuffer> sent;
    private final PlayerSlot slot;
    private final RemoteSubscriber subscriber;
    private final HeldInput input;
    private final Lineage lineage;
    private final WaitingCommands waiting;
    private final LongMap next = new LongMap();
    private final LongMap messageIds = new LongMap();
    private final Lineage.MessageListener noteMessage =
            (message, id, source, counter, ordinal) -> messageIds.put(message.position(), id);
    // By handle: the ids that the client may not have yet, and the first delta that had each. An entity stays here
    // after its
    // death, since a message may still bring the view a copy of it.
    private final LongMap untold = new LongMap();
    private final LongMap firstTold = new LongMap();
    private final FrameBuffer frame = new FrameBuffer();
    private final ByteWriter out = new ByteWriter();
    private final EntityRows exact = new EntityRows();
    // Whether the client will have read what this added to the last delta.
    private boolean mayContinue;
    private long followedTick;
    private boolean paused;

    /** Starts to feed a subscriber. {@code sent} gives the messages of the last tick. */
    public PredictionFeed(World world, Supplier<FrameBuffer> sent, PlayerSlot slot, RemoteSubscriber subscriber) {
        this.world = world;
        this.sent = sent;
        this.slot = slot;
        this.subscriber = subscriber;
        store = world.store();
        plan = new PredictionPlan(store.typeRegistry().game());
        input = new HeldInput(world, slot);
        lineage = new Lineage(plan, slot.player());
        waiting = new WaitingCommands(plan, world, lineage, subscriber, slot.player());
        followedTick = world.finishedTick();
        findMembers();
        world.origins().follow(true);
        subscriber.attach(this);
        slot.runBeforeEachTick(input::releaseDue);
    }

    /**
     * Reads a record of numbered input. {@code check} gets its frame, if it has one, and may refuse that.
     *
     * @return false if it is a probe from a client that predicts other methods or types
     */
    public boolean receive(ByteReader payload, Consumer<FrameBuffer> check) {
        InputRecord record = InputRecord.read(payload);
        frame.clear();
        if (record.isProbe()) {
            if (payload.fixed(Long.BYTES) != plan.fingerprint) return false;
        } else {
            int length = payload.remaining();
            frame.append(payload.array(), payload.take(length), length);
            check.accept(frame);
        }
        input.add(record, frame);
        return true;
    }

    /** Skips what precedes the frame in a record of numbered input, and says whether a frame of input follows. */
    public static boolean skipToFrame(ByteReader payload) {
        boolean isProbe = InputRecord.read(payload).isProbe();
        if (isProbe) payload.take(Long.BYTES);
        return !isProbe;
    }

    public void setPaused(boolean value) {
        paused = value;
    }

    /** Submits all input that is held, since there may be no later tick to wait for. */
    public void releaseInput() {
        input.releaseUpTo(Long.MAX_VALUE);
    }

    /** Stops feeding. Input that is still held is dropped. */
    public void close() {
        world.origins().follow(false);
        subscriber.attach(null);
        slot.runBeforeEachTick(null);
    }

    @Override
    public void published(DeltaKind kind) {
        messageIds.clear();
        if (kind == DeltaKind.RESET) {
            next.clear();
            lineage.reset(next, next);
            untold.clear();
            firstTold.clear();
            releaseInput();
        } else if (world.finishedTick() != followedTick) {
            int known = lineage.members.size();
            lineage.follow(world.origins(), sent.get(), noteMessage);
            for (int place = known; place < lineage.members.size(); place++) {
                if (subscriber.has(lineage.members.key(place)) && untold.size() < Lineage.MAX_ENTITIES) {
                    untold.put(lineage.members.key(place), lineage.members.value(place));
                }
            }
        }
        followedTick = world.finishedTick();
        findMembers();
    }

    private void findMembers() {
        next.clear();
        RowSet owned = subscriber.owned();
        for (int index = owned.next(0); index >= 0; index = owned.next(index + 1)) {
            include(store.entities().aliveAt(index));
        }
        for (int type : plan.everyone) includeHolders(store.columnSets().values(type));
        for (int place = 0; place < lineage.members.size(); place++) {
            long entity = lineage.members.key(place);
            if (Lineage.isSpawned(lineage.members.value(place)) && ownerOf(entity) == 0) include(entity);
        }
        RelationIndex children = store.relations().of(store.childOf().type())[0];
        for (int place = 0; place < next.size(); place++) {
            for (int child = children.firstHolder((int) next.key(place));
                    child != RelationIndex.NONE;
                    child = children.nextHolder(child)) {
                include(store.entities().handle(child));
            }
        }
        lineage.keepOnly(next);
    }

    private void includeHolders(ColumnSet values) {
        for (int number = 0; number < store.tables().size(); number++) {
            Table table = store.tables().get(number);
            for (int row = 0; (values.isToggled() || table.has(values.type())) && row < table.size(); row++) {
                if (values.isAt(table.location(row))) include(store.entityAt(table, row));
            }
        }
    }

    private void include(long entity) {
        if (next.size() < Lineage.MAX_ENTITIES && store.entities().locate(entity) >= 0 && subscriber.has(entity)) {
            next.put(entity, lineage.members.contains(entity) ? lineage.members.get(entity) : entity);
        }
    }

    private long ownerOf(long entity) {
        return store.firstCell(entity, store.columnSets().values(plan.owner));
    }

    @Override
    public long idOfMessage(int position) {
        return messageIds.get(position);
    }

    @Override
    public ByteWriter write(long number, long tick, boolean whole, boolean chained) {
        boolean continues = chained && mayContinue;
        // A view that starts does not read what is attached to its first state.
        mayContinue = !whole;
        out.clear();
        out.flag(paused);
        out.varint(input.applied());
        out.varint(input.lastNumber);
        out.varint(input.lastArrival);
        out.varint(input.lateCount);
        if (plan.drawsNumbers) out.fixed(Long.BYTES, world.seeds().predictable());
        writeIds(number, whole, continues);
        exact.begin();
        addExact(0, Store.SINGLETONS, false);
        for (int place = 0; place < lineage.members.size(); place++) {
            long entity = lineage.members.key(place);
            addExact(entity, store.entities().locate(entity), ownerOf(entity) == slot.player());
        }
        exact.write(out, continues, tick);
        out.varint(lineage.counters.size());
        for (int place = 0; place < lineage.counters.size(); place++) {
            out.fixed(Long.BYTES, lineage.counters.key(place));
            out.varint(lineage.counters.value(place));
        }
        out.sized(waiting.pick());
        return out;
    }

    private void writeIds(long number, boolean whole, boolean continues) {
        for (int place = 0; whole && place < lineage.members.size(); place++) {
            if (Lineage.isSpawned(lineage.members.value(place))) {
                untold.put(lineage.members.key(place), lineage.members.value(place));
            }
        }
        // The client of a chained delta has had the ids of all earlier ones.
        out.varint(untold.size() - (continues ? firstTold.size() : 0));
        for (int place = 0; place < untold.size(); place++) {
            long entity = untold.key(place);
            boolean told = firstTold.contains(entity);
            if (told && continues) continue;
            if (whole || !told) firstTold.put(entity, number);
            out.varint(Integer.toUnsignedLong((int) entity));
            out.varint(entity >>> 32);
            out.fixed(Long.BYTES, untold.value(place));
        }
    }

    /** The location is negative if the host has destroyed the entity since the last tick. */
    private void addExact(long entity, int location, boolean owns) {
        exact.addRow(entity);
        for (int type : plan.rounded) {
            ColumnSet values = store.columnSets().values(type);
            if (location < 0 || !values.isAt(location) || !plan.isSent(type, owns)) continue;
            exact.addWord(type);
            for (Column column : plan.roundedColumns(type)) {
                for (int element = 0; element < column.count(); element++) {
                    long bits = values.get(location, column, element);
                    exact.addWord((int) bits);
                    if (column.size() == Long.BYTES) exact.addWord((int) (bits >>> 32));
                }
            }
        }
    }

    @Override
    public void confirm(long number) {
        next.clear();
        for (int place = 0; place < untold.size(); place++) {
            long first = firstTold.get(untold.key(place));
            if (first == 0 || first > number) next.put(untold.key(place), untold.value(place));
        }
        untold.takeFrom(next);
        for (int place = 0; place < untold.size(); place++) {
            if (firstTold.contains(untold.key(place))) next.put(untold.key(place), firstTold.get(untold.key(place)));
        }
        firstTold.takeFrom(next);
    }
}
