package dev.mecs.online.race;

import dev.mecs.annotations.AlwaysInSight;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Predictable;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ServerOnly;
import dev.mecs.annotations.SightRadius;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import dev.mecs.runtime.VisibleTo;

/**
 * A game with all that prediction must cope with: inertia, rounded values, posts to bounce off, timers, shots and a
 * lift.
 */
@EcsGame
public final class Race {
    public static final int SHOT_TICKS = 20;
    public static final float FAR = 500;

    @Component
    @Coordinates
    @Predicted
    public record Spot(
            @Precision(1 / 16f) float x, @Precision(1 / 16f) float y) {}

    @Component
    @AlwaysInSight
    public record Speed(
            @Precision(0.1f) float x, @Precision(0.1f) float y) {}

    @Component(scope = Scope.OWNER)
    public record Pedal(int x, int y, boolean fire, long inputs) {}

    @Component(toggled = true)
    public record Boosted() {}

    @Component(toggled = true)
    public record Reloading() {}

    @Component
    public record Post() {}

    @Component(singleton = true)
    public record Wind(@Precision(0.1f) float strength) {}

    @Component
    public record Dent(int depth) {}

    @Component
    public record Fuse(int length) {}

    @Component
    @Predicted(everyone = true)
    public record Lift() {}

    @Component
    public record Gun() {}

    @Component
    public record Shot(Entity gun, long fired, int age) {}

    @Component(scope = Scope.SERVER)
    public record Secret(long value) {}

    @Component
    public record Eyes(@SightRadius float radius) {}

    @Component
    public record Crowd(int steps) {}

    @Message(input = true)
    public record Steer(@Recipient Entity car, int x, int y, boolean fire) {}

    @Message(input = true)
    public record Boost(@Recipient Entity car) {}

    @Message(input = true)
    public record Drop(@Recipient Entity car, long serial) {}

    /** Its interpreter puts a secret in one of several places, if a post is {@link #FAR} away. */
    @Message(input = true)
    public record Bury(@Recipient Entity car, Entity gun, int place) {}

    /** Its interpreter throws on a client whose {@link Rules} are faulty. */
    @Message(input = true)
    public record Honk(@Recipient Entity car) {}

    @Message
    public record Recoil(@Recipient Entity car) {}

    @Message
    @Predicted
    public record Bang(int player, long tick) {}

    @Message
    @Predicted
    public record Fizzled(@Recipient Entity shot) {}

    @Message
    public record Echo() {}

    @Message
    public record Dented(@Recipient Entity car) {}

    @Message
    public record Crash(@Recipient Entity car, Entity post) {}

    public record Rules(int reload, boolean faulty, long secret) {
        public Rules(int reload, boolean faulty) {
            this(reload, faulty, 1);
        }
    }

    @Query
    @With(Post.class)
    public interface Obstacle {
        Entity entity();

        @Previous
        SpotReader spot();
    }

    private Race() {}

    public static Simulation.Builder builder(Rules rules) {
        return Simulation.builder(RaceRegistry.get()).resource(Rules.class, rules);
    }

    @Startup
    static void begin(EntityLibrary library) {
        for (int i = -3; i <= 3; i++) library.spawn(new Post(), new Spot(2 * i, 2));
        library.spawn(new Lift(), new Spot(0, -5));
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        Entity car = library.spawn(
                new Owner(joined.player()), new Spot(0, 0), new Speed(0, 0), new Pedal(0, 0, false, 0), new Eyes(100));
        library.spawn(new Gun(), new ChildOf(car));
    }

    /** The hash shows an input that is lost, doubled or out of order. */
    @Interpreter
    static void steer(Steer steer, PedalWriter pedal) {
        pedal.set(new Pedal(steer.x(), steer.y(), steer.fire(), hash(pedal.inputs(), steer)));
    }

    public static long hash(long before, Steer steer) {
        return before * 31 + 5 + steer.x() + 3L * steer.y();
    }

    @Interpreter
    @Predicted
    static void boost(Boost boost, EntityLibrary library, Commands commands, @Predictable Rng rng) {
        library.setFor(boost.car(), new Boosted(), rng.nextInt(5, 30));
        commands.loopback(new Recoil(boost.car()), 25);
    }

    @Interpreter
    @Predicted
    static void drop(Drop drop, Spot spot, @Resource Rules rules, EntityLibrary library) {
        library.spawn(Prefab.of(new Shot(Entity.NONE, drop.serial(), 0), spot, new Secret(rules.secret()))
                .child(Prefab.of(new Fuse(1))));
    }

    @Interpreter
    @Predicted
    static void bury(Bury bury, EntityQuery<Obstacle> posts, @Resource Rules rules, Commands commands) {
        Obstacle far = posts.nearestOrNull(FAR, FAR, 1);
        if (far == null) return;
        Shot secret = new Shot(Entity.NONE, rules.secret(), 0);
        switch (bury.place()) {
            case 0 -> commands.spawn(secret, new Spot(0, 0));
            case 1 -> commands.spawn(secret, new Spot(FAR, FAR));
            case 2 -> commands.spawn(secret, new ChildOf(far.entity()));
            case 3 -> commands.spawn(Prefab.of(VisibleTo.of(2)).child(Prefab.of(secret)));
            case 4 -> commands.spawn(Prefab.of(new Fuse(1)).child(Prefab.of(secret, VisibleTo.of(2))));
            default -> {
                commands.set(bury.gun(), secret);
                commands.set(bury.gun(), bury.place() == 5 ? VisibleTo.of(2) : new ChildOf(far.entity()));
            }
        }
    }

    @Interpreter
    @Predicted
    static void honk(Honk honk, @Resource Rules rules) {
        if (rules.faulty()) throw new IllegalStateException("The horn is broken.");
    }

    @Interpreter
    @Predicted
    static void recoil(Recoil recoil, SpeedWriter speed) {
        speed.x(speed.x() - 1.37f);
    }

    @Interpreter
    static void crash(Crash crash, EntityLibrary library, Commands commands) {
        library.set(crash.car(), new Dent(1));
        commands.send(new Dented(crash.car()));
        commands.send(new Dented(crash.post()));
        library.destroy(crash.post());
    }

    @EcsSystem
    static void blow(WindWriter wind) {
        wind.strength((wind.strength() + 0.0013f) % 0.2f);
    }

    @EcsSystem
    static void accelerate(
            SpeedWriter speed,
            PedalReader pedal,
            @Maybe BoostedReader boosted,
            @Previous SpotReader spot,
            EntityQuery<Obstacle> posts,
            WindReader wind) {
        float power = boosted == null ? 0.31f + wind.strength() : 0.93f;
        speed.set(new Speed(speed.x() * 0.95f + pedal.x() * power, speed.y() * 0.95f + pedal.y() * power));
        Obstacle post = posts.nearestOrNull(spot.x(), spot.y(), 0.8f);
        if (post != null) speed.y(spot.y() < post.spot().y() ? -2 : 2);
    }

    @EcsSystem
    static final class Motion {
        private Motion() {}

        @Step(1)
        static void drive(SpotWriter spot, SpeedReader speed, Tick tick) {
            spot.x(Math.max(-7, Math.min(7, spot.x() + speed.x() * tick.seconds())));
            spot.y(Math.max(-7, Math.min(7, spot.y() + speed.y() * tick.seconds())));
        }

        @Step(2)
        @With(Lift.class)
        static void lift(SpotWriter spot, Tick tick) {
            spot.x(tick.number() % 100 * 0.013f);
        }

        @Step(3)
        static void fly(Entity entity, SpotWriter spot, ShotWriter shot, Commands commands) {
            spot.x(spot.x() + 0.21f);
            shot.age(shot.age() + 1);
            if (shot.age() == SHOT_TICKS) {
                commands.send(new Fizzled(entity));
                commands.destroy(entity);
            }
        }

        @Step(4)
        @ServerOnly
        static void mill(SpotWriter spot, CrowdWriter crowd, Rng rng) {
            spot.y(spot.y() + rng.nextFloat(-0.1f, 0.1f));
            crowd.steps(crowd.steps() + 1);
        }
    }

    @EcsSystem
    @Predicted
    @With(Gun.class)
    @Without(Reloading.class)
    static void fire(
            Entity gun,
            @FromParent PedalReader pedal,
            @FromParent SpotReader spot,
            @FromParent OwnerReader owner,
            @Resource Rules rules,
            Tick tick,
            @Predictable Rng rng,
            Commands commands) {
        if (pedal == null || spot == null || owner == null || !pedal.fire()) return;
        commands.spawn(
                new Shot(gun, tick.number(), 0),
                new Spot(spot.x(), spot.y() + rng.nextFloat()),
                new Secret(rules.secret()));
        if (rules.reload() > 0) commands.setFor(gun, new Reloading(), rules.reload());
        commands.send(new Bang(owner.player(), tick.number()));
        commands.send(new Echo());
    }
}
