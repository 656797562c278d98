package dev.mecs.diagnostics.report;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Says why a file could not be used. The JDK's own message is often just the file's name. */
public final class FileErrors {
    private FileErrors() {}

    public static String describe(IOException error) {
        if (error instanceof FileSystemException failure && failure.getReason() == null) {
            return failure.getMessage() + ": " + reason(failure);
        }
        return Objects.requireNonNullElse(error.getMessage(), error.toString());
    }

    private static String reason(FileSystemException failure) {
        if (failure instanceof NoSuchFileException) return "No such file or folder";
        if (failure instanceof AccessDeniedException) return "Permission denied";
        if (failure instanceof FileAlreadyExistsException) return "A file of that name exists";
        if (failure instanceof DirectoryNotEmptyException) return "A folder of that name exists";
        if (failure instanceof NotDirectoryException) return "Not a folder";
        return failure.getClass().getSimpleName();
    }
}
