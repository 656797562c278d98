package dev.mecs.laws.sight;

import dev.mecs.annotations.AlwaysInSight;
import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.SightRadius;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Tick;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A game with sight and every kind of field, which changes itself at random. All changes are made in ticks, so a model
 * that looks after each tick sees every state that views do.
 */
@EcsGame(ticksPerSecond = 60)
public final class Moor {
    static final float FINE = 1 / 64f;
    static final float COARSE = 0.01f;

    private static final int SIDE = 40;

    @Component
    @Coordinates
    public record Place(
            @Precision(FINE) float x, @Precision(FINE) float y) {}

    @Component(scope = Scope.SERVER)
    public record Pace(float x, float y) {}

    @Component
    public record Eyes(@SightRadius float radius) {}

    @Component(scope = Scope.SERVER, toggled = true)
    record Lamp(byte colour, @SightRadius float radius) {}

    @Component
    @AlwaysInSight
    record Tower() {}

    @Component(scope = Scope.SERVER, toggled = true)
    @AlwaysInSight
    record Flare() {}

    @Component(toggled = true)
    record Load(@Precision(COARSE) double weight, long serial, byte grade, short lot, boolean sealed, float exact) {}

    @Component
    record Label(
            @Capacity(7) String text,
            @Precision(COARSE) @Capacity(2) float[] marks) {}

    @Component(scope = Scope.OWNER)
    record Purse(int coins) {}

    @Component(singleton = true)
    record Wind(@Precision(COARSE) float speed) {}

    @Message
    record Stir() {}

    @Message
    record Bang(Entity about, long tick) {}

    @Message
    record Nudge(@Recipient Entity entity) {}

    /** What a view has been told. */
    public static final class Diary {
        final List<Bang> bangs = new ArrayList<>();
        final List<Map.Entry<Entity, RemovalCause>> removals = new ArrayList<>();
        final List<Entity> nudged = new ArrayList<>();
    }

    @EcsView(game = Moor.class)
    public static final class Hut {
        @OnRemoved(Place.class)
        static void lost(Entity entity, RemovalCause cause, @Resource Diary diary) {
            diary.removals.add(Map.entry(entity, cause));
        }

        @Interpreter
        static void hear(Bang bang, @Resource Diary diary) {
            diary.bangs.add(bang);
        }

        @Interpreter
        static void feel(Nudge nudge, @Resource Diary diary) {
            diary.nudged.add(nudge.entity());
        }
    }

    @Startup
    static void begin(EntityLibrary library, Commands commands, Rng rng) {
        for (int i = 0; i < 150; i++) {
            Entity entity = library.spawn(place(rng), pace(rng));
            if (i < 6) {
                library.set(entity, new Owner(1 + i % 3));
                library.set(entity, new Eyes(10));
                commands.sendAbout(entity, new Bang(entity, 0));
            }
        }
        commands.loopback(new Stir());
    }

    @Interpreter
    static void stir(Stir stir, EntityLibrary library, Commands commands, Rng rng, Tick tick) {
        List<Entity> all = library.with();
        for (int left = rng.nextInt(8); left > 0; left--) {
            Entity entity = all.get(rng.nextInt(all.size()));
            if (rng.nextInt(3) == 0) commands.sendAbout(entity, new Bang(entity, tick.number()));
            if (rng.nextInt(3) == 0) commands.send(new Nudge(entity));
            edit(library, entity, all.get(rng.nextInt(all.size())), rng);
        }
        commands.loopback(new Stir());
    }

    private static void edit(EntityLibrary library, Entity entity, Entity other, Rng rng) {
        switch (rng.nextInt(12)) {
            case 0, 1 -> library.spawn(place(rng), pace(rng));
            case 2 -> library.destroy(entity);
            case 3 -> remove(library, entity, rng);
            case 4 -> library.setSingleton(new Wind(number(rng)));
            case 5 -> library.setFor(entity, component(other, rng), 1 + rng.nextInt(40));
            case 6 -> library.set(entity, new Place(number(rng), number(rng)));
            default -> library.set(entity, component(other, rng));
        }
    }

    private static void remove(EntityLibrary library, Entity entity, Rng rng) {
        switch (rng.nextInt(6)) {
            case 0 -> library.remove(entity, Place.class);
            case 1 -> library.remove(entity, ChildOf.class);
            case 2 -> library.remove(entity, VisibleTo.class);
            case 3 -> library.remove(entity, Owner.class);
            case 4 -> library.remove(entity, Flare.class);
            default -> library.remove(entity, Load.class);
        }
    }

    private static Object component(Entity other, Rng rng) {
        return switch (rng.nextInt(14)) {
            case 0 -> new ChildOf(other);
            case 1, 2 -> new Owner(rng.nextInt(4));
            case 3 -> new VisibleTo(rng.nextInt(8));
            case 4 -> new Eyes(rng.nextInt(20) == 0 ? number(rng) : rng.nextInt(12));
            case 5 -> new Lamp((byte) 1, rng.nextFloat(8));
            case 6 -> rng.nextBoolean() ? new Tower() : new Flare();
            case 7, 8 -> new Load(number(rng), rng.nextInt(9) - 4, (byte) rng.nextInt(), (short) 0, true, number(rng));
            case 9 ->
                new Label("éa".repeat(rng.nextInt(3)), rng.nextBoolean() ? new float[0] : new float[] {number(rng), 1});
            case 10 -> new Purse(rng.nextInt());
            case 11 -> pace(rng);
            default -> place(rng);
        };
    }

    private static float number(Rng rng) {
        return switch (rng.nextInt(12)) {
            case 0 -> Float.NaN;
            case 1 -> rng.nextBoolean() ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
            case 2, 3 -> Float.intBitsToFloat(rng.nextInt());
            case 4 -> rng.nextFloat(-140_000, 140_000);
            default -> rng.nextFloat(-1, SIDE);
        };
    }

    private static Place place(Rng rng) {
        return new Place(rng.nextFloat(SIDE), rng.nextInt(SIDE));
    }

    private static Pace pace(Rng rng) {
        return new Pace(rng.nextFloat(-0.3f, 0.3f), rng.nextBoolean() ? 0 : rng.nextFloat(-0.02f, 0.02f));
    }

    @EcsSystem
    static void walk(PlaceWriter place, PaceWriter pace) {
        if (place.x() < 0 || place.x() > SIDE) pace.x(StrictMath.copySign(pace.x(), -place.x()));
        place.x(place.x() + pace.x());
        place.y(place.y() + pace.y());
    }

    @EcsSystem
    static void shift(LoadWriter load, Tick tick) {
        long step = tick.number() / 4 % 2 == 0 ? 3 : -3;
        load.weight(load.weight() + step * 0.3);
        load.serial(load.serial() + step);
        load.grade((byte) (load.grade() + 50));
        load.lot((short) (load.lot() - step));
        load.sealed(step > 0);
        load.exact(load.exact() + step);
    }

    @OnRemoved(Place.class)
    static void burst(Entity entity, Commands commands, Tick tick) {
        commands.sendAbout(entity, new Bang(entity, tick.number()));
    }
}
