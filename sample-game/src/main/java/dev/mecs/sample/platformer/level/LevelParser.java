package dev.mecs.sample.platformer.level;

import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns text into a {@link TileMap}: a line for each row and a {@linkplain Tile#symbol symbol} for each tile.
 *
 * <p>Rows are of one length, up to {@value #MAX_WIDTH} by {@value #MAX_HEIGHT} tiles, with one start and at least one
 * exit. Any line ending will do. Blanks at the end of a line, and blank lines around the level, are ignored.
 */
public final class LevelParser {
    private static final int MAX_WIDTH = 512;
    private static final int MAX_HEIGHT = 128;

    private final String source;
    private final List<String> lines;
    private final int firstLine;

    private LevelParser(String source, String text) {
        List<String> all =
                text.stripTrailing().lines().map(String::stripTrailing).toList();
        this.source = source;
        lines = all.stream().dropWhile(String::isEmpty).toList();
        firstLine = 1 + all.size() - lines.size();
    }

    /** Parses a level, which errors call {@code source}. */
    public static TileMap parse(String source, String text) throws LevelException {
        return new LevelParser(source, text).parse();
    }

    private TileMap parse() throws LevelException {
        if (lines.isEmpty()) throw new LevelException(source, "the level is empty.");
        List<List<Tile>> rows = new ArrayList<>();
        for (int row = 0; row < lines.size(); row++) rows.add(parseRow(row));
        checkShape();
        TileMap map = new TileMap(rows);
        checkMarkers(map);
        return map;
    }

    private List<Tile> parseRow(int row) throws LevelException {
        List<Tile> tiles = new ArrayList<>();
        for (int symbol : lines.get(row).codePoints().toArray()) tiles.add(tile(symbol, tiles.size(), row));
        return tiles;
    }

    private Tile tile(int symbol, int column, int row) throws LevelException {
        for (Tile tile : Tile.values()) {
            if (tile.symbol() == symbol) return tile;
        }
        throw errorAt(column, row, "unknown tile " + describe(symbol) + ". The tiles are " + legend() + ".");
    }

    private void checkShape() throws LevelException {
        int width = lines.get(0).length();
        for (int row = 1; row < lines.size(); row++) {
            int length = lines.get(row).length();
            if (length != width) {
                String problem = "this row has " + length + " tiles, but the first has " + width + ".";
                throw errorAt(Math.min(length, width), row, problem + " Make them equal; '.' is air.");
            }
        }
        if (width > MAX_WIDTH || lines.size() > MAX_HEIGHT) {
            String size = "the level is " + width + " by " + lines.size() + " tiles";
            throw new LevelException(source, size + ", over the limit of " + MAX_WIDTH + " by " + MAX_HEIGHT + ".");
        }
    }

    private void checkMarkers(TileMap map) throws LevelException {
        Set<Tile> seen = EnumSet.noneOf(Tile.class);
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                Tile tile = map.tile(column, row);
                if (!seen.add(tile) && tile == Tile.START) {
                    throw errorAt(column, row, "a second start. Keep one 'S'; all players share it.");
                }
                if (tile == Tile.PLATFORM && hasTwoTracks(map, column, row)) {
                    throw errorAt(column, row, "this platform has both a '-' and a '|' track. Keep one.");
                }
            }
        }
        if (!seen.contains(Tile.START)) throw new LevelException(source, "the level has no start. Mark it with 'S'.");
        if (!seen.contains(Tile.EXIT)) throw new LevelException(source, "the level has no exit. Mark one with 'X'.");
    }

    private static boolean hasTwoTracks(TileMap map, int column, int row) {
        return List.of(map.tile(column - 1, row), map.tile(column + 1, row)).contains(Tile.HORIZONTAL_TRACK)
                && List.of(map.tile(column, row - 1), map.tile(column, row + 1)).contains(Tile.VERTICAL_TRACK);
    }

    private LevelException errorAt(int column, int row, String problem) {
        return new LevelException(source, "line " + (firstLine + row) + ", column " + (column + 1) + ": " + problem);
    }

    /** Spells out what would be invisible, or what a console might not show. */
    private static String describe(int symbol) {

        if (symbol > ' ' && symbol <= '~') return "'" + (char) symbol + "'";
        String name = Character.getName(symbol);
        return String.format(Locale.ROOT, "U+%04X", symbol) + (name == null ? "" : " (" + name + ")");
    }

    private static String legend() {
        return Arrays.stream(Tile.values())
                .map(tile -> "'" + tile.symbol() + "' "
                        + tile.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
    }
}
