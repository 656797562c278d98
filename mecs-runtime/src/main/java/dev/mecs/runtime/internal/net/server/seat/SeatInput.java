package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.input.HeldInput;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.prediction.PredictionFeed;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import org.jspecify.annotations.Nullable;

/**
 * Checks a seat's input and passes it to the simulation. Once the client has sent numbered input, and so predicts, this
 * also keeps its {@link PredictionFeed}, through reloads of either end and restarts of the server.
 */
final class SeatInput {
    private static final byte[] NO_IDS = {};

    private final HostedSimulation simulation;
    private final PlayerSlot slot;
    private final Downlink downlink;
    private final HeldInput held;
    private final FrameBuffer frame = new FrameBuffer();
    private MessageCheck check;
    private @Nullable PredictionFeed feed;
    // What the feed has saved, while there is no world to follow.
    private byte[] ids = NO_IDS;
    private boolean predictsOldCode;
    private boolean clientWasReloaded;

    SeatInput(HostedSimulation simulation, PlayerSlot slot, Downlink downlink, MessageCheck check) {
        this.simulation = simulation;
        this.slot = slot;
        this.downlink = downlink;
        this.check = check;
        held = new HeldInput(() -> simulation.world().finishedTick(), slot);
    }

    /** The same for a waiting seat that has become a player's. */
    SeatInput movedTo(PlayerSlot own, Downlink next) {
        return new SeatInput(simulation, own, next, check);
    }

    private PredictionFeed feed() {
        if (feed == null) {
            feed = downlink.predict(slot, held, ids);
            ids = NO_IDS;
        }
        return feed;
    }

    void takePlain(ByteReader payload) {
        held.add(checkedFrame(payload));
        String overflow = slot.releaseReason();
        if (overflow != null) throw new IllegalArgumentException(overflow);
    }

    /** Takes a numbered input or a probe. A client that must stop predicting is told so on the channel. */
    void takeNumbered(InputRecord record, ByteReader payload, ReliableChannel reliable) {
        PredictionFeed current = feed();
        held.add(record, record.isProbe() ? frame : checkedFrame(payload));
        if (!record.isProbe()) return;
        long fingerprint = payload.fixed(Long.BYTES);
        if (predictsOldCode || current.agreesWith(fingerprint)) return;
        // A client may be reloaded just before or after its server, which must not cost it its seat.
        ByteReader.require(
                clientWasReloaded,
                "The client predicts other methods or types than the server's game marks."
                        + " Use the same version of the game.");
        ByteWriter names = new ByteWriter();
        names.varint(current.predictedNames().size());
        current.predictedNames().forEach(names::text);
        stopPrediction(reliable, names);
    }

    private FrameBuffer checkedFrame(ByteReader payload) {
        int length = payload.remaining();
        frame.clear();
        frame.append(payload.array(), payload.take(length), length);
        check.input(frame, slot.player());
        return frame;
    }

    /** Tells the client that the server has other code now, unless it knows. */
    void stopPrediction(ReliableChannel reliable, ByteWriter payload) {
        if (!predictsOldCode) reliable.add(RecordKind.RELOADED, payload);
        predictsOldCode = true;
    }

    /** Takes what a returning client knows of the ids of its spawns and messages. */
    void returned(Hello hello) {
        if (!hello.counters().isEmpty() && slot.player() != 0) feed().raiseCounters(hello.counters());
    }

    /** Goes on with a new session of the same client, which has been reloaded. */
    void clientReloaded() {
        held.restart();
        if (feed != null) feed.forgetAgreement();
        predictsOldCode = false;
        clientWasReloaded = true;
    }

    /** Goes on with another client, which has predicted nothing yet. */
    void clientReplaced() {
        held.restart();
        close();
        predictsOldCode = false;
        clientWasReloaded = false;
    }

    void setPaused(boolean paused) {
        if (feed != null) feed.setPaused(paused);
    }

    void releaseHeld() {
        held.releaseAll();
    }

    /** The ids of what the client predicts, or no bytes if it does not. */
    byte[] saveIds() {
        return feed == null ? ids : feed.save();
    }

    /** Follows them again, in the world that a restart or a reload has made. */
    void resumeIds(byte[] saved) {
        ids = saved;
        try {
            if (saved.length > 0) feed();
        } catch (IllegalArgumentException unusable) {
            // The room runs in lockstep now, or its save has been edited. Its game does not depend on them.
            ids = NO_IDS;
        }
    }

    void leaveOldWorld() {
        ids = saveIds();
        close();
    }

    void serverReloaded(MessageCheck newCheck) {
        check = newCheck;
        resumeIds(ids);
    }

    /** Stops the feed. */
    void close() {
        if (feed != null) feed.close();
        feed = null;
    }
}
