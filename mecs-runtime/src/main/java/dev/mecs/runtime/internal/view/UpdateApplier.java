package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.replication.DeltaKind;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.storage.Store;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies the updates that have arrived for a view, one at a time: the delta, then the observers, then the messages.
 *
 * <p>A message always finds its recipient. A delta that covers several ticks may remove a recipient of its own
 * messages, or never list it. The recipient is then put in as it was in the tick of its message, and the delta's entry
 * is applied after the message has been delivered.
 */
final class UpdateApplier {
    private final Store store;
    private final Schedule schedule;
    private final List<Interpolator> interpolators;
    private final FrameClock clock;
    private final UpdateSource source;
    private final DeltaApplier deltas;
    private final DeferredEntries deferred;
    private final @Nullable Predictor predictor;
    private final IntPredicate isDeferred;
    private final IntPredicate isNotDeferred;
    private UpdateQueue updates = new UpdateQueue();
    private DeltaHeader header = new DeltaHeader();
    private final MessageReader messageReader = new MessageReader();
    private final ByteReader deltaReader = new ByteReader(new byte[0], 0, 0);
    private final ByteReader recipientReader = new ByteReader(new byte[0], 0, 0);
    private final FrameBuffer frames = new FrameBuffer();
    private final FrameBuffer received = new FrameBuffer();
    private int nextUpdate;
    private int delivered;
    private long deltaBytes;
    private long droppedBeforeReload;

    UpdateApplier(
            World world,
            Schedule schedule,
            List<Interpolator> interpolators,
            FrameClock clock,
            UpdateSource source,
            @Nullable Predictor predictor,
            int gameRecords) {
        this.predictor = predictor;
        if (predictor != null) messageReader.leaveOut(predictor::wasHeard);
        store = world.store();
        this.schedule = schedule;
        this.interpolators = interpolators;
        this.clock = clock;
        this.source = source;
        DeltaCheck check = new DeltaCheck(store.typeRegistry(), source.isTrusted());
        deltas = new DeltaApplier(world, interpolators, predictor, gameRecords, check);
        deferred = new DeferredEntries(deltas, store, check);
        isDeferred = deferred::contains;
        isNotDeferred = isDeferred.negate();
    }

    /** Applies the first state, and runs none of the view's code. Any later update waits for the first frame. */
    void start() {
        source.receive(updates);
        confirmed().applyBody(body(0), header, DeltaApplier.ALL);
        clock.arrived(header.tick(), false);
        shiftInterpolators();
        deltaBytes = updates.deltaEnd(nextUpdate++);
    }

    /** Goes on where the applier from before a reload stopped. The store holds that one's state. */
    void takeOver(UpdateApplier old) {
        updates = old.updates;
        header = old.header;
        nextUpdate = old.nextUpdate;
        delivered = old.delivered;
        deltaBytes = old.deltaBytes;
        droppedBeforeReload = old.droppedMessages() - updates.dropped();
        deltas.takeOver(old.deltas);
        // Twice, so that both ends of each blend are the present value.
        shiftInterpolators();
        shiftInterpolators();
    }

    /** Applies all that is due. It returns the last update's messages, which the frame's message phase delivers. */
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
        deltaReader.wrap(updates.deltas().array(), updates.deltaStart(update), updates.deltaEnd(update));
        header.read(deltaReader);
        return deltaReader;
    }

    // Observers run after each delta: an entity that left and came back has lost its view components, and is new.
    private void apply(int update) {
        ByteReader body = body(update);
        DeltaKind kind = header.kind();
        int messagesEnd = updates.messagesEnd(update);
        if (kind == DeltaKind.RESET) deliverFromBeforeRestore(messagesEnd);
        if (predictor != null) predictor.beginDelta(header);
        if (kind == DeltaKind.RESET) {
            removeReplicated();
        } else if (header.continues() && header.tick() != clock.tickNumber()) {
            shiftInterpolators();
        }
        // Only a rollback attaches anything to a delta of this process.
        boolean parks =
                predictor == null && source.isTrusted() && header.attachment().remaining() > 0;
        if (parks) deltas.park(header.attachment());
        if (delivered < messagesEnd) {
            applyAroundMessages(update, messagesEnd);
        } else {
            confirmed().applyBody(body, header, DeltaApplier.ALL);
            clock.arrived(header.tick(), header.continues());
        }
        if (!header.continues()) {
            shiftInterpolators();
        }
        if (!parks) deltas.dropParked();
        if (predictor != null) predictor.endDelta();
        observe();
    }

    /** The applier of deltas, with the store holding only what the server has confirmed. */
    private DeltaApplier confirmed() {
        if (predictor != null) predictor.hide();
        return deltas;
    }

    private void observe() {
        if (predictor != null) predictor.show();
        schedule.observe();
    }

    /** Applies a delta, but holds back each entry that would take away a recipient until its message is delivered. */
    private void applyAroundMessages(int update, int messagesEnd) {
        deferred.find(body(update), header.kind(), updates.messages(), delivered, messagesEnd);
        confirmed().applyBody(body(update), header, isNotDeferred);
        clock.arrived(header.tick(), header.continues());
        if (deferred.lastRecipient() >= 0) {
            deliverBeforeDeferredEntries(messagesEnd);
            confirmed().applyEntries(body(update), header.kind(), isDeferred);
        }
    }

    /** Removes every entity of the simulation, and tells the observers. */
    void removeReplicated() {
        confirmed().removeBetween(0, Integer.MAX_VALUE, DeltaApplier.ALL, RemovalCause.RESET);
        observe();
    }

    private void deliverFromBeforeRestore(int end) {
        messageReader.over(updates.messages(), delivered, end).skipAll();
        for (messageReader.over(updates.messages(), delivered, messageReader.lastRestore()); messageReader.next(); ) {
            if (needsRecipient()) {
                putRecipient();
                observe();
            }
            deliverCurrent();
        }
    }

    /**
     * Delivers the messages that deferred entries wait for. Other entities may refer to a deferred new one, and their
     * observers would not find it. Observers therefore wait too, unless a recipient is new and may need the view
     * components that they add.
     */
    private void deliverBeforeDeferredEntries(int end) {
        messageReader.over(updates.messages(), delivered, end);
        while (delivered <= deferred.lastRecipient() && messageReader.next()) {
            boolean isNew = false;
            if (needsRecipient()) {
                long recipient = deferred.handleAt(updates.messages(), messageReader.recipient());
                boolean waits = deferred.contains((int) recipient);
                isNew = waits ? store.entities().locate(recipient) < 0 : deferred.wasUnseen((int) recipient);
                if (waits) putRecipient();
            }
            if (isNew || !deferred.withholdsEntity()) {
                observe();
            }
            deliverCurrent();
        }
    }

    /** The recipient of a message that the view has heard as a prediction would only be shown again. */
    private boolean needsRecipient() {
        return messageReader.recipient() >= 0 && !messageReader.isLeftOut();
    }

    private void putRecipient() {
        recipientReader.wrap(updates.messages().array(), messageReader.recipient(), messageReader.end());
        confirmed().applyRecipient(recipientReader, header.kind() == DeltaKind.RESET);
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
        if (delivered < end) {
            received.append(
                    messageReader.over(updates.messages(), delivered, end).drainTo(frames));
        }
        delivered = end;
        return frames;
    }

    private void interpret(FrameBuffer messages) {
        if (!messages.isEmpty()) {
            if (predictor != null) predictor.show();
            schedule.messages().deliverEarly(messages);
        }
    }

    private void shiftInterpolators() {
        store.publish();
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
        return droppedBeforeReload + updates.dropped() + schedule.messages().undeliveredInput();
    }

    long deltaBytes() {
        return deltaBytes;
    }
}
