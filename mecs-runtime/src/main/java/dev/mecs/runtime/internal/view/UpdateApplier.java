package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Takes what has arrived into a view, update by update: the delta, the observers, and then the messages.
 *
 * <p>A delta that covers several ticks may remove a recipient of its own messages, or never have had it. Then the
 * recipient is put in as it was in the tick of its message, and the delta's entry follows when that has been heard.
 */
final class UpdateApplier {
    private final World world;
    private final Schedule schedule;
    private final List<Interpolator> interpolators;
    private final FrameClock clock;
    private final UpdateSource source;
    private final Replica replica;
    private final DeltaReader reader;
    private final DeferredEntries deferred;
    private final IntPredicate isDeferred;
    private final IntPredicate isNotDeferred;
    private final UpdateQueue updates = new UpdateQueue();
    private final DeltaHeader header = new DeltaHeader();
    private final MessageReader messageReader = new MessageReader();
    private final ByteReader bytes = new ByteReader(new byte[0], 0, 0);
    private final FrameBuffer frames = new FrameBuffer();
    private final FrameBuffer received = new FrameBuffer();
    private int nextUpdate;
    private int delivered;
    private long deltaBytes;

    UpdateApplier(
            World world,
            Schedule schedule,
            List<Interpolator> interpolators,
            FrameClock clock,
            UpdateSource source,
            int gameRecords) {
        this.world = world;
        this.schedule = schedule;
        this.interpolators = interpolators;
        this.clock = clock;
        this.source = source;
        replica = new Replica(world, interpolators);
        reader = new DeltaReader(world.store().typeRegistry(), replica, gameRecords, source.isTrusted());
        deferred = new DeferredEntries(reader, replica);
        isDeferred = deferred::contains;
        isNotDeferred = isDeferred.negate();
    }

    /** Takes the first state, and runs no code of the view. Whatever else came with it waits for the first frame. */
    void start() {
        source.receive(updates);
        reader.applyBody(body(0), header.kind(), index -> true);
        clock.arrived(header.tick(), false);
        shiftInterpolators();
        deltaBytes = updates.deltaEnd(nextUpdate++);
    }

    /** Takes in all that is due, and gives the messages of the last update, which the frame's own phase delivers. */
    FrameBuffer applyAll() {
        received.clear();
        source.receive(updates);
        deltaBytes += updates.deltas().size() - updates.deltaStart(nextUpdate);
        for (; nextUpdate < updates.count(); nextUpdate++) {
            apply(nextUpdate);
            if (nextUpdate + 1 < updates.count()) {
                interpret(takeFrames(updates.messagesEnd(nextUpdate)));
            }
        }
        takeFrames(updates.messages().size());
        updates.clear();
        nextUpdate = 0;
        delivered = 0;
        return frames;
    }

    private ByteReader body(int update) {
        bytes.wrap(updates.deltas().array(), updates.deltaStart(update), updates.deltaEnd(update));
        header.read(bytes);
        return bytes;
    }

    // Observers run after each delta: an entity that left and came back has lost its view components, and is new.
    private void apply(int update) {
        body(update);
        DeltaKind kind = header.kind();
        if (kind == DeltaKind.RESET) {
            deliverFromBeforeRestore(updates.messagesEnd(update));
            removeReplicated();
        } else if (header.continues() && header.tick() != clock.tickNumber()) {
            shiftInterpolators();
        }
        deferred.find(body(update), kind, updates.messages(), delivered, updates.messagesEnd(update));
        reader.applyBody(body(update), kind, isNotDeferred);
        clock.arrived(header.tick(), header.continues());
        if (deferred.lastRecipient() >= 0) {
            deliverBeforeDeferredEntries(updates.messagesEnd(update));
            reader.applyEntities(body(update), kind, isDeferred);
        }
        if (!header.continues()) {
            shiftInterpolators();
        }
        schedule.observe();
    }

    /** Removes every entity of the simulation, and tells the observers. */
    void removeReplicated() {
        reader.destroyBetween(0, Integer.MAX_VALUE, index -> true);
        schedule.observe();
    }

    /** Likewise for the view's own. */
    void removeOwn() {
        replica.destroyOwn();
        schedule.observe();
    }

    private void deliverFromBeforeRestore(int end) {
        frames.clear();
        messageReader.over(updates.messages(), delivered, end).drainTo(frames);
        for (messageReader.over(updates.messages(), delivered, messageReader.lastRestore()); messageReader.next(); ) {
            if (messageReader.recipient() >= 0) {
                putRecipient();
                schedule.observe();
            }
            deliverCurrent();
        }
    }

    /**
     * While an entity is withheld, others may name it, and their observers would not find it. So observers then wait,
     * unless a recipient is new, and may need the view components that they give it.
     */
    private void deliverBeforeDeferredEntries(int end) {
        messageReader.over(updates.messages(), delivered, end);
        while (delivered <= deferred.lastRecipient() && messageReader.next()) {
            boolean isNew = false;
            if (messageReader.recipient() >= 0) {
                long recipient = deferred.handleAt(updates.messages(), messageReader.recipient());
                boolean waits = deferred.contains((int) recipient);
                isNew = waits ? !replica.isAlive(recipient) : deferred.wasUnseen((int) recipient);
                if (waits) putRecipient();
            }
            if (isNew || !deferred.withholdsEntity()) {
                schedule.observe();
            }
            deliverCurrent();
        }
    }

    private void putRecipient() {
        bytes.wrap(updates.messages().array(), messageReader.recipient(), messageReader.end());
        reader.applyEntity(bytes, reader.readIndex(bytes));
    }

    private void deliverCurrent() {
        frames.clear();
        messageReader.appendTo(frames);
        received.append(frames);
        delivered = messageReader.end();
        interpret(frames);
    }

    private FrameBuffer takeFrames(int end) {
        frames.clear();
        received.append(messageReader.over(updates.messages(), delivered, end).drainTo(frames));
        delivered = end;
        return frames;
    }

    private void interpret(FrameBuffer messages) {
        if (!messages.isEmpty()) {
            schedule.messages().deliverEarly(messages);
        }
    }

    private void shiftInterpolators() {
        world.store().publish();
        for (int i = 0; i < interpolators.size(); i++) {
            interpolators.get(i).shift();
        }
    }

    /** How fast ticks come, by the last delta. */
    float speed() {
        return header.speed();
    }

    /** The messages that the last frame took in. */
    FrameBuffer received() {
        return received;
    }

    long droppedMessages() {
        return updates.dropped() + schedule.messages().undeliveredInput();
    }

    long deltaBytes() {
        return deltaBytes;
    }
}
