package dev.mecs.sample.platformer.terminal;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.screen.Screen;
import com.googlecode.lanterna.screen.TerminalScreen;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.Pacer;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.platformer.play.PlatformerClient;
import dev.mecs.sample.platformer.sim.Direction;
import java.io.IOException;

/** Runs the platformer in a terminal: it reads the keys, and draws a {@link TextView} in each frame. */
public final class PlatformerTerminal {
    private final GameSession session;
    private final Screen screen;
    private final PlatformerClient client;
    private final StickyKeys keys = new StickyKeys();

    private PlatformerTerminal(GameSession session, PlayerSetup setup, Screen screen) {
        this.session = session;
        this.screen = screen;
        client = new PlatformerClient(
                session,
                setup,
                View.builder(TextViewRegistry.get()).resource(TextCanvas.class, new TextCanvas(screen)));
    }

    /** Runs until the session is over, and leaves the terminal as it was found. */
    public static void run(GameSession session, PlayerSetup setup) throws IOException {
        try (GameTerminal terminal = new GameTerminal()) {
            Screen screen = new TerminalScreen(terminal);
            screen.startScreen();
            screen.setCursorPosition(null);
            new PlatformerTerminal(session, setup, screen).play();
        }
    }

    private void play() throws IOException {
        Pacer pacer = new Pacer();
        for (double seconds = 0; !session.isOver(); seconds = pacer.awaitFrame()) {
            for (KeyStroke key = screen.pollInput(); key != null && !session.isOver(); key = screen.pollInput()) {
                press(key);
            }
            screen.doResizeIfNecessary();
            keys.play(client, seconds);
            screen.refresh();
        }
    }

    private void press(KeyStroke key) {
        switch (key.getKeyType()) {
            case ArrowLeft -> keys.run(Direction.LEFT);
            case ArrowRight -> keys.run(Direction.RIGHT);
            case ArrowDown -> keys.stop();
            case ArrowUp -> keys.jump();
            case Escape -> session.togglePause();
            case EOF -> session.stop();
            case Character -> type(Character.toLowerCase(key.getCharacter()), key.isCtrlDown());
            default -> {}
        }
    }

    private void type(char letter, boolean control) {
        if (control) {
            if (letter == 'c' || letter == 'd') session.stop();
            return;
        }
        switch (letter) {
            case 'a' -> keys.run(Direction.LEFT);
            case 'd' -> keys.run(Direction.RIGHT);
            case 's' -> keys.stop();
            case ' ', 'w', 'z' -> keys.jump();
            case 'x', 'j' -> keys.fire();
            case 'p' -> session.togglePause();
            case 'n' -> session.step();
            case 'r' -> client.restart();
            case 'q' -> session.stop();
            default -> {}
        }
    }
}
