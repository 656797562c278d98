package dev.mecs.diagnostics.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/**
 * Turns an {@link IOException} into a message that gives the cause. The JDK's own message is often just the file's
 * name.
 */
public final class FileErrors {
    private FileErrors() {}

    /** The file, if the error names one, and the reason. */
    public static String describe(IOException error) {
        return error instanceof FileSystemException failure && failure.getReason() == null
                ? failure.getMessage() + ": " + reason(failure)
                : Objects.requireNonNullElse(error.getMessage(), error.toString());
    }

    /** The reason alone, for a message that names the file itself. */
    public static String reason(IOException error) {
        if (!(error instanceof FileSystemException failure)) return describe(error);
        if (failure.getReason() != null) return failure.getReason();
        if (failure instanceof NoSuchFileException) return "No such file or folder";
        if (failure instanceof AccessDeniedException) return "Permission denied";
        if (failure instanceof FileAlreadyExistsException) return "A file of that name exists";
        if (failure instanceof DirectoryNotEmptyException) return "A folder of that name exists";
        if (failure instanceof NotDirectoryException) return "Not a folder";
        return failure.getClass().getSimpleName();
    }
}
