package dev.mecs.sample.gdx;

import com.badlogic.gdx.Gdx;
import java.util.Arrays;

/** Reads several keys, given as libGDX's codes, as one button. */
public final class Keyboard {
    private Keyboard() {}

    /** Also true for a tap that began and ended between two frames. */
    public static boolean held(int... keys) {
        return pressed(keys) || Arrays.stream(keys).anyMatch(Gdx.input::isKeyPressed);
    }

    /** Whether one went down since the frame before. */
    public static boolean pressed(int... keys) {
        return Arrays.stream(keys).anyMatch(Gdx.input::isKeyJustPressed);
    }

    /** From -1 to 1, for a pair of opposite buttons. */
    public static int axis(boolean less, boolean more) {
        return Boolean.compare(more, less);
    }
}
