package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulation's end of its views. The simulation calls it under its guard. With no view, it costs nothing. */
public final class Publisher {
    private static final FrameBuffer NOTHING = new FrameBuffer();

    private final Store store;
    private final Inbox inbox;
    private final List<Link> links = new ArrayList<>();
    private final Packet window = new Packet();
    private @Nullable Source source;
    private volatile float speed = 1;

    private record Source(Ledger ledger, DeltaWriter writer) {}

    public Publisher(Store store, Inbox inbox) {
        this.store = store;
        this.inbox = inbox;
    }

    /** Says how fast ticks come, so that views blend at that rate. Any thread may call this. */
    public void pace(float factor) {
        speed = factor;
    }

    /** The lowest player that no view has. */
    public int freePlayer() {
        for (int player = 1; player <= FrameWriter.MAX_PLAYERS; player++) {
            if (!isTaken(player)) return player;
        }
        throw new IllegalStateException(
                "All " + FrameWriter.MAX_PLAYERS + " players are taken. Close a view, or use watch.");
    }

    private boolean isTaken(int player) {
        return links.stream().anyMatch(link -> link.player() == player && link.disconnected() == null);
    }

    /** A link that holds the present state, for a player or for 0. The player is announced. */
    public Link connect(int player, long tick) {
        if (player != 0 && isTaken(player)) {
            throw new IllegalStateException("Another view is player " + player + ". Close it, or join as another.");
        }
        edited(tick);
        FrameBuffer farewell = new FrameBuffer();
        if (player != 0) {
            new FrameWriter(store.catalog()).message(farewell, 0, 0, new PlayerLeft(player));
            inbox.add(0, new PlayerJoined(player));
        }
        Link link = new Link(player, inbox, farewell);
        links.add(link);
        link.publish((source != null ? source : open()).writer(), DeltaKind.WHOLE, tick, speed, NOTHING, window);
        return link;
    }

    private Source open() {
        Ledger ledger = new Ledger(store);
        ledger.update();
        source = new Source(ledger, new DeltaWriter(ledger));
        return source;
    }

    public void ticked(long tick, FrameBuffer sent) {
        Source current = sourceIfWatched();
        if (current != null) {
            current.ledger().update();
            for (int i = 0; i < links.size(); i++) {
                links.get(i).inputTaken();
            }
            publish(current, DeltaKind.CHANGES, tick, sent);
        }
    }

    /** Shows edits without waiting for a tick. */
    public void edited(long tick) {
        Source current = sourceIfWatched();
        if (current != null && current.ledger().update()) {
            publish(current, DeltaKind.CHANGES, tick, NOTHING);
        }
    }

    /** Called before a restore, which the ledger could not follow. */
    public void forget() {
        if (source != null) {
            source.ledger().close();
            source = null;
        }
    }

    public void restored(long tick) {
        dropDisconnected();
        if (!links.isEmpty()) {
            publish(open(), DeltaKind.RESET, tick, NOTHING);
        }
    }

    private void publish(Source current, DeltaKind kind, long tick, FrameBuffer sent) {
        for (int i = 0; i < links.size(); i++) {
            links.get(i).publish(current.writer(), kind, tick, speed, sent, window);
        }
    }

    private @Nullable Source sourceIfWatched() {
        if (source != null) {
            dropDisconnected();
            if (links.isEmpty()) {
                forget();
            }
        }
        return source;
    }

    private void dropDisconnected() {
        for (int i = links.size() - 1; i >= 0; i--) {
            if (links.get(i).disconnected() != null) {
                links.remove(i);
            }
        }
    }

    public void close() {
        links.forEach(link -> link.disconnect("The simulation was closed."));
        links.clear();
    }
}
