package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.spi.GameDescriptor;

/**
 * A room's part in a reload of its simulation. It is called inside {@code betweenTicks}, and may call the simulation.
 */
public interface ReloadListener {
    /**
     * Throws if the room cannot run that game. Otherwise it submits all input that it holds, which is then converted.
     */
    void prepare(GameDescriptor next);

    /** The reload can no longer be refused. This is the last moment at which the old world may be touched. */
    void leaveOldWorld();

    /** The simulation runs the new game. */
    void reloaded();
}
