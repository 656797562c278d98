package dev.mecs.sample.platformer.level;

import dev.mecs.runtime.View;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Loads level files, which are UTF-8 text of at most {@value #MAX_BYTES} bytes in {@link LevelParser}'s format. */
public final class Levels {
    public static final int MAX_BYTES = 256 * 1024;

    private static final String BUILT_IN = "cave.txt";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private Levels() {}

    /** The level that comes with the game. */
    public static TileMap cave() {
        try (InputStream in = Levels.class.getResourceAsStream(BUILT_IN)) {
            if (in == null) throw new NoSuchFileException(BUILT_IN);
            return read(BUILT_IN, in);
        } catch (IOException | LevelException e) {
            throw new IllegalStateException("The built-in level is damaged. Build the game again.", e);
        }
    }

    public static TileMap load(Path file) throws LevelException {
        String source = file.toString();
        if (Files.isDirectory(file)) throw new LevelException(source, "this is a folder, not a level file.");
        try (InputStream in = Files.newInputStream(file)) {
            return read(source, in);
        } catch (NoSuchFileException e) {
            throw new LevelException(source, "there is no such file.");
        } catch (AccessDeniedException e) {
            throw new LevelException(source, "you have no permission to read the file.");
        } catch (IOException e) {
            throw new LevelException(source, "the file cannot be read (" + e.getMessage() + ").");
        }
    }

    /** Names a level by its tiles, so that neither its file's name nor its line endings matter. */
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

    private static TileMap read(String source, InputStream in) throws IOException, LevelException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new LevelException(source, "the file is over the limit of " + MAX_BYTES / 1024 + " KiB.");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        // With or without a byte order mark, UTF-16 spells every tile with a zero byte.
        if (text.indexOf('\0') >= 0) {
            throw new LevelException(source, "the file is UTF-16 or binary. Save it as UTF-8 text.");
        }
        return LevelParser.parse(source, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    }
}
