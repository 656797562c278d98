package dev.mecs.behaviour.prefabs;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.With;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;

/** A game that spawns prefabs from every kind of method. */
@EcsGame
final class Barracks {
    @Component
    record Health(int points) {}

    @Component
    record Position(float x, float y) {}

    @Component
    record Weapon(int rounds) {}

    @Component(toggled = true)
    record Burning(int heat) {}

    record Slot(@Capacity(3) int[] counts) {}

    @Component
    record Bag(@Capacity(2) Slot[] slots, @Capacity(8) String label) {}

    @Component
    record Cargo(@Capacity(60) long[] cells) {}

    @Component
    record Aims(@Relation(onDestroy = OnDestroy.REMOVE) Entity target) {}

    @Component
    record Nest(Troop breeds) {}

    @Component
    record Banner() {}

    @Component(singleton = true)
    record Score(int points) {}

    @Component(scope = Scope.VIEW)
    record Spark(int size) {}

    @Message
    record Recruit(int points) {}

    @Message
    record Snipe(Entity target) {}

    static final Prefab SCOPE = Prefab.of(new Position(0, 1), new Burning(2));
    static final Prefab GUN = Prefab.of(new Weapon(6)).child(SCOPE);
    static final Prefab HERO =
            Prefab.of(new Health(3), new Position(0, 0)).child(GUN).child(Prefab.of(new Weapon(1)));
    static final Prefab FLASH = Prefab.of(new Spark(3)).child(Prefab.of(new Spark(1)));

    enum Troop implements Prefab {
        GRUNT(Prefab.of(new Health(1))),
        CAPTAIN(HERO);

        private final Prefab definition;

        Troop(Prefab definition) {
            this.definition = definition;
        }

        @Override
        public Prefab definition() {
            return definition;
        }
    }

    private Barracks() {}

    @EcsSystem
    static void breed(Entity entity, NestReader nest, Commands commands) {
        commands.spawn(nest.breeds(), new Position(entity.index(), 0));
    }

    @Interpreter
    static void recruit(Recruit recruit, Commands commands) {
        commands.spawn(Troop.GRUNT);
        commands.spawn(HERO, new Burning(7), new Health(recruit.points()), new Weapon(2));
        commands.spawn(new Health(9));
    }

    @Interpreter
    static void snipe(Snipe snipe, Commands commands) {
        commands.spawn(HERO.child(Prefab.of(new Aims(snipe.target()))));
        commands.spawn(Troop.GRUNT);
    }

    @OnAdded(Banner.class)
    static void rally(Entity entity, EntityLibrary library) {
        library.spawn(GUN, new ChildOf(entity));
    }

    @OnAdded(Weapon.class)
    @With(ChildOf.class)
    static void armed(WeaponReader weapon, @Resource Log log) {
        log.add("armed " + weapon.rounds());
    }

    @EcsView(game = Barracks.class)
    static final class Screen {
        private Screen() {}

        @OnAdded(Banner.class)
        static void flash(Commands commands) {
            commands.spawn(FLASH, new Spark(5));
        }

        @OnRemoved(Banner.class)
        static void dim(EntityLibrary library) {
            for (Entity spark : library.with(Spark.class)) {
                if (library.isAlive(spark) && !library.has(spark, ChildOf.class)) library.destroy(spark);
            }
        }

        @OnRemoved(Spark.class)
        static void faded(Spark spark, @Resource Log log) {
            log.add("faded " + spark.size());
        }
    }
}
