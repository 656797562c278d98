package dev.mecs.processor.dev.game;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** Tells the author what dev mode does, in the terminal. What is still wrong is also kept for the inspector. */
final class Messages {
    static final String RESTART = "Enter r to start afresh.";

    /** Each is shown until it is cleared. */
    enum Topic {
        COMPILATION,
        RELOAD,
        TICK,
        VIEW,
        OLD_CODE
    }

    // The stream as it was before main, which may replace it.
    private final PrintStream terminal = System.out;
    private final Map<Topic, String> problems = new ConcurrentSkipListMap<>();

    void say(String text) {
        terminal.println("[dev] " + text);
    }

    void report(Topic topic, String text) {
        keep(topic, text);
        say(text);
    }

    /** Keeps a problem without printing it, and says whether it is news. */
    boolean keep(Topic topic, String text) {
        return !text.equals(problems.put(topic, text));
    }

    /** Forgets a problem, and says whether there was one. */
    boolean clear(Topic topic) {
        return problems.remove(topic) != null;
    }

    List<String> problems() {
        return List.copyOf(problems.values());
    }

    /** An exception with the frames of the game's own code, which come before the engine's. */
    static String describe(Throwable failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return message
                + (message.contains(cause.toString()) || cause == failure ? "" : "\n" + cause)
                + Arrays.stream(cause.getStackTrace())
                        .takeWhile(frame -> !frame.getClassName().contains("ModuleBridge"))
                        .limit(failure.getCause() == null ? 0 : 12)
                        .map(frame -> "\n    at " + frame)
                        .collect(Collectors.joining());
    }
}
