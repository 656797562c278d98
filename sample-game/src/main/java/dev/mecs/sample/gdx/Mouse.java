package dev.mecs.sample.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputAdapter;

/**
 * Gives view systems the mouse's place, its buttons and its movement since the last frame. Distances are in the
 * window's own pixels.
 */
public final class Mouse extends InputAdapter {
    private float notches;

    @Override
    public boolean scrolled(float sideways, float down) {
        notches -= down;
        return true;
    }

    /** How far the wheel turned away from the user since the last call. */
    public float takeNotches() {
        float taken = notches;
        notches = 0;
        return taken;
    }

    public float x() {
        return Gdx.input.getX() * Gdx.graphics.getBackBufferScale();
    }

    public float y() {
        return Gdx.input.getY() * Gdx.graphics.getBackBufferScale();
    }

    public float draggedX() {
        return isDragging() ? Gdx.input.getDeltaX() * Gdx.graphics.getBackBufferScale() : 0;
    }

    public float draggedY() {
        return isDragging() ? Gdx.input.getDeltaY() * Gdx.graphics.getBackBufferScale() : 0;
    }

    /** Whether a button, given as libGDX's code, is down. It is also true for a click between two frames. */
    public boolean held(int button) {
        return Gdx.input.isButtonPressed(button) || Gdx.input.isButtonJustPressed(button);
    }

    private static boolean isDragging() {
        return Gdx.input.isTouched() && !Gdx.input.justTouched();
    }
}
