package dev.mecs.sample.platformer.level;

import dev.mecs.diagnostics.text.BundledFiles;
import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.diagnostics.text.TextReader;
import dev.mecs.runtime.View;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Loads level files, which are text of at most {@value #MAX_BYTES} bytes in {@link LevelParser}'s format. */
public final class Levels {
    static final int MAX_BYTES = 256 * 1024;

    private static final String BUILT_IN = "cave.txt";

    private Levels() {}

    /** The level that comes with the game. */
    public static TileMap cave() {
        try {
            return LevelParser.parse(BUILT_IN, BundledFiles.text(Levels.class, BUILT_IN));
        } catch (LevelException e) {
            throw new IllegalStateException("The built-in level is damaged. Build the game again.", e);
        }
    }

    public static TileMap load(Path file) throws LevelException {
        String source = file.toString();
        if (Files.isDirectory(file)) throw new LevelException(source, "this is a folder, not a level file.");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new LevelException(source, "the file is over the limit of " + MAX_BYTES / 1024 + " KiB.");
            }
            return LevelParser.parse(source, TextReader.readAll(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new LevelException(source, FileErrors.reason(e));
        }
    }

    /** Identifies a level by its tiles, so that neither its file's name nor its line endings matter. */
    public static String fingerprint(TileMap map) {
        CRC32 crc = new CRC32();
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                crc.update(map.tile(column, row).symbol());
            }
        }
        return map.width() + "x" + map.height() + " level " + HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** Gives a view its level, so that a simulation or a server with another one refuses it. */
    public static View.Builder giveTo(View.Builder view, TileMap map) {
        return view.resource(TileMap.class, map, fingerprint(map));
    }
}
