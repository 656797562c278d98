package dev.mecs.sample.cli;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.PrintWriter;
import java.util.OptionalLong;

/** What the shared commands, clients and server need to know about a game that players join. */
public interface SampleGame {
    /** An update for every other tick, which halves a player's bandwidth. Views interpolate across the gap. */
    int UPDATES_PER_SECOND = 30;

    /** The name of the command that plays it. */
    String name();

    GameRegistry registry();

    int maxPlayers();

    /** A new builder, which has the game's resources. */
    Simulation.Builder simulation();

    /** Gives a view the resources that it shares with the simulation. */
    default View.Builder withResources(View.Builder view) {
        return view;
    }

    /** Makes views that have no systems, for a player that reads the entities itself. */
    default View.Builder plainView() {
        return withResources(View.builder(ViewMirror.plainView(registry())));
    }

    /** Makes the views of bots. */
    View.Builder bots();

    /** Whether a player is sent only what is near. A client that only watches is then sent almost nothing. */
    default boolean hasSight() {
        return false;
    }

    /** The tick in which the round ended, or nothing while it goes on. */
    OptionalLong endTick(Entities entities);

    /** How the round ended, in a few words. */
    String outcome(Entities entities);

    /** The input that asks for a new round. */
    Object restart();

    /** Prints a line for each player. */
    void printPlayers(Entities entities, PrintWriter out);

    /** Tells a program that plays by JSON what it cannot learn from its view, such as the rules. */
    void explain(JsonPlayer player);

    /** A server whose rooms have this game, each with a seed of its own. */
    default Server.Builder server(long seed) {
        return Server.builder(room -> simulation().seed(31 * seed + room.hashCode()))
                .maxPlayersPerRoom(maxPlayers());
    }
}
