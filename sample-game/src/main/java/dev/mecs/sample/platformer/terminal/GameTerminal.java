package dev.mecs.sample.platformer.terminal;

import com.googlecode.lanterna.terminal.ansi.UnixLikeTerminal.CtrlCBehaviour;
import com.googlecode.lanterna.terminal.ansi.UnixTerminal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The terminal that the process runs in, adapted so that it is restored however the game ends. */
final class GameTerminal extends UnixTerminal {
    private final Thread drawing = Thread.currentThread();

    /** Ctrl+C is taken as a key, so that it ends the game with its save. */
    GameTerminal() throws IOException {
        super(System.in, System.out, StandardCharsets.UTF_8, CtrlCBehaviour.TRAP);
    }

    /**
     * Only the drawing thread may leave the alternate screen. On a signal Lanterna would do so from a shutdown hook,
     * and a frame in progress would then be drawn over the shell's screen. The session waits for the drawing thread,
     * which does it after that frame.
     */
    @Override
    public void exitPrivateMode() throws IOException {
        if (Thread.currentThread().equals(drawing)) super.exitPrivateMode();
    }

    @Override
    public void close() throws IOException {
        try {
            super.close();
        } catch (IllegalStateException exiting) {
            // A signal is ending the JVM. The terminal is restored, and Lanterna only failed to remove its hook.
        }
    }
}
