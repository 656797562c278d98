package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.replication.UpdateSource;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link ViewInput}: encodes a view's input messages and sends them to its simulation. Any thread may use
 * it.
 */
final class InputSender implements ViewInput {
    private final FrameBuffer frame = new FrameBuffer();
    private final ShownMoment shown;
    private TypeRegistry registry;
    private int gameRecords;
    private boolean keepsHistory;
    private FrameWriter writer;
    private volatile @Nullable UpdateSource source;

    /** It is completed by {@link #connect}. */
    @SuppressWarnings("NullAway.Init")
    InputSender(ShownMoment shown) {
        this.shown = shown;
    }

    /** Goes over to a view's types and its source in one step, so that no input reaches that in other types. */
    synchronized UpdateSource connect(LoadedView view, Supplier<UpdateSource> connect) {
        UpdateSource connected = connect.get();
        source = connected;
        registry = view.registry;
        gameRecords = view.gameRecords;
        keepsHistory = view.keepsHistory;
        shown.setBlending(view.blendsHistory());
        writer = new FrameWriter(registry);
        return connected;
    }

    @Override
    public int player() {
        return Objects.requireNonNull(source).player();
    }

    @Override
    public synchronized void send(Object given) {
        Object message = DevHooks.get().toGame(given, registry.game());
        int type = registry.message(TypeRegistry.classOf(message));
        if (type >= gameRecords) {
            throw new IllegalArgumentException(
                    registry.factory(type).name() + " is a message of the view, not of the game. Declare it in"
                            + " a package of the game, or queue it for the view itself with Commands.loopback.");
        }
        if (player() == 0) {
            throw new IllegalStateException("This view only watches, so it cannot send. Use join instead of watch.");
        }
        frame.clear();
        writer.message(frame, player(), 1, message);
        Objects.requireNonNull(source).send(keepsHistory ? shown.attachTo(frame) : frame);
    }
}
