package dev.mecs.sample.platformer.bot;

import dev.mecs.sample.platformer.sim.Collision;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Forces;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import dev.mecs.sample.platformer.sim.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Simulates a {@link Move} before a bot makes it, with the game's own rules for falling and colliding. */
final class MoveSimulator {
    private static final float SECONDS = 1f / Platformer.TICKS_PER_SECOND;
    private static final int NONE = -1;

    private final TileMap map;
    private final List<PlatformState> platforms;
    private float x;
    private float y;
    private float fallSpeed;
    private boolean grounded;
    private int ridden = NONE;

    private MoveSimulator(TileMap map, List<PlatformState> platforms, Position start) {
        this.map = map;
        this.platforms = new ArrayList<>(platforms);
        x = start.x();
        y = start.y();
        for (int i = 0; i < platforms.size(); i++) {
            if (platforms.get(i).carries(start)) ridden = i;
        }
    }

    /** A standing hero's position in each tick of a move, or nothing if the move is fatal or does not arrive. */
    static Optional<List<Position>> path(TileMap map, List<PlatformState> platforms, Position start, Move move) {
        return new MoveSimulator(map, platforms, start).play(move);
    }

    private Optional<List<Position>> play(Move move) {
        List<Position> path = new ArrayList<>();
        fallSpeed = move.jump() ? -Forces.JUMP_SPEED : Forces.applyGravity(0, SECONDS);
        while (path.size() < Move.MAX_TICKS) {
            float before = x;
            tick(move.run(x));
            path.add(new Position(x, y));
            Tile tile = map.tileAt(x, y);
            if (tile == Tile.EXIT || (tile != Tile.SPIKES && grounded && move.run(x) == Direction.NONE)) {
                return Optional.of(path);
            }
            if (tile == Tile.SPIKES || (grounded && x == before)) break;
        }
        return Optional.empty();
    }

    private void tick(Direction run) {
        platforms.replaceAll(platform -> platform.next(SECONDS));
        if (ridden != NONE) {
            Velocity carried = platforms.get(ridden).velocity();
            x = Collision.slideX(map, x, y, Heroes.SIZE, carried.x() * SECONDS);
            y = Collision.slideY(map, x, y, Heroes.SIZE, carried.y() * SECONDS);
        }
        x = Collision.slideX(map, x, y, Heroes.SIZE, run.sign() * Forces.RUN_SPEED * SECONDS);
        moveVertically();
    }

    private void moveVertically() {
        float dy = fallSpeed * SECONDS;
        ridden = NONE;
        for (int i = 0; i < platforms.size(); i++) {
            PlatformState platform = platforms.get(i);
            float gap = platform.riderY() - y;
            if (platform.spans(x)
                    && Collision.lands(gap, dy, platform.velocity().y() * SECONDS)) {
                dy = gap;
                ridden = i;
            }
        }
        float wanted = y + dy;
        y = Collision.slideY(map, x, y, Heroes.SIZE, dy);
        if (y < wanted) ridden = NONE;
        grounded = y < wanted || ridden != NONE;
        fallSpeed = Forces.applyGravity(grounded || y != wanted ? 0 : fallSpeed, SECONDS);
    }
}
