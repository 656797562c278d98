package dev.mecs.sample.platformer.window;

import com.badlogic.gdx.Input.Keys;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.Stage;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Keyboard;
import dev.mecs.sample.gdx.Window;
import dev.mecs.sample.platformer.play.Lineup;
import dev.mecs.sample.platformer.play.Match;
import dev.mecs.sample.platformer.sim.Direction;
import java.util.Optional;

/** Connects a window, its keyboard and a {@link CaveView}. */
public final class PlatformerWindow {
    private PlatformerWindow() {}

    /** Runs until the window closes, or gives the reason why none can open. */
    public static Optional<String> run(Stage stage, Lineup lineup) {
        return new Window("MECS platformer", PlatformerWindow.class, "actors.txt", "scenery.txt").run(stage, canvas -> {
            Match match = new Match(
                    stage, lineup, View.builder(CaveViewRegistry.get()).resource(Canvas.class, canvas));
            return seconds -> frame(match, seconds);
        });
    }

    private static void frame(Match match, double seconds) {
        if (Keyboard.pressed(Keys.R)) match.restart();
        if (Keyboard.pressed(Keys.Q)) match.quit();
        int run = Keyboard.axis(Keyboard.held(Keys.LEFT, Keys.A), Keyboard.held(Keys.RIGHT, Keys.D));
        match.frame(
                seconds,
                Direction.of(run),
                Keyboard.held(Keys.SPACE, Keys.UP, Keys.W, Keys.Z),
                Keyboard.held(Keys.X, Keys.J));
    }
}
