package dev.mecs.sample.platformer.terminal;

import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.screen.Screen;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * The drawing surface of a terminal, which view systems take as a resource. A tile is two characters wide and one high.
 * It uses only ASCII, which every locale shows, and colours are indices into the usual palette of 256.
 */
final class TextCanvas {
    static final int PER_TILE = 2;
    static final int BLACK = 16;

    private final Screen screen;
    private int left;
    private int top;

    TextCanvas(Screen screen) {
        this.screen = screen;
    }

    int columns() {
        return screen.getTerminalSize().getColumns();
    }

    int rows() {
        return screen.getTerminalSize().getRows();
    }

    /** Puts that point of the cave in the middle. */
    void lookAt(float x, float y) {
        left = Math.round(x * PER_TILE - columns() / 2f);
        top = Math.round(y - rows() / 2f);
    }

    /** The cave's coordinate under a column of the terminal. */
    float x(int column) {
        return (left + column + 0.5f) / PER_TILE;
    }

    float y(int row) {
        return top + row + 0.5f;
    }

    /** Writes text centred on a point of the cave. */
    void place(String text, float x, float y, int colour) {
        write(text, Math.round(x * PER_TILE - text.length() / 2f) - left, TileMap.cell(y) - top, colour, BLACK);
    }

    /** Writes a whole row, with the text in its middle. */
    void banner(String text, int row, int colour, int background) {
        write(" ".repeat(columns()), 0, row, colour, background);
        write(text, Math.max(0, (columns() - text.length()) / 2), row, colour, background);
    }

    void write(String text, int column, int row, int colour, int background) {
        TextCharacter style = TextCharacter.DEFAULT_CHARACTER
                .withForegroundColor(new TextColor.Indexed(colour))
                .withBackgroundColor(new TextColor.Indexed(background));
        for (int i = 0; i < text.length(); i++) {
            screen.setCharacter(column + i, row, style.withCharacter(text.charAt(i)));
        }
    }
}
