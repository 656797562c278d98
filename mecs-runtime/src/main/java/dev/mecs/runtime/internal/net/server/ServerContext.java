package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.server.save.RoomSaver;
import dev.mecs.runtime.internal.net.server.save.SaveBudget;
import dev.mecs.runtime.internal.net.server.save.SaveFolder;
import dev.mecs.runtime.internal.net.server.seat.Limits;
import dev.mecs.runtime.internal.net.server.seat.LockstepRelay;
import dev.mecs.runtime.internal.service.IgnoredWarnings;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.runtime.spi.GameDescriptor;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings and services that all parts of one server share. Any thread may use it.
 *
 * @param recordings where lockstep rooms keep theirs, or null if rooms send deltas
 * @param revealsHidden whether the game has accepted that lockstep hides nothing
 * @param hasAccounts whether the server has an authenticator
 */
record ServerContext(
        ServerTransport transport,
        Limits limits,
        ServerCounters stats,
        List<ServerListener> listeners,
        @Nullable SaveFolder saves,
        SaveBudget saveBudget,
        @Nullable Path recordings,
        boolean revealsHidden,
        boolean hasAccounts) {
    /** Calls every listener. An exception from one becomes a warning, and harms nothing else. */
    void notifyListeners(Consumer<ServerListener> event) {
        for (int i = 0; i < listeners.size(); i++) {
            try {
                event.accept(listeners.get(i));
            } catch (Throwable e) {
                warn("A listener failed.", e);
            }
        }
    }

    /** Tells the listeners that take warnings, or else the system's logger. */
    void warn(String text, @Nullable Throwable cause) {
        boolean delivered = false;
        for (ServerListener listener : listeners) {
            try {
                delivered |= IgnoredWarnings.isTaken(() -> listener.warning(text, cause));
            } catch (Throwable e) {
                log("A listener failed to take a warning.", e);
            }
        }
        if (!delivered) log(text, cause);
    }

    private static void log(String text, @Nullable Throwable cause) {
        System.getLogger("dev.mecs").log(System.Logger.Level.WARNING, ProtocolText.sanitize(text), cause);
    }

    /** A room's saver, or null if the server saves nothing. */
    @Nullable
    RoomSaver newSaver(String room, HostedSimulation simulation, RoomSaver.Source source) {
        return saves == null
                ? null
                : new RoomSaver(room, simulation, source, saves, saveBudget, transport, limits.saveEvery);
    }

    void checkNothingIsExposed(HostedSimulation simulation, GameDescriptor game) throws RefusedException {
        List<String> exposed =
                recordings == null || revealsHidden ? List.of() : LockstepRelay.exposed(simulation, game);
        if (!exposed.isEmpty()) {
            throw new RefusedException(LockstepRelay.refusal(exposed));
        }
    }
}
