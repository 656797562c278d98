package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Collision;
import dev.mecs.sample.platformer.sim.Forces;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Platform;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Size;
import dev.mecs.sample.platformer.sim.Velocity;
import java.util.ArrayList;
import java.util.List;

/** A copy of a moving platform's state, which a bot can advance to predict where the platform will be. */
record PlatformState(Platform track, Position position, Velocity velocity, Size size) {
    static List<PlatformState> all(EntityQuery<BotQueries.PlatformBody> platformBodies) {
        List<PlatformState> all = new ArrayList<>();
        for (BotQueries.PlatformBody body : platformBodies) {
            all.add(new PlatformState(body.track(), body.position(), body.velocity(), body.size()));
        }
        return all;
    }

    /** Where it will be after one tick of that length. */
    PlatformState next(float seconds) {
        if (velocity.x() == 0 && velocity.y() == 0) return this;
        Velocity turned = new Velocity(
                Forces.reverseAtEnds(velocity.x(), position.x(), track.minX(), track.maxX()),
                Forces.reverseAtEnds(velocity.y(), position.y(), track.minY(), track.maxY()));
        Position moved = new Position(position.x() + turned.x() * seconds, position.y() + turned.y() * seconds);
        return new PlatformState(track, moved, turned, size);
    }

    /** Copies of it that stand still, one on each tile of its track. */
    List<PlatformState> stops() {
        List<PlatformState> stops = new ArrayList<>();
        for (int down = 0; down <= Math.round(track.maxY() - track.minY()); down++) {
            for (int right = 0; right <= Math.round(track.maxX() - track.minX()); right++) {
                Position stop = new Position(track.minX() + right, track.minY() + down);
                stops.add(new PlatformState(track, stop, new Velocity(0, 0), size));
            }
        }
        return stops;
    }

    /** Whether its track comes close enough to matter to a move from there. */
    boolean passesNear(Position hero) {
        return hero.x() > track.minX() - Move.HORIZON
                && hero.x() < track.maxX() + Move.HORIZON
                && hero.y() > track.minY() - Move.HORIZON
                && hero.y() < track.maxY() + Move.HORIZON;
    }

    /** The y of a hero that stands on it. */
    float riderY() {
        return position.y() - size.halfHeight() - Heroes.SIZE.halfHeight();
    }

    /** Whether it is under a hero at that x. */
    boolean spans(float x) {
        return Math.abs(x - position.x()) < size.halfWidth() + Heroes.SIZE.halfWidth();
    }

    /** Whether a hero at that position stands on it. */
    boolean carries(Position hero) {
        return spans(hero.x()) && Math.abs(riderY() - hero.y()) < Collision.SKIN;
    }
}
