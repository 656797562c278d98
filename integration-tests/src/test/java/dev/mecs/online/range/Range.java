package dev.mecs.online.range;

import dev.mecs.annotations.AsSeen;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.ServerOnly;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;

/** A shooting range. Its targets swerve at random, and are so small that a tenth of a tick decides a hit. */
@EcsGame
public final class Range {
    public static final int HISTORY = 60;
    public static final int TARGETS = 8;
    public static final float SPEED = 0.25f;
    public static final float RADIUS = 0.025f;
    public static final float TELEPORT = 2;

    @Component(history = HISTORY)
    @Coordinates
    @Predicted
    public record Spot(
            @Precision(1 / 64f) float x, @Precision(1 / 64f) float y) {}

    @Component
    public record Drift(float x, float y) {}

    @Component
    public record Swerving() {}

    /** It moves evenly, so every client runs it ahead. */
    @Component
    @Predicted(everyone = true)
    public record Lift() {}

    @Component
    @Predicted
    public record Score(int shots, int hits) {}

    /** The hits of a rule that reads the present. */
    @Component(singleton = true)
    public record Uncompensated(int hits) {}

    /** Where the last shot found its target. */
    @Component(singleton = true)
    public record Found(long tick, float x, float y) {}

    @Message(input = true)
    public record Shoot(@Recipient Entity shooter, Entity target, float x, float y) {}

    @Query
    interface Seen {
        Entity entity();

        @AsSeen(snap = TELEPORT)
        SpotReader spot();
    }

    @Query
    interface Present {
        Entity entity();

        SpotReader spot();
    }

    private Range() {}

    public static Simulation.Builder builder() {
        return Simulation.builder(RangeRegistry.get());
    }

    @Startup
    static void open(EntityLibrary library) {
        for (int i = 0; i < TARGETS; i++) library.spawn(new Spot(0, 100 * i), new Drift(SPEED, 0), new Swerving());
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Owner(joined.player()), new Score(0, 0));
    }

    @Interpreter
    static void shoot(Shoot shot, ScoreWriter score, EntityQuery<Seen> targets) {
        score.shots(score.shots() + 1);
        for (Seen target : targets.within(shot.x(), shot.y(), RADIUS)) {
            if (target.entity().equals(shot.target())) score.hits(score.hits() + 1);
        }
    }

    @Interpreter
    static void compare(
            Shoot shot,
            UncompensatedWriter plain,
            FoundWriter found,
            EntityQuery<Present> present,
            EntityQuery<Seen> seen,
            Tick tick) {
        Present hit = present.nearestOrNull(shot.x(), shot.y(), RADIUS);
        if (hit != null && hit.entity().equals(shot.target())) plain.hits(plain.hits() + 1);
        Seen target = seen.findOrNull(shot.target());
        if (target != null) {
            found.set(new Found(tick.number(), target.spot().x(), target.spot().y()));
        }
    }

    @EcsSystem
    @With(Swerving.class)
    @ServerOnly
    static void swerve(DriftWriter drift, Rng rng) {
        if (rng.nextInt(10) > 0) return;
        double way = rng.nextInt(360) * Math.PI / 180;
        drift.set(new Drift(SPEED * (float) StrictMath.cos(way), SPEED * (float) StrictMath.sin(way)));
    }

    @EcsSystem
    static void move(SpotWriter spot, DriftReader drift) {
        spot.set(new Spot(spot.x() + drift.x(), spot.y() + drift.y()));
    }
}
