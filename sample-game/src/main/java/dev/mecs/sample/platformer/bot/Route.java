package dev.mecs.sample.platformer.bot;

import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The number of ticks from each tile to an exit, which bots use to choose their moves. It assumes that a platform is
 * there whenever it is needed, so a bot waits until it is.
 */
final class Route {
    private static final int NO_WAY = Integer.MAX_VALUE;

    private static final int RIDE_TICKS = 20;

    private final TileMap map;
    private final int[] ticksToExit;

    /** For each tile, the tiles from which one move or a ride leads to it. */
    private final List<List<Edge>> incoming = new ArrayList<>();

    private record Edge(int tile, int ticks) {}

    Route(TileMap map) {
        this.map = map;
        ticksToExit = new int[map.width() * map.height()];
        Arrays.fill(ticksToExit, NO_WAY);
    }

    /** Computes the route. Bots share it, so only the first call does the work. */
    synchronized void compute(List<PlatformState> platforms) {
        if (!incoming.isEmpty()) return;
        for (int tile = 0; tile < ticksToExit.length; tile++) incoming.add(new ArrayList<>());

        Queue<Edge> open = new PriorityQueue<>(Comparator.comparingInt(Edge::ticks));
        for (PlatformState platform : platforms) linkRide(platform.stops());
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                Position standing = new Position(column + 0.5f, row + 1 - Heroes.SIZE.halfHeight());
                if (map.tile(column, row) == Tile.EXIT) open.add(new Edge(tile(standing), 0));
                else linkMoves(standing, platforms);
            }
        }
        findShortestPaths(open);
    }

    TileMap map() {
        return map;
    }

    /** The ticks from there to an exit, or {@link #NO_WAY}. */
    int ticksFrom(Position position) {
        return position.y() < map.height() ? ticksToExit[tile(position)] : NO_WAY;
    }

    private void linkRide(List<PlatformState> stops) {
        for (int i = 1; i < stops.size(); i++) {
            Position one = new Position(
                    stops.get(i - 1).position().x(), stops.get(i - 1).riderY());
            Position other =
                    new Position(stops.get(i).position().x(), stops.get(i).riderY());
            link(one, other, RIDE_TICKS);
            link(other, one, RIDE_TICKS);
        }
    }

    private void linkMoves(Position from, List<PlatformState> platforms) {
        Tile here = map.tileAt(from.x(), from.y());
        if (here == Tile.ROCK || here == Tile.SPIKES) return;
        boolean supported = map.tileAt(from.x(), from.y() + 1) == Tile.ROCK;
        List<PlatformState> near = new ArrayList<>();
        for (PlatformState platform : platforms) {
            if (!platform.passesNear(from)) continue;
            List<PlatformState> stops = platform.stops();
            List<PlatformState> underfoot =
                    stops.stream().filter(stop -> stop.carries(from)).toList();
            supported |= !underfoot.isEmpty();
            // A platform that the hero stands on cannot also be elsewhere on its track, so its other stops are reached
            // only by riding it.
            near.addAll(underfoot.isEmpty() ? stops : underfoot);
        }
        if (!supported) return;

        for (Move move : Move.from(from.x())) {
            MoveSimulator.path(map, near, from, move)
                    .ifPresent(path -> link(from, path.get(path.size() - 1), path.size()));
        }
    }

    private void link(Position from, Position to, int ticks) {
        if (from.y() >= 0 && to.y() >= 0) incoming.get(tile(to)).add(new Edge(tile(from), ticks));
    }

    /** Dijkstra's algorithm, backward from the exits. */
    private void findShortestPaths(Queue<Edge> open) {
        while (!open.isEmpty()) {
            Edge reached = open.remove();
            if (reached.ticks() >= ticksToExit[reached.tile()]) continue;
            ticksToExit[reached.tile()] = reached.ticks();
            for (Edge edge : incoming.get(reached.tile())) {
                open.add(new Edge(edge.tile(), reached.ticks() + edge.ticks()));
            }
        }
    }

    private int tile(Position position) {
        return TileMap.cell(position.y()) * map.width() + TileMap.cell(position.x());
    }
}
