package dev.mecs.diagnostics.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads text files from the class path, relative to a class's package. */
public final class BundledFiles {
    private BundledFiles() {}

    /** Reads a file that is always in the jar, so its absence is a bug. */
    public static String text(Class<?> owner, String name) {
        return find(owner, name)
                .orElseThrow(() -> new IllegalStateException("There is no " + name + " beside " + owner + "."));
    }

    public static Optional<String> find(Class<?> owner, String name) {
        try (InputStream file = owner.getResourceAsStream(name)) {
            return file == null ? Optional.empty() : Optional.of(TextReader.readAll(file));
        } catch (IOException e) {
            throw new UncheckedIOException(name + ": " + e.getMessage(), e);
        }
    }
}
