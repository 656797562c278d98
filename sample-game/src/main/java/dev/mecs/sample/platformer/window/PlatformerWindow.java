package dev.mecs.sample.platformer.window;

import com.badlogic.gdx.Input.Keys;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Keyboard;
import dev.mecs.sample.gdx.Window;
import dev.mecs.sample.platformer.play.PlatformerClient;
import dev.mecs.sample.platformer.sim.Direction;
import java.util.Optional;

/** Runs the platformer in a libGDX window: it reads the keyboard, and draws a {@link CaveView} in each frame. */
public final class PlatformerWindow {
    private PlatformerWindow() {}

    /** Runs until the window closes, or gives the reason why none can open. */
    public static Optional<String> run(GameSession session, PlayerSetup setup) {
        return new Window("MECS platformer", PlatformerWindow.class, "actors.txt", "scenery.txt")
                .run(session, canvas -> {
                    PlatformerClient client = new PlatformerClient(
                            session, setup, View.builder(CaveViewRegistry.get()).resource(Canvas.class, canvas));
                    return seconds -> frame(client, seconds);
                });
    }

    private static void frame(PlatformerClient client, double seconds) {
        if (Keyboard.pressed(Keys.R)) client.restart();
        if (Keyboard.pressed(Keys.Q)) client.quit();
        int run = Keyboard.axis(Keyboard.held(Keys.LEFT, Keys.A), Keyboard.held(Keys.RIGHT, Keys.D));
        client.frame(
                seconds,
                Direction.of(run),
                Keyboard.held(Keys.SPACE, Keys.UP, Keys.W, Keys.Z),
                Keyboard.held(Keys.X, Keys.J));
    }
}
