package dev.mecs.sample.bounce.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputAdapter;

/** Gives view systems the mouse's movement since the last frame. Distances are in the window's own pixels. */
final class Mouse extends InputAdapter {
    private float notches;

    @Override
    public boolean scrolled(float sideways, float down) {
        notches -= down;
        return true;
    }

    /** How far the wheel turned away from the user since the last call. */
    float takeNotches() {
        float taken = notches;
        notches = 0;
        return taken;
    }

    float x() {
        return Gdx.input.getX() * Gdx.graphics.getBackBufferScale();
    }

    float y() {
        return Gdx.input.getY() * Gdx.graphics.getBackBufferScale();
    }

    float draggedX() {
        return isDragging() ? Gdx.input.getDeltaX() * Gdx.graphics.getBackBufferScale() : 0;
    }

    float draggedY() {
        return isDragging() ? Gdx.input.getDeltaY() * Gdx.graphics.getBackBufferScale() : 0;
    }

    private static boolean isDragging() {
        return Gdx.input.isTouched() && !Gdx.input.justTouched();
    }
}
