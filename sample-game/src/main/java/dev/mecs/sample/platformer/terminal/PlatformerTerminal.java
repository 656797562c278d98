package dev.mecs.sample.platformer.terminal;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.screen.Screen;
import com.googlecode.lanterna.screen.TerminalScreen;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.Pacer;
import dev.mecs.sample.cli.Stage;
import dev.mecs.sample.platformer.play.Lineup;
import dev.mecs.sample.platformer.play.Match;
import dev.mecs.sample.platformer.sim.Direction;
import java.io.IOException;

/** Connects a terminal, its keys and a {@link TextView}. */
public final class PlatformerTerminal {
    private final Stage stage;
    private final Screen screen;
    private final Match match;
    private final StickyKeys keys = new StickyKeys();

    private PlatformerTerminal(Stage stage, Lineup lineup, Screen screen) {
        this.stage = stage;
        this.screen = screen;
        match = new Match(stage, lineup, View.builder(TextViewRegistry.get()).resource(Cells.class, new Cells(screen)));
    }

    /** Runs until the stage is over, and leaves the terminal as it was found. */
    public static void run(Stage stage, Lineup lineup) throws IOException {
        try (GameTerminal terminal = new GameTerminal()) {
            Screen screen = new TerminalScreen(terminal);
            screen.startScreen();
            screen.setCursorPosition(null);
            new PlatformerTerminal(stage, lineup, screen).play();
        }
    }

    private void play() throws IOException {
        Pacer pacer = new Pacer();
        for (double seconds = 0; !stage.isOver(); seconds = pacer.awaitFrame()) {
            for (KeyStroke key = screen.pollInput(); key != null && !stage.isOver(); key = screen.pollInput()) {
                press(key);
            }
            screen.doResizeIfNecessary();
            keys.play(match, seconds);
            screen.refresh();
        }
    }

    private void press(KeyStroke key) {
        switch (key.getKeyType()) {
            case ArrowLeft -> keys.run(Direction.LEFT);
            case ArrowRight -> keys.run(Direction.RIGHT);
            case ArrowDown -> keys.stop();
            case ArrowUp -> keys.jump();
            case Escape -> stage.togglePause();
            case EOF -> stage.stop();
            case Character -> type(Character.toLowerCase(key.getCharacter()), key.isCtrlDown());
            default -> {}
        }
    }

    private void type(char letter, boolean control) {
        if (control) {
            if (letter == 'c' || letter == 'd') stage.stop();
            return;
        }
        switch (letter) {
            case 'a' -> keys.run(Direction.LEFT);
            case 'd' -> keys.run(Direction.RIGHT);
            case 's' -> keys.stop();
            case ' ', 'w', 'z' -> keys.jump();
            case 'x', 'j' -> keys.fire();
            case 'p' -> stage.togglePause();
            case 'n' -> stage.step();
            case 'r' -> match.restart();
            case 'q' -> stage.stop();
            default -> {}
        }
    }
}
