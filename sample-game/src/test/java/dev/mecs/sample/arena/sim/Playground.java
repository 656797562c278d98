package dev.mecs.sample.arena.sim;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Fired;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Components.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs the whole game, with {@code verify} on, and closes it after the test. */
final class Playground implements AfterEachCallback {
    static final float X = Arena.CENTRE_X;
    static final float Y = Arena.CENTRE_Y;

    final Simulation sim = ArenaGame.builder().verify(true).build();
    private final List<TickReport> reports = new ArrayList<>();

    void join(int players) {
        for (int player = 1; player <= players; player++) sim.submit(new PlayerJoined(player));
        advance(1);
    }

    /** Starts a match that has no waves left, on an empty floor. Player 1 stands in the centre, and has no shield. */
    Entity fight(int players) {
        join(players);
        sim.edit().setSingleton(new Match(Phase.PLAYING, Wave.values().length, 0, 0));
        all(Pickup.class).forEach(sim.edit()::destroy);
        all(Pillar.class).forEach(sim.edit()::destroy);
        all(Hero.class).forEach(hero -> sim.edit().remove(hero, Shielded.class));
        place(hero(1), 0, 0);
        return hero(1);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        sim.close();
    }

    /** Places are counted from the centre. */
    void place(Entity entity, float x, float y) {
        sim.edit().set(entity, new Position(X + x, Y + y));
    }

    Entity spawn(Prefab prefab, float x, float y) {
        return sim.edit().spawn(prefab, new Position(X + x, Y + y));
    }

    /** An enemy that stands still, and has a thousand points. */
    Entity dummy(float x, float y) {
        return spawn(Foe.GRUB.with(new Enemy(0, 0, 0, 1), new Health(1000, 1000)), x, y);
    }

    /** A bullet of that player's, which is about to hit whatever is there. */
    void shoot(Shot shot, int player, Entity target) {
        Position at = get(target, Position.class);
        sim.edit().spawn(shot, at, new Velocity(0, 0), new Fired(player, at.x(), at.y()));
    }

    void advance(int ticks) {
        for (int i = 0; i < ticks; i++) {
            sim.tick();
            reports.add(sim.report());
        }
    }

    /** Ticks until the condition holds, and gives the number of ticks. It fails after 20 seconds of play. */
    int until(BooleanSupplier condition) {
        int ticks = 0;
        while (!condition.getAsBoolean()) {
            assertWithMessage("ticks waited").that(++ticks).isAtMost(1200);
            advance(1);
        }
        return ticks;
    }

    Match match() {
        return sim.entities().singleton(Match.class);
    }

    List<Entity> all(Class<?> component) {
        return sim.entities().with(component);
    }

    Entity hero(int player) {
        return all(Hero.class).stream()
                .filter(hero -> get(hero, Owner.class).player() == player)
                .findFirst()
                .orElseThrow();
    }

    <C> C get(Entity entity, Class<C> component) {
        return sim.entities().get(entity, component);
    }

    boolean has(Entity entity, Class<?> component) {
        return sim.entities().has(entity, component);
    }

    int health(Entity entity) {
        return get(entity, Health.class).points();
    }

    float x(Entity entity) {
        return get(entity, Position.class).x() - X;
    }

    float y(Entity entity) {
        return get(entity, Position.class).y() - Y;
    }

    double distance(Entity one, Entity other) {
        return Math.hypot(x(one) - x(other), y(one) - y(other));
    }

    /** Every message of the type that was sent since the start. */
    <M> List<M> sent(Class<M> message) {
        return reports.stream().flatMap(report -> report.sent(message).stream()).toList();
    }
}
