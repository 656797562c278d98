package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.When;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.arena.sim.Components.Body;
import dev.mecs.sample.arena.sim.Components.Bullet;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Fresh;
import dev.mecs.sample.arena.sim.Components.Look;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Spawner;
import dev.mecs.sample.arena.sim.Components.Sprite;
import dev.mecs.sample.arena.sim.Components.Title;
import dev.mecs.sample.arena.sim.Inputs.Restart;
import dev.mecs.sample.arena.sim.Queries.Player;
import dev.mecs.sample.arena.sim.Queries.Prey;
import dev.mecs.sample.arena.sim.Queries.Target;
import java.util.List;

/** Takes the game from the lobby through the waves to the result, and back. */
final class Matches {
    private static final int PILLAR_SPACING = 16;

    /** The next wave comes when only so many enemies are left. */
    private static final int STRAGGLERS = 40;

    private Matches() {}

    @Message
    record Finish(Phase outcome) {}

    @Query
    @With(Spawner.class)
    interface Pending {
        Entity entity();
    }

    @Startup
    static void raisePillars(EntityLibrary library, Rng rng) {
        for (int x = PILLAR_SPACING; x < Arena.WIDTH; x += PILLAR_SPACING) {
            for (int y = PILLAR_SPACING / 2; y < Arena.HEIGHT; y += PILLAR_SPACING) {
                Position at = new Position(x + rng.nextInt(-3, 4), y + rng.nextInt(-3, 4));
                if (Arena.fromCentre(at.x(), at.y()) < 4 * Arena.RING) continue;
                library.spawn(at, new Pillar(), new Body(Movement.PILLAR_RADIUS), new Look(Sprite.PILLAR));
            }
        }
    }

    @EcsSystem
    static final class Referee {
        private Referee() {}

        @Step(1)
        @When(value = Match.class, is = "LOBBY")
        static void start(MatchWriter match, EntityQuery<Prey> heroes, Tick tick) {
            for (Prey hero : heroes) {
                if (Arena.fromCentre(hero.position().x(), hero.position().y()) > Arena.RING) return;
            }
            if (heroes.count() > 0) match.set(new Match(Phase.PLAYING, 0, tick.number(), 0));
        }

        @Step(2)
        @When(value = Match.class, is = "PLAYING")
        static void advance(
                MatchWriter match,
                EntityQuery<Prey> heroes,
                EntityQuery<Target> enemies,
                EntityQuery<Pending> spawners,
                Tick tick,
                Commands commands) {
            if (heroes.count() == 0) {
                commands.loopback(new Finish(Phase.LOST));
            } else if (spawners.count() == 0 && enemies.count() <= STRAGGLERS && match.wave() < Arena.WAVES.size()) {
                commands.spawn(Arena.WAVES.get(match.wave()));
                match.set(new Match(Phase.PLAYING, match.wave() + 1, tick.number(), 0));
            }
        }
    }

    @Interpreter
    @When(value = Match.class, is = "PLAYING")
    static void finish(
            Finish finish, MatchWriter match, EntityQuery<Player> ranking, EntityLibrary library, Tick tick) {
        int best = ranking.count() == 0 ? 0 : ranking.iterator().next().owner().player();
        match.set(new Match(finish.outcome(), match.wave(), tick.number(), best));
        if (finish.outcome() == Phase.WON) clear(library);
    }

    @Interpreter
    @When(
            value = Match.class,
            is = {"WON", "LOST"})
    static void restart(Restart restart, EntityQuery<Player> players, EntityLibrary library, Tick tick) {
        openLobby(library, tick);
        for (Player player : players) {
            Heroes.spawn(player.owner().player(), library);
            library.destroy(player.entity());
        }
    }

    /** Clears the arena, and lays out one of each weapon to try. */
    static void openLobby(EntityLibrary library, Tick tick) {
        clear(library);
        library.setSingleton(new Match(Phase.LOBBY, 0, tick.number(), 0));
        float x = Arena.CENTRE_X - 2 * (Weapon.values().length + 1);
        for (Weapon weapon : Weapon.values()) {
            x += 4;
            library.spawn(weapon, new Position(x, Arena.CENTRE_Y + Arena.RING + 5), new Fresh());
        }
    }

    private static void clear(EntityLibrary library) {
        for (Class<?> type : List.of(Title.class, Enemy.class, Bullet.class, Pickup.class)) {
            library.with(type).forEach(library::destroy);
        }
    }
}
