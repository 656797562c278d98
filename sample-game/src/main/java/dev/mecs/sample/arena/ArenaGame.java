package dev.mecs.sample.arena;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.arena.bot.Bot;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.ArenaRegistry;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Inputs.Restart;
import dev.mecs.sample.arena.sim.Senses;
import dev.mecs.sample.cli.SampleGame;
import java.io.PrintWriter;
import java.util.List;
import java.util.OptionalLong;

/** The arena, as the shared commands and the server see it. */
public final class ArenaGame implements SampleGame {
    private static final List<String> RULES = List.of(
            "Survive the waves and kill the Boss. Your hero is the Hero whose Owner is you.",
            "The match starts when all heroes are within " + Arena.RING + " of " + Arena.CENTRE_X + ", "
                    + Arena.CENTRE_Y + ". Positions are in tiles, and y grows downward.",
            "You get only the enemies, bullets and pickups that are near.",
            "An enemy has Health but no Hero. Horde counts them all, and Radar has a bit for each cell of "
                    + Senses.RADAR_CELL + " tiles with one.",
            "Steer sets where you walk, the angle that you aim at in radians, and the trigger, until the next Steer.",
            "Dash makes you fast and safe for a moment, unless you are Winded.",
            "Lance hits all enemies on a line at once, unless you are Charging.",
            "Walk over a Pickup to take it. Restart leads from the result back to the lobby.");

    /** For {@code mecs replay --game}. */
    public static Simulation.Builder builder() {
        return Simulation.builder(ArenaRegistry.get());
    }

    @Override
    public String name() {
        return "arena";
    }

    @Override
    public GameRegistry registry() {
        return ArenaRegistry.get();
    }

    @Override
    public int maxPlayers() {
        return Arena.MAX_PLAYERS;
    }

    @Override
    public Simulation.Builder simulation() {
        return builder();
    }

    @Override
    public View.Builder bots() {
        return Bot.builder();
    }

    @Override
    public boolean hasSight() {
        return true;
    }

    @Override
    public OptionalLong endTick(Entities entities) {
        Match match = entities.singleton(Match.class);
        boolean over = match.phase() == Phase.WON || match.phase() == Phase.LOST;
        return over ? OptionalLong.of(match.since()) : OptionalLong.empty();
    }

    @Override
    public String outcome(Entities entities) {
        Match match = entities.singleton(Match.class);
        return match.phase() == Phase.WON ? "won" : "lost in wave " + match.wave();
    }

    @Override
    public Object restart() {
        return new Restart();
    }

    @Override
    public void printPlayers(Entities entities, PrintWriter out) {
        entities.with(Hero.class).stream()
                .map(hero -> "player " + entities.get(hero, Owner.class).player() + ": health: "
                        + entities.get(hero, Health.class).points() + ", kills: "
                        + entities.get(hero, Hero.class).kills())
                .sorted()
                .forEach(out::println);
    }

    @Override
    public void explain(JsonPlayer player) {
        player.note("rules", RULES);
    }
}
