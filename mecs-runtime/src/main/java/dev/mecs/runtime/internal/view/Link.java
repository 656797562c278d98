package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.message.Inbox;
import org.jspecify.annotations.Nullable;

/**
 * The queues between a simulation and one view: all that the two share, and only bytes. Unread deltas are replaced by
 * the whole state once they outweigh it, so they never overflow. Messages cannot merge, so their queues are capped.
 */
public final class Link {
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    private static final int MIN_DELTA_BYTES = 256 << 10;

    private final int player;
    private final Inbox inbox;
    private final FrameBuffer farewell;
    private final ByteWriter deltas = new ByteWriter();
    private final FrameBuffer messages = new FrameBuffer();
    private long deltaLimit;
    private boolean resetUnread;
    private int inputBytes;
    private volatile @Nullable String disconnected;

    /** The farewell is submitted when it disconnects. */
    Link(int player, Inbox inbox, FrameBuffer farewell) {
        this.player = player;
        this.inbox = inbox;
        this.farewell = farewell;
    }

    int player() {
        return player;
    }

    @Nullable
    String disconnected() {
        return disconnected;
    }

    synchronized void disconnect(String reason) {
        if (disconnected == null) {
            // In this order, so that the next player of this number joins after this one has left.
            inbox.add(farewell);
            disconnected = reason;
        }
    }

    /** Queues a delta, and the messages that its tick sent to this player or to everyone. */
    synchronized void publish(
            DeltaWriter writer, DeltaKind wanted, long tick, float speed, FrameBuffer sent, Packet window) {
        DeltaKind kind = wanted == DeltaKind.CHANGES && deltas.size() > deltaLimit ? DeltaKind.WHOLE : wanted;
        if (kind != DeltaKind.CHANGES) {
            resetUnread |= kind == DeltaKind.RESET;
            kind = resetUnread ? DeltaKind.RESET : kind;
            deltas.clear();
        }
        if (wanted == DeltaKind.RESET) {
            messages.clear();
        }
        try {
            writer.write(deltas, kind, tick, speed, player);
        } catch (IllegalStateException tooLarge) {
            deltas.clear();
            disconnect("What this view sees takes more than " + (ByteWriter.MAX_SIZE >> 20)
                    + " MiB. Hide some with scopes or VisibleTo.");
        }
        if (kind != DeltaKind.CHANGES) {
            deltaLimit = Math.min(
                    Math.max(MIN_DELTA_BYTES, 2L * deltas.size()), (ByteWriter.MAX_SIZE + (long) deltas.size()) / 2);
        }
        queue(sent, window);
    }

    private void queue(FrameBuffer sent, Packet window) {
        for (int at = 0; at < sent.size() && disconnected == null; at = window.end()) {
            if (window.at(sent, at).player() == 0 || window.player() == player) {
                messages.append(sent, at, window.end());
            }
            if (messages.size() > MAX_MESSAGE_BYTES) {
                messages.clear();
                disconnect("More than " + (MAX_MESSAGE_BYTES >> 20)
                        + " MiB of messages were waiting for this view. Update it more often, or send fewer.");
            }
        }
    }

    /** A tick has taken the input. */
    synchronized void inputTaken() {
        inputBytes = 0;
    }

    /** Gives the view all that has arrived. */
    synchronized void receive(ByteWriter intoDeltas, FrameBuffer intoMessages) {
        intoDeltas.takeFrom(deltas);
        intoMessages.takeFrom(messages);
        resetUnread = false;
    }

    synchronized void send(FrameBuffer input) {
        if (disconnected != null) {
            return;
        }
        inputBytes += input.size();
        if (inputBytes > MAX_MESSAGE_BYTES) {
            disconnect(
                    "This view sent more than " + (MAX_MESSAGE_BYTES >> 20) + " MiB of input for one tick. Send less.");
        } else {
            inbox.add(input);
        }
    }
}
