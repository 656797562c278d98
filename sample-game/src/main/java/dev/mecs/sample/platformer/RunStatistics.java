package dev.mecs.sample.platformer;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.TickReport;
import dev.mecs.sample.platformer.sim.Escaped;
import dev.mecs.sample.platformer.sim.Events;
import dev.mecs.sample.platformer.sim.Score;
import java.io.PrintWriter;
import java.util.Locale;

/**
 * Counts the shots, kills and pickups of a run from the messages that the simulation sent, and prints them with the
 * scores.
 */
final class RunStatistics {
    private int shots;
    private int kills;
    private int pickups;

    void add(TickReport report) {
        shots += report.sent(Events.ShotFired.class).size();
        kills += report.sent(Events.EnemyDied.class).size();
        pickups += report.sent(Events.Collected.class).size();
    }

    void print(Entities entities, PrintWriter out) {
        out.println("shots: " + shots + ", enemies defeated: " + kills + ", pickups: " + pickups);
        printPlayers(entities, out);
    }

    static void printPlayers(Entities entities, PrintWriter out) {
        for (Entity player : entities.with(Score.class)) {
            Score score = entities.get(player, Score.class);
            out.printf(
                    Locale.ROOT,
                    "player %d: %s, coins: %d, deaths: %d%n",
                    entities.get(player, Owner.class).player(),
                    entities.has(player, Escaped.class) ? "escaped" : "still inside",
                    score.coins(),
                    score.deaths());
        }
    }
}
