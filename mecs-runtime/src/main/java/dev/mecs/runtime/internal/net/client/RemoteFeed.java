package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.MessageCheck;
import dev.mecs.runtime.internal.net.RecordKind;
import dev.mecs.runtime.internal.view.Feed;
import org.jspecify.annotations.Nullable;

/** A view's feed from a server. The two kinds differ in how the game arrives. */
public abstract sealed class RemoteFeed implements Feed, Session.Intake permits DeltaFeed, LockstepFeed {
    final Session session;
    final JitterBuffer buffer;
    private final MessageCheck check;

    RemoteFeed(Session session, Catalog catalog) {
        this.session = session;
        buffer = new JitterBuffer(session.ticksPerSecond(), session.request().maxHold());
        check = new MessageCheck(catalog);
    }

    /** Connects, and waits for the state. It gives false if the session has ended instead. */
    public final boolean start() {
        return session.start(this);
    }

    /** Once the session is over, nothing is held back. */
    final @Nullable Arrival nextDue() {
        synchronized (session) {
            return buffer.poll(session.now(), session.ending() != null);
        }
    }

    @Override
    public final int player() {
        return session.player();
    }

    /** What would make the server close the connection fails here, at the call that is to blame. */
    @Override
    public final void send(FrameBuffer input) {
        synchronized (session) {
            check.permitted(input);
            session.send(RecordKind.INPUT, input);
        }
    }

    @Override
    public final @Nullable String disconnected() {
        Ending ending = session.ending();
        return ending == null ? null : ending.reason();
    }

    @Override
    public void disconnect(String reason) {
        session.leave(reason);
    }
}
