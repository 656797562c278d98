package dev.mecs.sample.arena.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Cursor.SystemCursor;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.client.GameClient;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Keyboard;
import dev.mecs.sample.gdx.Mouse;
import dev.mecs.sample.gdx.Window;
import java.util.Optional;

/**
 * Runs the arena in a libGDX window: it reads the keyboard and the mouse, and draws an {@link ArenaView} in each frame.
 */
public final class ArenaWindow {
    private ArenaWindow() {}

    /** Runs until the window closes, or gives the reason why none can open. */
    public static Optional<String> run(GameSession session, PlayerSetup setup) {
        return new Window("MECS arena", ArenaWindow.class, "actors.txt", "scenery.txt").run(session, canvas -> {
            Mouse mouse = new Mouse();
            PlayerInput.Pad pad = new PlayerInput.Pad();
            View.Builder view = setup.role() == PlayerSetup.Role.BOT
                    ? View.builder(BotViewRegistry.get())
                    : View.builder(ArenaViewRegistry.get()).resource(PlayerInput.Pad.class, pad);
            GameClient client = new GameClient(
                    session, setup, view.resource(Canvas.class, canvas).resource(Mouse.class, mouse));
            if (client.view().player() != 0) Gdx.graphics.setSystemCursor(SystemCursor.None);
            return seconds -> {
                if (Keyboard.pressed(Keys.R)) client.restart();
                if (Keyboard.pressed(Keys.Q)) client.quit();
                if (client.takesInput()) pad.hold(read(mouse));
                client.frame(seconds);
            };
        });
    }

    private static PlayerInput.Held read(Mouse mouse) {
        return new PlayerInput.Held(
                Keyboard.axis(Keyboard.held(Keys.LEFT, Keys.A), Keyboard.held(Keys.RIGHT, Keys.D)),
                Keyboard.axis(Keyboard.held(Keys.UP, Keys.W), Keyboard.held(Keys.DOWN, Keys.S)),
                mouse.held(Buttons.LEFT),
                mouse.held(Buttons.RIGHT) || Keyboard.held(Keys.E),
                Keyboard.held(Keys.SPACE, Keys.SHIFT_LEFT));
    }
}
