package dev.mecs.behaviour.fireworks;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Rockets that live for a few ticks and announce their end, so that their indices are soon used again. */
@EcsGame
public final class Fireworks {
    /** What becomes of a rocket that bursts. */
    public enum End {
        DESTROYED_NEXT_TICK,
        DESTROYED_AT_ONCE,
        LOSES_ITS_FUSE
    }

    @Component
    public record Rocket(int number, End end) {}

    @Component
    public record Fuse(int ticks) {}

    @Component
    public record Ballast(@Capacity(60) long[] weights) {}

    @Component
    public record Height(float metres) {}

    @Component(scope = Scope.VIEW)
    record Sprite(int number) {}

    @Message
    public record Launch(int number, int fuse, End end) {}

    @Message
    public record Burst(@Recipient Entity rocket, int number, long tick) {}

    @Message
    public record Cheer(int number, long tick) {}

    @Message
    record Detonate(@Recipient Entity rocket) {}

    @Message
    public record Whisper(Entity about, int player) {}

    @Interpreter
    static void launch(Launch launch, EntityLibrary library, Commands commands, Tick tick) {
        library.spawn(new Rocket(launch.number(), launch.end()), new Fuse(launch.fuse()));
        commands.send(new Cheer(launch.number(), tick.number()));
    }

    @Interpreter
    static void detonate(Detonate order, Rocket rocket, EntityLibrary library, Commands commands, Tick tick) {
        commands.send(new Burst(order.rocket(), rocket.number(), tick.number()));
        library.destroy(order.rocket());
    }

    @Interpreter
    static void whisper(Whisper whisper, Commands commands) {
        if (whisper.player() == 0) commands.send(new Burst(whisper.about(), 0, 0));
        else commands.send(whisper.player(), new Burst(whisper.about(), 0, 0));
    }

    @EcsSystem
    static void burn(Entity entity, Rocket rocket, FuseWriter fuse, Commands commands, Tick tick) {
        fuse.ticks(fuse.ticks() - 1);
        if (fuse.ticks() == 0 && rocket.end() == End.DESTROYED_AT_ONCE) {
            commands.loopback(new Detonate(entity));
        } else if (fuse.ticks() == 0) {
            commands.send(new Burst(entity, rocket.number(), tick.number()));
            if (rocket.end() == End.LOSES_ITS_FUSE) commands.remove(entity, Fuse.class);
            else commands.destroy(entity);
        }
    }

    @EcsSystem
    static void rise(HeightWriter height) {
        height.metres(height.metres() + 1);
    }

    public static Simulation.Builder builder() {
        return Simulation.builder(FireworksRegistry.get());
    }

    /** What a view has heard and holds. */
    public static final class Notes {
        public final List<Object> heard = new ArrayList<>();
        public final List<String> faults = new ArrayList<>();
        public final List<Integer> added = new ArrayList<>();
        public final Set<Entity> textures = new HashSet<>();
        public final List<Float> drawn = new ArrayList<>();

        void hear(Object message, long tick, Frame frame) {
            heard.add(message);
            if (frame.tickNumber() < tick) faults.add(message + " came before its tick");
        }
    }

    @EcsView(game = Fireworks.class)
    static final class Sky {
        @OnAdded(Rocket.class)
        static void dress(Entity entity, Rocket rocket, Commands commands, @Resource Notes notes) {
            commands.set(entity, new Sprite(rocket.number()));
            notes.added.add(rocket.number());
            notes.textures.add(entity);
        }

        @OnAdded(ChildOf.class)
        static void adopt(ChildOf link, EntityLibrary library, @Resource Notes notes) {
            if (!library.isAlive(link.parent())) notes.faults.add(link + " names an entity that is not there");
        }

        @OnRemoved(Rocket.class)
        static void free(Entity entity, @Resource Notes notes) {
            if (!notes.textures.remove(entity)) notes.faults.add(entity + " was freed twice");
        }

        @Interpreter
        static void burst(Burst burst, Fuse fuse, Sprite sprite, Frame frame, @Resource Notes notes) {
            notes.hear(burst, burst.tick(), frame);
            if (fuse.ticks() != 0 || sprite.number() != burst.number() || !notes.textures.contains(burst.rocket())) {
                notes.faults.add(burst + " found " + fuse + " and " + sprite);
            }
        }

        @Interpreter
        static void cheer(Cheer cheer, Frame frame, @Resource Notes notes) {
            notes.hear(cheer, cheer.tick(), frame);
        }

        @ViewSystem
        static void draw(@Interpolated(snap = 2) HeightReader height, @Resource Notes notes) {
            notes.drawn.add(height.metres());
        }
    }

    public static View.Builder sky(Notes notes) {
        return View.builder(SkyRegistry.get()).resource(Notes.class, notes);
    }
}
