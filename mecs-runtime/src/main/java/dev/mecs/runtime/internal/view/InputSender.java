package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view's {@link ViewInput}. Any thread may use it. */
final class InputSender implements ViewInput {
    private final Catalog catalog;
    private final int gameRecords;
    private final FrameWriter writer;
    private final FrameBuffer frame = new FrameBuffer();
    private volatile @Nullable Feed feed;

    InputSender(Catalog catalog, int gameRecords) {
        this.catalog = catalog;
        this.gameRecords = gameRecords;
        writer = new FrameWriter(catalog);
    }

    void connect(Feed connected) {
        feed = connected;
    }

    Feed feed() {
        return Objects.requireNonNull(feed);
    }

    @Override
    public int player() {
        return feed().player();
    }

    @Override
    public synchronized void send(Object message) {
        int type = catalog.message(Catalog.classOf(message));
        if (type >= gameRecords) {
            throw new IllegalArgumentException(
                    catalog.factory(type).name() + " is a message of the view, not of the game. Declare it in"
                            + " a package of the game, or queue it for the view itself with Commands.loopback.");
        }
        if (player() == 0) {
            throw new IllegalStateException("This view only watches, so it cannot send. Use join instead of watch.");
        }
        frame.clear();
        writer.message(frame, player(), 1, message);
        feed().send(frame);
    }
}
