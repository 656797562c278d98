package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.sample.platformer.sim.Contact;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Enemy;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Knockback;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Steer;
import dev.mecs.sample.platformer.sim.TileMap;
import dev.mecs.sample.platformer.sim.Velocity;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plays one hero: it shoots the enemies in its line of fire, and otherwise makes for the exit, a move at a time. */
public final class Bot {
    private static final float FIRING_RANGE = 8;
    private static final float LINE_OF_FIRE = 0.4f;

    /** Bots set off this far apart, or they would all walk in each other's boots. */
    private static final int STAGGER_TICKS = 30;

    private final int player;
    private final Route route;
    private int ticksToWait;
    private @Nullable Move move;
    private int moveTicks;

    public Bot(int player, Route route) {
        this.player = player;
        this.route = route;
        ticksToWait = (player - 1) * STAGGER_TICKS;
    }

    public int player() {
        return player;
    }

    /** The input for the next tick, or nothing while the player has no hero. Call it once per tick. */
    public Optional<Steer> decide(Entities entities) {
        for (Entity hero : entities.with(Hero.class)) {
            if (entities.get(hero, Owner.class).player() == player) return Optional.of(steer(entities, hero));
        }
        move = null;
        return Optional.empty();
    }

    private Steer steer(Entities entities, Entity hero) {
        Position position = entities.get(hero, Position.class);
        boolean grounded = entities.get(hero, Contact.class).ground();
        boolean reeling = entities.has(hero, Knockback.class);
        if (move != null) {
            boolean arrived = grounded && move.run(position.x()) == Direction.NONE;
            if (!arrived && !reeling && ++moveTicks < Move.MAX_TICKS) {
                boolean rising = entities.get(hero, Velocity.class).y() < 0;
                return new Steer(hero, move.run(position.x()), move.jump() && rising, false);
            }
            move = null;
        }

        Controls controls = entities.get(hero, Controls.class);
        Direction enemy = nearestTarget(entities, position);
        if (enemy != Direction.NONE) {
            return new Steer(hero, controls.facing() == enemy ? Direction.NONE : enemy, false, true);
        }
        if (ticksToWait > 0) ticksToWait--;
        // Only a fresh press jumps, so a held button has to come up first.
        if (ticksToWait == 0 && grounded && !reeling && !controls.jump()) return startMove(entities, hero, position);
        return new Steer(hero, Direction.NONE, false, false);
    }

    private Steer startMove(Entities entities, Entity hero, Position position) {
        // The route was surveyed from the middles of tiles, so that is where to wait, unless a platform is underfoot.
        boolean riding = !entities.get(hero, Contact.class).platform().isNone();
        Move wait = new Move(riding ? position.x() : TileMap.cell(position.x()) + 0.5f, false);
        Move next = Planner.choose(route, entities, position).orElse(wait);
        move = next;
        moveTicks = 0;
        return new Steer(hero, next.run(position.x()), next.jump(), false);
    }

    private Direction nearestTarget(Entities entities, Position hero) {
        Direction way = Direction.NONE;
        float nearest = FIRING_RANGE;
        for (Entity enemy : entities.with(Enemy.class)) {
            Position at = entities.get(enemy, Position.class);
            float distance = Math.abs(at.x() - hero.x());
            boolean inLine = Math.abs(at.y() - hero.y()) < LINE_OF_FIRE;
            if (distance < nearest && inLine && route.map().isClear(hero.x(), at.x(), hero.y())) {
                nearest = distance;
                way = Direction.of(at.x() - hero.x());
            }
        }
        return way;
    }
}
