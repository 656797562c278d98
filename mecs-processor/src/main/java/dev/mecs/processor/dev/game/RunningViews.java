package dev.mecs.processor.dev.game;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open views on the newest code. Only its own thread may touch a view, so each is reloaded just before its
 * next frame.
 */
final class RunningViews {
    /** How soon a client asks a server again whose code it does not have yet. Each try holds up a frame. */
    private static final long RETRY_NANOS = 500_000_000;

    /** The wait doubles up to this, which is well within the time for which a seat is held. */
    private static final long LAST_RETRY_NANOS = 4_000_000_000L;

    private static final class Tracked {
        volatile ViewBuilder builder;
        volatile DevHooks.@Nullable RemoteClient client;
        volatile boolean due;
        long lastTry = System.nanoTime() - RETRY_NANOS;
        long wait = RETRY_NANOS;

        Tracked(ViewBuilder builder) {
            this.builder = builder;
        }

        boolean isLeftBehind() {
            DevHooks.RemoteClient own = client;
            return own != null && own.isLeftBehind();
        }
    }

    private final Map<View, Tracked> views = new ConcurrentHashMap<>();
    private final Messages messages;

    RunningViews(Messages messages) {
        this.messages = messages;
    }

    void runs(View view, ViewBuilder builder) {
        views.computeIfAbsent(view, key -> new Tracked(builder)).builder = builder;
    }

    void belongsTo(View view, DevHooks.RemoteClient client) {
        Objects.requireNonNull(views.get(view)).client = client;
    }

    void closed(Object view) {
        views.remove(view);
    }

    boolean isEmpty() {
        return views.isEmpty();
    }

    /** Throws if any view, or the game that its client runs, could not take that code. */
    void check(CodeVersion code) {
        for (Tracked view : views.values()) {
            code.update(view.builder).checkResources();
            DevHooks.RemoteClient client = view.client;
            if (client != null && client.game() instanceof SimulationBuilder game) code.update(game);
        }
    }

    void markAllDue() {
        views.values().forEach(view -> view.due = true);
    }

    /** Whether the view will be reloaded, which may mend its connection. */
    boolean awaitsReload(View view) {
        Tracked tracked = views.get(view);
        return tracked != null && (tracked.due || tracked.isLeftBehind());
    }

    /** A client whose server is in another process may get its code before or after that, so it keeps trying. */
    void reloadIfDue(View view) {
        Tracked tracked = views.get(view);
        if (tracked == null) return;
        boolean own = tracked.due;
        long waited = System.nanoTime() - tracked.lastTry;
        if (!own && !(tracked.isLeftBehind() && waited >= tracked.wait)) return;
        boolean isFirstTry = own || waited > 2 * LAST_RETRY_NANOS;
        tracked.wait = isFirstTry ? RETRY_NANOS : Math.min(2 * tracked.wait, LAST_RETRY_NANOS);
        tracked.due = false;
        tryReload(view, tracked, own, isFirstTry);
    }

    /** {@code own} says that this process has new code, and not just its server. */
    private void tryReload(View view, Tracked tracked, boolean own, boolean isFirstTry) {
        String name = tracked.builder.descriptor().name();
        try {
            try {
                reload(view, tracked, Migration.none());
            } catch (MigrationException loss) {
                // The simulation has its new code by now, so the view cannot wait for an answer.
                reload(view, tracked, Migration.none().allowAnyLoss());
                messages.say(
                        "The view " + name + " has lost data of its own: " + String.join("; ", loss.causes()) + ".");
            }
            if ((messages.clear(Messages.Topic.VIEW) || (!own && isFirstTry)) && tracked.client != null) {
                messages.say("The server has reloaded, and this client has joined it again with its own code.");
            }
        } catch (TickException inOldCode) {
            throw inOldCode;
        } catch (IOException | RuntimeException | LinkageError refusal) {
            String text = "The view " + name + " goes on with its old code. " + refusal.getMessage();
            if (messages.keep(Messages.Topic.VIEW, text) || own) messages.say(text);
        } finally {
            tracked.lastTry = System.nanoTime();
        }
    }

    /** The builders are the old ones. The engine has them updated, like any that main gives it. */
    private static void reload(View view, Tracked tracked, Migration migration) throws IOException {
        DevHooks.RemoteClient client = tracked.client;
        Simulation.Builder game = client == null ? null : client.game();
        if (client == null || game == null) view.reload(tracked.builder, migration);
        else client.reload(tracked.builder, game, migration);
    }
}
