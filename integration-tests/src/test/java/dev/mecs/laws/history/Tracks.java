package dev.mecs.laws.history;

import dev.mecs.annotations.Angle;
import dev.mecs.annotations.AsSeen;
import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import java.util.ArrayList;
import java.util.List;

/** Things that move, come and go, and an input that reports all that its queries give. */
@EcsGame
final class Tracks {
    static final int PLACE_TICKS = 6;
    static final int POSE_TICKS = 2;
    static final float SNAP = 3;

    @Component(history = PLACE_TICKS)
    @Coordinates
    record Place(float x, float y) {}

    @Component(history = POSE_TICKS, toggled = true)
    record Pose(
            @Indexed byte kind,
            @Angle double turn,
            @Capacity(5) String name) {}

    @Component
    record Speed(float x) {}

    @Component
    record Hidden() {}

    @Message(input = true)
    record Look(float x, float y, float radius, byte kind, Entity entity) {}

    /** Destroys every other entity that was seen in a circle. */
    @Message(input = true)
    record Cull(float x, float y, float radius) {}

    @Message(input = true)
    record Fail() {}

    @Message
    record Peek() {}

    record Row(Entity entity, Place place, Pose pose, Place parent) {}

    record Answer(
            List<Row> all,
            int count,
            List<Entity> near,
            Entity nearest,
            boolean found,
            List<Entity> byTurn,
            List<Entity> ofKind) {}

    @Query
    @Without(Hidden.class)
    interface Placed {
        Entity entity();

        @AsSeen(snap = SNAP)
        Place place();

        @AsSeen
        @Maybe
        Pose pose();

        @AsSeen(snap = 0)
        @FromParent
        @Maybe
        Place parent();
    }

    @Query
    @OrderBy(value = Pose.class, field = "turn", descending = true)
    interface Posed {
        Entity entity();

        PoseReader now();

        @AsSeen
        PoseReader pose();
    }

    private Tracks() {}

    static Simulation.Builder builder(Log log) {
        return Simulation.builder(TracksRegistry.get()).resource(Log.class, log);
    }

    @Interpreter
    static void look(Look look, EntityQuery<Placed> placed, EntityQuery<Posed> posed, @Resource Log log) {
        List<Row> all = new ArrayList<>();
        for (Placed each : placed) all.add(new Row(each.entity(), each.place(), each.pose(), each.parent()));
        List<Entity> near = new ArrayList<>();
        for (Placed each : placed.within(look.x(), look.y(), look.radius())) near.add(each.entity());
        Placed nearest = placed.nearestOrNull(look.x(), look.y(), look.radius());
        List<Entity> byTurn = new ArrayList<>();
        for (Posed each : posed) byTurn.add(each.entity());
        List<Entity> ofKind = new ArrayList<>();
        for (Posed each : posed.where(Pose.class, look.kind())) ofKind.add(each.entity());
        log.add(new Answer(
                all,
                placed.count(),
                near,
                nearest == null ? Entity.NONE : nearest.entity(),
                placed.findOrNull(look.entity()) != null,
                byTurn,
                ofKind));
    }

    @Interpreter
    static void cull(Cull cull, EntityQuery<Placed> placed, EntityLibrary library) {
        for (Placed each : placed.within(cull.x(), cull.y(), cull.radius())) {
            if (each.entity().index() % 2 == 0) library.destroy(each.entity());
        }
    }

    @Interpreter
    static void fail(Fail fail, EntityLibrary library) {
        library.spawn(new Place(1, 1));
        throw new IllegalStateException("As asked.");
    }

    @Interpreter
    static void peek(Peek peek, EntityLibrary library) {
        library.query(Placed.class).count();
    }

    /** Each goes there and back, and what has no speed is written without a change. */
    @EcsSystem
    static void move(PlaceWriter place, Speed speed, Tick tick) {
        place.x(place.x() + (tick.number() % 8 < 4 ? speed.x() : -speed.x()));
    }

    @EcsSystem
    static void shed(Entity entity, Pose pose, Rng rng, Commands commands) {
        int roll = rng.nextInt(40);
        if (roll == 0) commands.remove(entity, Pose.class);
        if (roll == 1) commands.destroy(entity);
        if (roll == 2) commands.spawn(new Place(roll, pose.kind()), new Speed(1), pose);
    }
}
