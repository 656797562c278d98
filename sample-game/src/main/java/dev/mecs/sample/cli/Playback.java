package dev.mecs.sample.cli;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.net.Client;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells view systems whether the game is running, how the connection is doing, and which entity the inspector has
 * selected. It is a resource, because a view cannot be given the runner or the inspector.
 */
public final class Playback {
    private final boolean pausable;
    private State state = State.RUNNING;
    private Entity focus = Entity.NONE;

    private @Nullable Client client;
    private boolean showsNetwork;
    private OptionalLong peerLead = OptionalLong.empty();

    public enum State {
        RUNNING,
        PAUSED,
        /** At the end of a replay. */
        REPLAYED
    }

    public Playback(boolean pausable) {
        this.pausable = pausable;
    }

    /** Whether the game can be paused, which an online game cannot. */
    public boolean isPausable() {
        return pausable;
    }

    public State state() {
        return state;
    }

    public boolean isRunning() {
        return state == State.RUNNING;
    }

    /** The entity that the inspector wants a camera to follow. It may be none, dead or hidden from the view. */
    public Entity focus() {
        return focus;
    }

    /** The player's client, while the game is online and the player has asked to see how that is doing. */
    public Optional<Client> inspectedClient() {
        return Optional.ofNullable(showsNetwork ? client : null);
    }

    /** In lockstep, how many ticks the player's view is ahead of its confirmed simulation. */
    public OptionalLong peerLead() {
        return peerLead;
    }

    /** It is called between frames, since a view may not touch a simulation. */
    void measurePeerLead() {
        if (client != null && client.simulation().isPresent()) {
            peerLead = OptionalLong.of(
                    client.view().tickNumber() - client.simulation().get().tickNumber());
        }
    }

    public void toggleNetwork() {
        showsNetwork = !showsNetwork;
    }

    void connect(Client ofPlayer) {
        client = ofPlayer;
    }

    void set(State newState, Entity newFocus) {
        state = newState;
        focus = newFocus;
    }
}
