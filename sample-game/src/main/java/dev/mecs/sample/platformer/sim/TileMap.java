package dev.mecs.sample.platformer.sim;

import java.util.List;

/** The tiles of a level. They never change, so this is a fixed resource on the heap, not a component. */
public final class TileMap {
    private final List<List<Tile>> rows;

    /** Takes at least one row, from the top down, all of one length. */
    public TileMap(List<List<Tile>> rows) {
        this.rows = rows.stream().map(List::copyOf).toList();
    }

    /** The column or row that a coordinate lies in. */
    public static int cell(float coordinate) {
        return (int) Math.floor(coordinate);
    }

    public int width() {
        return rows.get(0).size();
    }

    public int height() {
        return rows.size();
    }

    /** Rock surrounds the map, except below, where spikes end a fall. */
    public Tile tile(int column, int row) {
        if (column < 0 || column >= width() || row < 0) return Tile.ROCK;
        return row < height() ? rows.get(row).get(column) : Tile.SPIKES;
    }

    /**
     * The tile to draw. Below the map, rock continues under rock, since no entity can get there to touch the spikes.
     */
    public Tile shown(int column, int row) {
        return tile(column, Math.min(row, height() - 1)) == Tile.ROCK ? Tile.ROCK : tile(column, row);
    }

    public Tile tileAt(float x, float y) {
        return tile(cell(x), cell(y));
    }

    /** Whether there is no rock on the horizontal line between two points. */
    public boolean isClear(float fromX, float toX, float y) {
        for (int column = cell(Math.min(fromX, toX)); column <= cell(Math.max(fromX, toX)); column++) {
            if (tile(column, cell(y)) == Tile.ROCK) return false;
        }
        return true;
    }
}
