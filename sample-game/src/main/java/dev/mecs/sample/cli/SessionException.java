package dev.mecs.sample.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A file, a port or a server could not be used. The message names it and the cause. */
public final class SessionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SessionException(String message) {
        super(message);
    }

    public SessionException(IOException cause) {
        super(describe(cause), cause);
    }

    /** The JDK's own message for these two is just the file's name. */
    private static String describe(IOException error) {
        if (error instanceof FileSystemException failure && failure.getReason() == null) {
            if (failure instanceof NoSuchFileException) return failure.getFile() + ": there is no such file or folder.";
            if (failure instanceof AccessDeniedException) return failure.getFile() + ": permission denied.";
        }
        return String.valueOf(error.getMessage());
    }
}
