package dev.mecs.laws.colony;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.annotations.WithAny;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Tick;

/** The game that {@link PlainColony} restates. No outcome here depends on the order of rows. */
@EcsGame
final class Colony {
    static final int WALL = 6;
    static final int FULL_HEALTH = 9;

    @Component
    record Health(int points) {}

    @Component(toggled = true)
    record Shield(int charge) {}

    @Component
    record Position(int x) {}

    @Component
    record Speed(int x) {}

    @Component
    record Sight(int x, int previousX) {}

    @Component(toggled = true)
    record Depth(int levels) {}

    @Component
    record Egg(Entity mother, long laidAt) {}

    @Component
    record Asleep() {}

    @Component(toggled = true)
    record Poisoned() {}

    @Component(toggled = true)
    record Winged() {}

    @Component
    record Target(@Relation(onDestroy = OnDestroy.KEEP) Entity entity) {}

    @Component(toggled = true)
    record Leader(@Relation(onDestroy = OnDestroy.REMOVE) Entity entity) {}

    @Component(singleton = true)
    record Wind(int force) {}

    @Component(singleton = true)
    record Census(int awake, int health, int shields) {}

    @Component(singleton = true)
    record Graveyard(int graves) {}

    @Message(input = true)
    record Hurt(@Recipient Entity entity, int points) {}

    @Message
    record Cure(@Recipient Entity entity) {}

    @Message
    record Adopt(Entity parent, Entity child) {}

    @Message
    record Gust(int force) {}

    @Message
    record Plague(int x) {}

    @Message
    record Split(@Recipient Entity entity) {}

    /** Sent in an order that the rules fix. */
    @Message
    record Event(Kind kind, Entity entity, int value) {}

    /** Sent in the order of rows. */
    @Message
    record Cry(Entity entity, int value) {}

    enum Kind {
        ADOPTED,
        REFUSED,
        SPLIT,
        FELL_ASLEEP,
        HEALTH_CHANGED,
        DIED,
        LOST_LEADER,
        POISONED,
        WIND_CHANGED
    }

    @Query
    interface Located {
        PositionReader position();

        @Previous
        PositionReader before();
    }

    @Query
    @Without(Asleep.class)
    interface Awake {
        Entity entity();

        HealthReader health();

        @Maybe
        ShieldReader shield();
    }

    @Query
    @Without(Shield.class)
    interface Exposed {
        Entity entity();

        PositionReader position();

        HealthWriter health();
    }

    private static final Prefab SHELL = Prefab.of(new Egg(Entity.NONE, 0), new Depth(0));

    private Colony() {}

    @Startup
    static void begin(EntityLibrary library) {
        library.setSingleton(new Wind(1));
    }

    @EcsSystem
    static final class Steer {
        private Steer() {}

        @Step(1)
        @With(Winged.class)
        static void drift(SpeedWriter speed, WindReader wind) {
            speed.x(speed.x() + Integer.signum(wind.force() - speed.x()));
        }

        @Step(2)
        static void brake(SpeedWriter speed, @Previous PositionReader position) {
            if (position.x() == WALL && speed.x() > 0) speed.x(0);
        }
    }

    @EcsSystem
    @Without(Asleep.class)
    static void move(PositionWriter position, Speed speed) {
        position.x(Math.max(0, Math.min(WALL, position.x() + speed.x())));
    }

    @EcsSystem
    static void look(SightWriter sight, TargetReader target, EntityQuery<Located> located) {
        Located seen = located.findOrNull(target.entity());
        sight.set(
                seen == null
                        ? new Sight(-1, -1)
                        : new Sight(seen.position().x(), seen.before().x()));
    }

    @EcsSystem
    static void nest(DepthWriter depth, @FromParent DepthReader parent) {
        depth.levels(parent == null ? 0 : parent.levels() + 1);
    }

    @EcsSystem(every = 3, offset = 1)
    @With(Poisoned.class)
    static void poison(HealthWriter health, @Maybe ShieldReader shield) {
        health.points(Math.max(0, health.points() - (shield == null ? 2 : 1)));
    }

    @EcsSystem
    static void count(CensusWriter census, EntityQuery<Awake> awake) {
        int health = 0;
        int shields = 0;
        for (Awake one : awake) {
            health += one.health().points();
            shields += one.shield() == null ? 0 : one.shield().charge();
        }
        census.set(new Census(awake.count(), health, shields));
    }

    /** Children are left out: whether a cascade or their own command came first would show the order of rows. */
    @EcsSystem
    @Without(ChildOf.class)
    static void die(Entity entity, HealthReader health, Commands commands) {
        if (health.points() == 0) commands.destroy(entity);
    }

    @EcsSystem(every = 4)
    @WithAny({Winged.class, Leader.class})
    static void lay(Entity entity, @Previous Health health, Tick tick, Commands commands) {
        if (health.points() == FULL_HEALTH) {
            Prefab yolk = Prefab.of(new Egg(entity, -tick.number()), new Depth(0));
            commands.spawn(SHELL.child(yolk), new Egg(entity, tick.number()), new ChildOf(entity));
            commands.loopback(new Hurt(entity, 1), 2);
        }
    }

    @EcsSystem
    @With(Poisoned.class)
    static void spit(Entity entity, Target target, SightReader sight, Commands commands) {
        if (sight.x() <= 0) {
            commands.setFor(
                    target.entity(),
                    new Poisoned(),
                    1 + Math.floorMod(target.entity().index(), 3));
            commands.send(new Cry(entity, sight.x()));
        }
    }

    @Interpreter
    static void adopt(Adopt adopt, EntityLibrary library, Commands commands) {
        boolean adopted = library.set(adopt.child(), new ChildOf(adopt.parent()));
        commands.send(new Event(adopted ? Kind.ADOPTED : Kind.REFUSED, adopt.child(), 0));
    }

    @Interpreter
    static void cure(Cure cure, HealthWriter health, EntityLibrary library) {
        library.remove(cure.entity(), Poisoned.class);
        health.points(health.points() + 1);
    }

    @Interpreter
    static void gust(GustReader gust, WindWriter wind) {
        wind.force(gust.force());
    }

    @Interpreter
    static void hurt(Hurt hurt, HealthWriter health, Sender sender, Commands commands) {
        health.points(Math.max(0, health.points() - hurt.points()));
        commands.send(new Cry(hurt.entity(), sender.player()));
    }

    @Interpreter
    static void hurtShield(HurtReader hurt, ShieldWriter shield, Commands commands) {
        shield.charge(shield.charge() - 1);
        if (shield.charge() <= 0) commands.remove(hurt.entity(), Shield.class);
    }

    @Interpreter
    static void plague(Plague plague, EntityQuery<Exposed> exposed, EntityLibrary library) {
        for (Exposed one : exposed) {
            if (one.position().x() == plague.x()) {
                library.setFor(one.entity(), new Poisoned(), library.ticksLeft(one.entity(), Poisoned.class) + 2);
                one.health().points(Math.max(0, one.health().points() - 1));
            }
        }
    }

    @Interpreter
    static void split(Split split, PositionReader position, EntityLibrary library, Commands commands) {
        Entity twin = library.spawn(position.toRecord(), new Health(FULL_HEALTH), new Leader(split.entity()));
        commands.send(new Event(Kind.SPLIT, twin, position.x()));
    }

    @OnAdded(Asleep.class)
    static void onAsleep(Entity entity, Commands commands) {
        commands.send(new Event(Kind.FELL_ASLEEP, entity, 0));
    }

    @OnChanged(Health.class)
    static void onHealthChanged(Entity entity, HealthReader health, EntityLibrary library, Commands commands) {
        if (health.points() <= 2) library.setFor(entity, new Asleep(), 4);
        commands.send(new Event(Kind.HEALTH_CHANGED, entity, health.points()));
    }

    @OnRemoved(Health.class)
    static void onHealthRemoved(Entity entity, Health last, GraveyardWriter graveyard, Commands commands) {
        graveyard.graves(graveyard.graves() + 1);
        commands.send(new Event(Kind.DIED, entity, last.points()));
    }

    @OnRemoved(Leader.class)
    static void onLeaderLost(Entity entity, LeaderReader last, Commands commands) {
        commands.send(new Event(Kind.LOST_LEADER, entity, last.entity().index()));
    }

    @OnAdded(Poisoned.class)
    static void onPoisoned(Entity entity, HealthReader health, Commands commands) {
        commands.loopback(new Cure(entity), 5);
        commands.send(new Event(Kind.POISONED, entity, health.points()));
    }

    @OnChanged(Wind.class)
    static void onWindChanged(WindReader wind, Commands commands) {
        commands.send(new Event(Kind.WIND_CHANGED, Entity.NONE, wind.force()));
    }
}
