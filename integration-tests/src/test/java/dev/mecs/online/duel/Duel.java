package dev.mecs.online.duel;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;

/** A game with no annotation for prediction, whose players walk, and fire shots that take each other's indices. */
@EcsGame
public final class Duel {
    @Component
    public record Fighter(int player, int speed, int x) {}

    /** Each has its own id. */
    @Component
    public record Shot(int id) {}

    @Component
    public record Fuse(int ticks) {}

    @Component
    public record Tail() {}

    @Component(singleton = true)
    public record Gate(boolean open) {}

    @Message(input = true)
    public record Walk(int speed) {}

    @Message(input = true)
    public record Fire(int id, int ticks) {}

    @Message(input = true)
    public record Open() {}

    /** Its interpreter throws unless the gate is open. */
    @Message(input = true)
    public record Enter() {}

    @Message
    public record Fired(int id) {}

    @Message
    public record Burst(@Recipient Entity shot) {}

    @Query
    public interface Fighters {
        FighterWriter fighter();
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Fighter(joined.player(), 0, 0));
    }

    @Interpreter
    static void walk(Walk walk, Sender sender, EntityQuery<Fighters> fighters) {
        for (Fighters each : fighters) {
            if (each.fighter().player() == sender.player()) each.fighter().speed(walk.speed());
        }
    }

    @Interpreter
    static void fire(Fire fire, EntityLibrary library, Commands commands) {
        library.spawn(Prefab.of(new Shot(fire.id()), new Fuse(fire.ticks())).child(Prefab.of(new Tail())));
        commands.send(new Fired(fire.id()));
    }

    @Interpreter
    static void open(Open open, GateWriter gate) {
        gate.open(true);
    }

    @Interpreter
    static void enter(Enter enter, GateReader gate, EntityLibrary library) {
        library.spawn(new Shot(-1));
        if (!gate.open()) throw new IllegalStateException("the gate is shut");
    }

    @EcsSystem
    static void move(FighterWriter fighter) {
        fighter.x(fighter.x() + fighter.speed());
    }

    @EcsSystem
    static void burn(Entity entity, FuseWriter fuse, Commands commands) {
        fuse.ticks(fuse.ticks() - 1);
        if (fuse.ticks() == 0) {
            commands.send(new Burst(entity));
            commands.destroy(entity);
        }
    }

    /** What a view has been shown. Shots are listed by id. */
    public static final class Log {
        public int tails;
        public int removed;

        public final List<Integer> added = new ArrayList<>();
        public final List<Integer> fired = new ArrayList<>();
        public final List<Integer> burst = new ArrayList<>();
        public int resets;
    }

    @EcsView(game = Duel.class)
    public static final class Stands {
        /** What a renderer would keep: the shot that an entity was when it was added. */
        @Component(scope = Scope.VIEW)
        public record Sprite(int id) {}

        @OnAdded(Shot.class)
        static void show(Entity entity, Shot shot, EntityLibrary library, @Resource Log log) {
            library.set(entity, new Sprite(shot.id()));
            log.added.add(shot.id());
        }

        @OnRemoved(Shot.class)
        static void hide(@Resource Log log) {
            log.removed++;
        }

        @OnAdded(Tail.class)
        static void trail(@Resource Log log) {
            log.tails++;
        }

        @OnRemoved(Fighter.class)
        static void lose(RemovalCause cause, @Resource Log log) {
            if (cause == RemovalCause.RESET) log.resets++;
        }

        @Interpreter
        static void hearFired(Fired fired, @Resource Log log) {
            log.fired.add(fired.id());
        }

        @Interpreter
        static void hearBurst(Burst burst, ShotReader shot, @Resource Log log) {
            log.burst.add(shot.id());
        }
    }

    public static Simulation.Builder builder() {
        return Simulation.builder(DuelRegistry.get());
    }

    public static View.Builder view(Log log) {
        return View.builder(StandsRegistry.get()).resource(Log.class, log);
    }
}
