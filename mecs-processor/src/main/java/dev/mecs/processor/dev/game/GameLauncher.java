package dev.mecs.processor.dev.game;

import dev.mecs.processor.dev.classes.ClassSet;
import dev.mecs.processor.dev.classes.Instruction;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.internal.dev.DevHooks;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;

/**
 * The main class of the game's process. It takes the game's classes from the watching process, runs the game's own main
 * on this thread, and follows further {@link Instruction}s on another. It exits when those end.
 */
public final class GameLauncher {
    private static final int INPUT_BYTES = 1 << 16;

    private final DataInputStream instructions = new DataInputStream(System.in);
    private final PipedOutputStream input = new PipedOutputStream();
    private final PipedInputStream gameInput = new PipedInputStream(input, INPUT_BYTES);
    private final Messages messages = new Messages();
    private final GameClassLoader loader;
    private final RunningGame game;
    private ClassSet newest;
    private String changedFiles = "";
    private boolean refused;

    private GameLauncher(String mainClass) throws IOException {
        newest = ClassSet.EMPTY.with(Instruction.read(instructions).classes());
        loader = new GameClassLoader(newest, newest::has, ClassLoader.getSystemClassLoader());
        game = new RunningGame(loader, mainClass, messages);
    }

    /** Takes the game's main class, and then its arguments. */
    public static void main(String[] args) throws Throwable {
        GameLauncher launcher = new GameLauncher(args[0]);
        DevHooks.install(launcher.game);
        System.setIn(launcher.gameInput);
        Thread.currentThread().setContextClassLoader(launcher.loader);
        Thread listener = new Thread(launcher::listen, "mecs-dev");
        listener.setDaemon(true);
        listener.start();
        Method main = launcher.loader.loadClass(args[0]).getMethod("main", String[].class);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private void listen() {
        try {
            while (true) follow(Instruction.read(instructions));
        } catch (IOException | InterruptedException watcherIsGone) {
            System.exit(0);
        } catch (RuntimeException | Error e) {
            // To go on would leave the game with old code, and nobody to say so.
            messages.say("Dev mode has failed. " + Messages.describe(e));
            System.exit(1);
        }
    }

    private void follow(Instruction instruction) throws IOException, InterruptedException {
        switch (instruction.kind()) {
            case CLASSES -> {
                messages.clear(Messages.Topic.COMPILATION);
                newest = newest.with(instruction.classes());
                changedFiles = instruction.text();
                refused = !game.reload(newest, changedFiles, Migration.none());
            }
            case ERRORS -> messages.keep(Messages.Topic.COMPILATION, instruction.text());
            case ALLOW_LOSS -> {
                if (refused) {
                    refused =
                            !game.reload(newest, changedFiles, Migration.none().allowAnyLoss());
                } else {
                    messages.say("No reload has been refused.");
                }
            }
            case INPUT -> {
                // A game that reads no input must not block this thread.
                byte[] line = (instruction.text() + "\n").getBytes(Charset.defaultCharset());
                if (gameInput.available() + line.length <= INPUT_BYTES) writeInput(line);
                else messages.say("The game has not read its input, so this line is dropped.");
            }
        }
    }

    private void writeInput(byte[] line) {
        try {
            input.write(line);
            input.flush();
        } catch (IOException closed) {
            messages.say("The game no longer reads its input.");
        }
    }
}
