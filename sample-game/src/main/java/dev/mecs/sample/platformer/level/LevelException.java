package dev.mecs.sample.platformer.level;

/** A level cannot be loaded. The message is one line that names the file, the cause and, if it has one, the place. */
public final class LevelException extends Exception {
    private static final long serialVersionUID = 1;

    LevelException(String source, String problem) {
        super(source + ": " + problem);
    }
}
