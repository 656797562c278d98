package game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFontCache;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.MathUtils;
import dev.mecs.annotations.*;
import dev.mecs.runtime.*;

/** A view: it has a copy of the game, draws that in each frame, and answers with input. */
@EcsView(game = Gems.class)
final class Screen {
    private static final Color DARK = Color.valueOf("161b2e");
    private static final Color LIGHT = Color.valueOf("1b2138");
    private static final Color SHADOW = Color.valueOf("0e1120");
    private static final int TILE = 60;

    @ViewSystem
    static void readKeys(Entity hero, OwnerReader owner, HeadingReader heading, ViewInput input) {
        if (owner.player() != input.player()) return;
        int x = held(Keys.RIGHT, Keys.D) - held(Keys.LEFT, Keys.A);
        int y = held(Keys.UP, Keys.W) - held(Keys.DOWN, Keys.S);
        if (x != heading.x() || y != heading.y()) input.send(new Gems.Steer(hero, x, y));
    }

    @ViewSystem(order = 1)
    static void drawFloor(@Resource ShapeRenderer shapes) {
        for (int x = 0; x < Gems.WIDTH; x += TILE) {
            for (int y = 0; y < Gems.HEIGHT; y += TILE) {
                shapes.setColor((x + y) / TILE % 2 == 0 ? DARK : LIGHT);
                shapes.rect(x, y, TILE, TILE);
            }
        }
    }

    @ViewSystem(order = 2)
    @OrderBy(value = Gems.Position.class, field = "y", descending = true)
    static void drawGem(GemReader gem, PositionReader at, Frame frame, @Resource ShapeRenderer shapes) {
        float size = gem.size();
        float x = at.x();
        float y = at.y() + 3 * MathUtils.sin(3 * (float) frame.totalSeconds() + x);
        shapes.setColor(SHADOW);
        shapes.ellipse(x - size * 0.7f, at.y() - size - 12, size * 1.4f, 6);
        shapes.setColor(color(gem.hue(), 0.55f, 1));
        shapes.triangle(x, y + size, x, y - size, x - size * 0.75f, y);
        shapes.setColor(color(gem.hue(), 0.85f, 0.75f));
        shapes.triangle(x, y + size, x, y - size, x + size * 0.75f, y);
    }

    // @Interpolated blends the last two ticks, so that motion is smooth at any frame rate.
    @ViewSystem(order = 3)
    static void drawHero(
            OwnerReader owner, @Interpolated PositionReader at, HeadingReader heading, @Resource ShapeRenderer shapes) {
        float r = Gems.RADIUS;
        shapes.setColor(SHADOW);
        shapes.ellipse(at.x() - r, at.y() - r - 5, 2 * r, 12);
        shapes.setColor(colorOf(owner));
        shapes.circle(at.x(), at.y(), r, 40);
        for (int side = -1; side <= 1; side += 2) {
            float x = at.x() + side * r * 0.36f + heading.x() * 3;
            float y = at.y() + r * 0.2f + heading.y() * 3;
            shapes.setColor(Color.WHITE);
            shapes.circle(x, y, r * 0.3f, 20);
            shapes.setColor(SHADOW);
            shapes.circle(x + heading.x() * 2, y + heading.y() * 2, r * 0.15f, 20);
        }
    }

    @ViewSystem(order = 4)
    static void drawScore(OwnerReader owner, ScoreReader score, ViewInput input, @Resource BitmapFontCache text) {
        String name = owner.player() == input.player() ? "You" : "Player " + owner.player();
        text.setColor(colorOf(owner));
        text.addText(name + ": " + score.points(), 16, Gems.HEIGHT + 6 - 22 * owner.player());
    }

    private static int held(int key, int otherKey) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(otherKey) ? 1 : 0;
    }

    private static Color colorOf(OwnerReader owner) {
        return color(owner.player() * 200, 0.6f, 1);
    }

    private static Color color(float hue, float saturation, float value) {
        return new Color(0, 0, 0, 1).fromHsv(hue, saturation, value);
    }
}
