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
     * the later call throws; {@link Simulation#submit} never waits. The room ticks it, and nobody else may close it.
     */
    Simulation simulation();

    /**
     * Pauses the room, sets its speed, and runs actions around its ticks. An action that throws is a
     * {@link ServerListener#warning}. The room updates it, and nobody else may start or close it.
     */
    Runner runner();

    /** The account of each player that has a seat now, connected or awaited. A guest's is empty. */
    SortedMap<Integer, String> players();

    /** What has been sent to each player that is connected now. Like a call on the simulation, it waits for a tick. */
    SortedMap<Integer, PlayerTraffic> traffic();

    /**
     * Has {@link #traffic} count each player's bytes by type and field, from the room's next turn until the result is
     * closed. Players then share none of the work of encoding, so sending takes longer.
     */
    Simulation.Profiling profileTraffic();

    /**
     * The account that last had each player's number, whether or not it is here. The number stays that account's while
     * the game has an entity that the player owns or alone sees. The account is empty where a save does not name it.
     */
    SortedMap<Integer, String> accounts();

    /**
     * Forgets an account's number before the next tick. Once the player has left, a newcomer may get that number, with
     * any entities that the game still has for it.
     */
    void release(String account);

    /**
     * Saves the room after its next tick, without waiting for {@link Server.Builder#saveEvery}. The result completes
     * when the save is on the disk, or exceptionally with why it is not. The room's own thread must not wait for it.
     *
     * @throws IllegalStateException if the server has no {@linkplain Server.Builder#saveIn folder}
     */
    CompletionStage<Room> save();

    /** Takes a player's seat away before the next tick, and tells its client the reason. */
    void kick(int player, String reason);

    /**
     * Ends the game for good before the next tick, tells the clients the reason, and deletes the room's save. It ends a
     * room that hangs too.
     */
    void end(String reason);

    /** Completes when the room has closed, or exceptionally with what made it fail or kept it from being saved. */
    CompletionStage<Room> ended();
}
