package dev.mecs.sample.bench.prefab;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.With;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;

/** Each nest makes a goblin in every tick, in one of four ways, and each goblin lives for one tick. */
@EcsGame
final class Hatchery {
    @Component
    record Nest(float x) {}

    @Component
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Health(int points, int max) {}

    @Component
    record Body(float radius, float mass) {}

    @Component
    record Enemy() {}

    @Component
    record Weapon(int rounds) {}

    @Message
    record Hatch(float x) {}

    private static final Prefab GOBLIN =
            Prefab.of(new Position(0, 0), new Velocity(1, 0), new Health(5, 5), new Body(0.5f, 2), new Enemy());
    private static final Prefab ARMED =
            GOBLIN.child(Prefab.of(new Weapon(6), new Position(0, 1))).child(Prefab.of(new Weapon(1)));

    private Hatchery() {}

    @EcsSystem
    static void records(NestReader nest, Commands commands) {
        commands.spawn(new Position(nest.x(), 0), new Velocity(1, 0), new Health(5, 5), new Body(0.5f, 2), new Enemy());
    }

    @EcsSystem
    static void prefab(NestReader nest, Commands commands) {
        commands.spawn(GOBLIN, new Position(nest.x(), 0));
    }

    /** Without a prefab, a child needs its parent's handle, which only an interpreter gets. */
    @EcsSystem
    static void recordsWithChildren(NestReader nest, Commands commands) {
        commands.loopback(new Hatch(nest.x()));
    }

    @Interpreter
    static void hatch(HatchReader hatch, EntityLibrary library) {
        Entity goblin = library.spawn(
                new Position(hatch.x(), 0), new Velocity(1, 0), new Health(5, 5), new Body(0.5f, 2), new Enemy());
        library.spawn(new Weapon(6), new Position(0, 1), new ChildOf(goblin));
        library.spawn(new Weapon(1), new ChildOf(goblin));
    }

    @EcsSystem
    static void prefabWithChildren(NestReader nest, Commands commands) {
        commands.spawn(ARMED, new Position(nest.x(), 0));
    }

    @EcsSystem
    @With(Enemy.class)
    static void die(Entity entity, Commands commands) {
        commands.destroy(entity);
    }
}
