package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.delta.EntityRows;
import dev.mecs.runtime.internal.delta.PackedFrames;
import dev.mecs.runtime.internal.input.HeldInput;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The server's part in one player's prediction. It follows which entities the player predicts, and adds to each delta
 * what a {@link ConfirmedState} reads. It changes nothing in the simulation, and is used under its lock.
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
    private final Lineage.MessageListener noteMessage = (message, id, source) -> messageIds.put(message.position(), id);
    private final UntoldIds untold = new UntoldIds();
    // By handle: a hash of the types that each spawned member had when it was last listed.
    private final LongMap shapes = new LongMap();
    private final ByteWriter out = new ByteWriter();
    private final EntityRows exact = new EntityRows();
    private final PackedFrames packed = new PackedFrames();
    // Whether the client will have read what this added to the last delta.
    private boolean mayContinue;
    private long followedTick;
    private boolean paused;
    // Whether the client is known to predict the same methods and types. Until then it is sent only ids.
    private boolean agreed;

    /**
     * Starts to feed a subscriber.
     *
     * @param sent gives the messages of the last tick
     * @param saved what the seat's last feed gave for {@link #save}, or no bytes
     */
    public PredictionFeed(
            World world,
            Supplier<FrameBuffer> sent,
            PlayerSlot slot,
            RemoteSubscriber subscriber,
            HeldInput input,
            byte[] saved) {
        this.world = world;
        this.sent = sent;
        this.slot = slot;
        this.subscriber = subscriber;
        store = world.store();
        plan = new PredictionPlan(store.typeRegistry().game());
        this.input = input;
        lineage = new Lineage(plan, slot.player());
        waiting = new WaitingCommands(plan, world, lineage, subscriber, slot.player());
        followedTick = world.finishedTick();
        if (saved.length > 0) {
            ByteReader in = new ByteReader(saved, 0, saved.length);
            untold.load(in);
            lineage.load(in, world.commandBuffer().queued());
        }
        findMembers();
        untold.addAll(lineage.members);
        world.origins().follow(true);
        subscriber.attach(this);
    }

    /** Takes the fingerprint of a client's predicted set, and says whether that is the game's. */
    public boolean agreesWith(long fingerprint) {
        agreed = fingerprint == plan.fingerprint;
        return agreed;
    }

    /** Notes that the client may have other code now. */
    public void forgetAgreement() {
        agreed = false;
    }

    /** The names of the game's predicted methods and types. */
    public List<String> predictedNames() {
        return plan.names();
    }

    /** Goes on from the counters that a returning client was last told, if a crash has lost those. */
    public void raiseCounters(Map<Long, Long> told) {
        told.forEach(lineage::raise);
    }

    /** The ids and their counters, for the feed that follows a reload or a restart. */
    public byte[] save() {
        ByteWriter saved = new ByteWriter();
        untold.save(saved);
        lineage.save(saved, world.commandBuffer().queued());
        return saved.toArray();
    }

    public void setPaused(boolean value) {
        paused = value;
    }

    public void close() {
        world.origins().follow(false);
        subscriber.attach(null);
    }

    @Override
    public void published(DeltaKind kind) {
        messageIds.clear();
        if (kind == DeltaKind.RESET) {
            forgetReplacedSpawns();
            untold.clear();
            untold.addAll(lineage.members);
            input.releaseAll();
        } else if (world.finishedTick() != followedTick) {
            int known = lineage.members.size();
            lineage.follow(world.origins(), sent.get(), noteMessage);
            for (int place = known; place < lineage.members.size(); place++) {
                long entity = lineage.members.key(place);
                if (subscriber.has(entity)) untold.add(entity, lineage.members.value(place));
            }
        }
        followedTick = world.finishedTick();
        findMembers();
    }

    /**
     * After a restore a handle may mean another entity. One that has the same components is taken for the same spawn.
     */
    private void forgetReplacedSpawns() {
        next.clear();
        for (int place = 0; place < lineage.members.size(); place++) {
            long entity = lineage.members.key(place);
            if (!shapes.contains(entity)
                    || (store.entities().locate(entity) >= 0 && shapes.get(entity) == shapeOf(entity))) {
                next.put(entity, lineage.members.value(place));
            }
        }
        lineage.keepOnly(next);
    }

    private int shapeOf(long entity) {
        return Arrays.hashCode(
                store.pageOf(store.entities().locate(entity)).table().types());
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
        shapes.clear();
        for (int place = 0; place < next.size(); place++) {
            if (Lineage.isSpawned(next.value(place))) shapes.put(next.key(place), shapeOf(next.key(place)));
        }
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
        out.varint(input.lastNumber());
        out.varint(input.lastArrival());
        out.varint(input.lateCount());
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
        out.flag(agreed);
        if (agreed) writeStartOfRun();
        return out;
    }

    private void writeStartOfRun() {
        if (plan.drawsNumbers) out.fixed(Long.BYTES, world.seeds().predictable());
        packed.write(out, waiting.pick());
    }

    private void writeIds(long number, boolean whole, boolean continues) {
        if (whole) untold.addAll(lineage.members);
        LongMap ids = untold.tell(number, continues);
        out.varint(ids.size());
        for (int place = 0; place < ids.size(); place++) {
            out.varint(Integer.toUnsignedLong((int) ids.key(place)));
            out.varint(ids.key(place) >>> 32);
            // The spawns of one volley have consecutive ids.
            boolean isNext = place > 0 && ids.value(place) == ids.value(place - 1) + 1;
            out.flag(isNext);
            if (!isNext) out.fixed(Long.BYTES, ids.value(place));
        }
    }

    /** The location is negative if the host has destroyed the entity since the last tick. */
    private void addExact(long entity, int location, boolean owns) {
        exact.addRow(entity);
        if (!agreed) return;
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
        untold.confirm(number);
    }
}
