package dev.mecs.diagnostics.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads the text files that are packed beside a class. */
public final class BundledFiles {
    private BundledFiles() {}

    /** A file that every build has. */
    public static String text(Class<?> beside, String name) {
        return find(beside, name)
                .orElseThrow(() -> new IllegalStateException("There is no " + name + " beside " + beside + "."));
    }

    public static Optional<String> find(Class<?> beside, String name) {
        try (InputStream file = beside.getResourceAsStream(name)) {
            return file == null ? Optional.empty() : Optional.of(TextReader.readAll(file));
        } catch (IOException e) {
            throw new UncheckedIOException(name + ": " + e.getMessage(), e);
        }
    }
}
