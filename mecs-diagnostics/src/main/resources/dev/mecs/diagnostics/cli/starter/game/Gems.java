package game;

import dev.mecs.annotations.*;
import dev.mecs.runtime.*;

/** The rules: each player steers a hero, which collects gems. The server runs them 60 times a second. */
@EcsGame
public final class Gems {
    static final int WIDTH = 960;
    static final int HEIGHT = 540;
    static final float RADIUS = 20;
    static final float SPEED = 300;

    // A component is a record. The compiler generates a PositionReader and a PositionWriter from this one.
    // @Predicted has each window run the rules that move its own hero, so that keys answer at once.
    @Component
    @Coordinates
    @Predicted
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Heading(int x, int y) {}

    @Component
    record Score(int points) {}

    @Component
    record Gem(int worth, float size, float hue) {}

    // A player may send only input, and only to what it owns.
    @Message(input = true)
    record Steer(@Recipient Entity hero, int x, int y) {}

    @Message
    record Reward(@Recipient Entity hero, int points) {}

    @Query
    interface Hero {
        Entity entity();

        OwnerReader owner();

        PositionReader position();
    }

    @Startup
    static void scatter(EntityLibrary library, Rng rng) {
        for (int i = 0; i < 12; i++) library.spawn(anyGem(rng), anywhere(rng));
    }

    // An interpreter handles a message. Its components are those of the message's @Recipient.
    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library, Rng rng) {
        library.spawn(Things.HERO, new Owner(joined.player()), anywhere(rng));
    }

    @Interpreter
    static void leave(PlayerLeft left, EntityQuery<Hero> heroes, EntityLibrary library) {
        for (Hero hero : heroes.where(Owner.class, left.player())) library.destroy(hero.entity());
    }

    @Interpreter
    static void steer(Steer steer, HeadingWriter heading) {
        heading.x(Integer.signum(steer.x())); // A client could send any number.
        heading.y(Integer.signum(steer.y()));
    }

    @Interpreter
    static void reward(Reward reward, ScoreWriter score) {
        score.points(score.points() + reward.points());
    }

    // A system runs for each entity that has what it takes. It runs after the systems that write what it reads.
    @EcsSystem
    static void accelerate(VelocityWriter velocity, HeadingReader heading) {
        velocity.x(velocity.x() + 0.15f * (heading.x() * SPEED - velocity.x()));
        velocity.y(velocity.y() + 0.15f * (heading.y() * SPEED - velocity.y()));
    }

    @EcsSystem
    static void move(PositionWriter at, VelocityReader velocity, Tick tick) {
        at.x(inside(at.x() + velocity.x() * tick.seconds(), WIDTH));
        at.y(inside(at.y() + velocity.y() * tick.seconds(), HEIGHT));
    }

    @EcsSystem
    static void collect(
            Entity self, GemReader gem, PositionReader at, EntityQuery<Hero> heroes, Commands commands, Rng rng) {
        Hero hero = heroes.nearestOrNull(at.x(), at.y(), RADIUS + gem.size());
        if (hero == null) return;
        commands.loopback(new Reward(hero.entity(), gem.worth()));
        commands.destroy(self);
        commands.spawn(anyGem(rng), anywhere(rng));
    }

    private static float inside(float value, int size) {
        return Math.max(RADIUS, Math.min(size - RADIUS, value));
    }

    // Things is generated from src/main/prefabs/game/Things.json.
    private static Things anyGem(Rng rng) {
        return rng.nextInt(4) == 0 ? Things.RUBY : Things.EMERALD;
    }

    private static Position anywhere(Rng rng) {
        return new Position(rng.nextFloat(60, WIDTH - 60), rng.nextFloat(60, HEIGHT - 60));
    }
}
