package dev.mecs.sample.platformer.level;

/** Thrown when a level cannot be loaded. The message is one line with the file, the cause and any line and column. */
public final class LevelException extends Exception {
    private static final long serialVersionUID = 1;

    LevelException(String source, String problem) {
        super(source + ": " + problem);
    }
}
