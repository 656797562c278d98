package dev.mecs.diagnostics.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells snapshots and recordings apart by their magic bytes. The runtime checks the rest when it reads the file. */
enum FileKind {
    SNAPSHOT,
    RECORDING,
    OTHER;

    private static final int MAGIC_BYTES = 8;

    /** A pipe is {@link #OTHER}, since reading it would consume those bytes. */
    static FileKind of(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return OTHER;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return switch (new String(in.readNBytes(MAGIC_BYTES), StandardCharsets.ISO_8859_1)) {
                case "MECSSNAP" -> SNAPSHOT;
                case "MECSRECD" -> RECORDING;
                default -> OTHER;
            };
        }
    }
}
