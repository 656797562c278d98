package dev.mecs.sample.cli;

import dev.mecs.runtime.Entity;

/**
 * Tells view systems whether the game is running, and which entity the inspector has selected. It is a resource,
 * because a view cannot be given the runner or the inspector.
 */
public final class Playback {
    private final boolean pausable;
    private State state = State.RUNNING;
    private Entity focus = Entity.NONE;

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

    void set(State newState, Entity newFocus) {
        state = newState;
        focus = newFocus;
    }
}
