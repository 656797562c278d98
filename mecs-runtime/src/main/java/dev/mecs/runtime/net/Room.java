package dev.mecs.runtime.net;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import java.util.SortedMap;
import java.util.concurrent.CompletionStage;

/** One game on a {@link Server}. Any thread may use it. */
public interface Room {
    /** The name that clients ask for. */
    String name();

    /**
     * The game. Any thread may call it, and waits while the room is ticking or another thread is in a call. Use
     * {@link Simulation#betweenTicks} to keep several calls together. If two rooms' threads would wait for each other,
     * the later call throws; {@link Simulation#submit} never waits. The room ticks and closes it.
     */
    Simulation simulation();

    /**
     * Pauses the room, sets its speed, and runs actions around its ticks. The room updates and closes it, and fails if
     * you start or close it.
     */
    Runner runner();

    /** The account of each player that has a seat now, connected or awaited. A guest's is empty. */
    SortedMap<Integer, String> players();

    /** Takes a player's seat away before the next tick, and tells its client the reason. */
    void kick(int player, String reason);

    /** Ends the game for good before the next tick, tells the clients the reason, and deletes the room's save. */
    void end(String reason);

    /** Completes when the room has closed, or exceptionally with what made it fail or kept it from being saved. */
    CompletionStage<Room> ended();
}
