package dev.mecs.runtime.net;

import dev.mecs.runtime.Simulation;
import java.io.IOException;

/** Sets up the game of each room. */
@FunctionalInterface
public interface RoomFactory {
    /**
     * The simulation of a room that is being opened or resumed. Several threads may call this at once.
     *
     * @throws RefusedException if there is to be no such room
     */
    Simulation.Builder builder(String room) throws IOException;
}
