package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.engine.Hosted;
import dev.mecs.runtime.internal.net.Port;
import dev.mecs.runtime.internal.net.server.Limits;
import dev.mecs.runtime.internal.net.server.Relay;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all the parts of one server share.
 *
 * @param recordings where lockstep rooms keep theirs, or null if rooms send deltas
 * @param revealsHidden whether the game has accepted that lockstep hides nothing
 */
record House(
        Port port,
        Limits limits,
        ServerStats stats,
        List<ServerListener> listeners,
        @Nullable Saves saves,
        @Nullable Path recordings,
        boolean revealsHidden) {

    /** Tells every listener. One that throws is warned of, and harms nothing else. */
    void tell(Consumer<ServerListener> event) {
        for (int i = 0; i < listeners.size(); i++) {
            try {
                event.accept(listeners.get(i));
            } catch (RuntimeException | AssertionError e) {
                warn("A listener failed.", e);
            }
        }
    }

    void warn(String text, @Nullable Throwable cause) {
        for (ServerListener listener : listeners) {
            try {
                listener.warning(text, cause);
            } catch (RuntimeException nobodyLeftToTell) {
                if (cause != null && cause != nobodyLeftToTell) cause.addSuppressed(nobodyLeftToTell);
            }
        }
    }

    void checkNothingIsExposed(Hosted simulation) throws RefusedException {
        List<String> exposed = Relay.exposed(simulation.catalog().game());
        if (recordings != null && !revealsHidden && !exposed.isEmpty()) {
            throw new RefusedException("Lockstep hides nothing: every peer would have the OWNER or SERVER components "
                    + String.join(", ", exposed) + ". Send deltas instead, or accept that with revealHiddenState().");
        }
    }
}
