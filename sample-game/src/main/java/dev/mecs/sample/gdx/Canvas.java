package dev.mecs.sample.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.ArrayList;
import java.util.List;

/**
 * The drawing surface of a libGDX window, which view systems take as a resource. Lengths are in the art's pixels, y
 * points down, and colours are 0xRRGGBB.
 */
public final class Canvas implements AutoCloseable {
    public static final int WHITE = 0xffffff;
    public static final int INK = 0x140f22;
    public static final int LETTER_WIDTH = 6;

    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!-/+<>'";
    static final int MIN_WIDTH = 400;
    static final int MIN_HEIGHT = 225;
    private static final int RING_SIDES = 48;
    private static final int SPRITES_PER_BATCH = 4000;

    private final Atlas atlas;
    private final SpriteBatch batch = new SpriteBatch(SPRITES_PER_BATCH);
    private final Matrix4 projection = new Matrix4();
    private float left;
    private float top;
    private float zoom = 1;

    /** Loads the sprite sheets of these names, which lie beside a class. */
    Canvas(Class<?> owner, List<String> sheets) {
        List<SpriteSheet> all = new ArrayList<>(List.of(read(Canvas.class, "font.txt")));
        for (String name : sheets) all.add(read(owner, name));
        atlas = new Atlas(all);
        // With premultiplied alpha, a colour whose alpha is 0 adds light. Glows then need no other blend mode.
        batch.setBlendFunction(GL20.GL_ONE, GL20.GL_ONE_MINUS_SRC_ALPHA);
    }

    private static SpriteSheet read(Class<?> owner, String name) {
        return new SpriteSheet(name, BundledFiles.text(owner, name));
    }

    void begin() {
        ScreenUtils.clear(0.03f, 0.02f, 0.06f, 1);
        batch.begin();
    }

    void end() {
        batch.end();
    }

    /** The window's width in its own pixels, which on some displays are not those of the mouse. */
    public int windowWidth() {
        return Math.max(1, Gdx.graphics.getBackBufferWidth());
    }

    public int windowHeight() {
        return Math.max(1, Gdx.graphics.getBackBufferHeight());
    }

    /** The largest whole zoom, which keeps pixel art even, at which enough of a game is visible. */
    public int pixelZoom() {
        return Math.max(1, Math.min(windowWidth() / MIN_WIDTH, windowHeight() / MIN_HEIGHT));
    }

    /** From now on, draws with that point in the middle of the window. */
    public void lookAt(float x, float y, float newZoom) {
        zoom = newZoom;
        // Rounded to whole pixels of the window, or seams would flicker between tiles.
        left = Math.round(x * zoom - windowWidth() / 2f) / zoom;
        top = Math.round(y * zoom - windowHeight() / 2f) / zoom;
        batch.setProjectionMatrix(projection.setToOrtho(left, left + width(), top + height(), top, -1, 1));
    }

    /** From now on, draws with the origin in the window's top left corner. */
    public void overlay() {
        overlay(pixelZoom());
    }

    public void overlay(int newZoom) {
        lookAt(windowWidth() / 2f / newZoom, windowHeight() / 2f / newZoom, newZoom);
    }

    public float left() {
        return left;
    }

    public float top() {
        return top;
    }

    public float width() {
        return windowWidth() / zoom;
    }

    public float height() {
        return windowHeight() / zoom;
    }

    /** Whether anything within that distance of a point is visible. */
    public boolean shows(float x, float y, float radius) {
        return x + radius > left && x - radius < left + width() && y + radius > top && y - radius < top + height();
    }

    public TextureRegion sprite(String name, int frame) {
        return atlas.find(name, frame, 0);
    }

    public TextureRegion sprite(String name, int frame, int variant) {
        return atlas.find(name, frame, variant);
    }

    /** Draws a sprite from its top left corner, multiplied by a colour. */
    public void draw(TextureRegion sprite, float x, float y, int tint) {
        setColour(tint, 1, 1);
        batch.draw(sprite, x, y);
    }

    /** Draws a sprite with the middle of its bottom edge at a point. A flash above 0 brightens it. */
    public void drawStanding(TextureRegion sprite, float x, float bottom, boolean mirrored, float flash) {
        float width = mirrored ? -sprite.getRegionWidth() : sprite.getRegionWidth();
        float height = sprite.getRegionHeight();
        setColour(WHITE, 1, 1);
        batch.draw(sprite, x - width / 2, bottom - height, width, height);
        for (float light = flash; light > 0; light--) {
            setColour(WHITE, Math.min(1, light), 0);
            batch.draw(sprite, x - width / 2, bottom - height, width, height);
        }
    }

    /** Draws a sprite centred on a point, scaled and rotated. */
    public void drawRotated(TextureRegion sprite, float x, float y, float scale, float radians) {
        drawRotated(sprite, x, y, scale, radians, false);
    }

    /** A sprite that is flipped, from top to bottom, stays upright when it is turned to the left. */
    public void drawRotated(TextureRegion sprite, float x, float y, float scale, float radians, boolean flipped) {
        float halfWidth = sprite.getRegionWidth() / 2f;
        float halfHeight = sprite.getRegionHeight() / 2f;
        setColour(WHITE, 1, 1);
        batch.draw(
                sprite,
                x - halfWidth,
                y - halfHeight,
                halfWidth,
                halfHeight,
                2 * halfWidth,
                2 * halfHeight,
                scale,
                flipped ? -scale : scale,
                radians * MathUtils.radiansToDegrees);
    }

    /** Draws a sprite stretched over a rectangle around a point, multiplied by a colour and partly clear. */
    public void drawTinted(TextureRegion sprite, float x, float y, float width, float height, int tint, float alpha) {
        setColour(tint, alpha, alpha);
        batch.draw(sprite, x - width / 2, y - height / 2, width, height);
    }

    /** Adds a straight band of light, which starts at a point. */
    public void beam(float x, float y, float radians, float length, float width, int colour, float strength) {
        setColour(colour, strength, 0);
        float degrees = radians * MathUtils.radiansToDegrees;
        batch.draw(sprite(Atlas.SOLID, 0), x, y - width / 2, 0, width / 2, length, width, 1, 1, degrees);
    }

    /** Adds a circle of light. */
    public void ring(float x, float y, float radius, float width, int colour, float strength) {
        float step = MathUtils.PI2 / RING_SIDES;
        for (int side = 0; side < RING_SIDES; side++) {
            float radians = side * step;
            float fromX = x + radius * (float) Math.cos(radians);
            float fromY = y + radius * (float) Math.sin(radians);
            beam(fromX, fromY, radians + (MathUtils.PI + step) / 2, radius * step, width, colour, strength);
        }
    }

    public void fill(float x, float y, float width, float height, int colour, float alpha) {
        setColour(colour, alpha, alpha);
        batch.draw(sprite(Atlas.SOLID, 0), x, y, width, height);
    }

    /** Adds a round patch of light. */
    public void glow(float x, float y, float radius, int colour, float strength) {
        setColour(colour, strength, 0);
        batch.draw(sprite(Atlas.GLOW, 0), x - radius, y - radius, 2 * radius, 2 * radius);
    }

    /** Writes capitals, digits and some punctuation, with a shadow. Size 1 is five pixels high. */
    public void text(String text, float x, float y, int size, int colour) {
        letters(text, x + 1, y + 1, size, INK);
        letters(text, x, y, size, colour);
    }

    /** Writes a line with its middle at a point. */
    public void label(String text, float x, float y, int size, int colour) {
        text(text, Math.round(x - text.length() * LETTER_WIDTH * size / 2f), y, size, colour);
    }

    /** Writes a line in the middle of the overlay. */
    public void centredText(String text, float y, int size, int colour) {
        label(text, width() / 2, y, size, colour);
    }

    private void letters(String text, float x, float y, int size, int colour) {
        setColour(colour, 1, 1);
        for (int i = 0; i < text.length(); i++) {
            int letter = LETTERS.indexOf(Character.toUpperCase(text.charAt(i)));
            if (letter < 0) continue;
            TextureRegion glyph = sprite("font", letter);
            batch.draw(
                    glyph,
                    x + i * LETTER_WIDTH * size,
                    y,
                    glyph.getRegionWidth() * size,
                    glyph.getRegionHeight() * size);
        }
    }

    private void setColour(int colour, float strength, float alpha) {
        float scale = strength / 255;
        batch.setColor((colour >> 16 & 0xff) * scale, (colour >> 8 & 0xff) * scale, (colour & 0xff) * scale, alpha);
    }

    @Override
    public void close() {
        batch.dispose();
        atlas.close();
    }
}
