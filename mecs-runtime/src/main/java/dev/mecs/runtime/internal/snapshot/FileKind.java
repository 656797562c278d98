package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.spi.LittleEndian;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The two kinds of file, and the twelve bytes that start them: eight letters and the format's version. */
public enum FileKind {
    SNAPSHOT("MECSSNAP", "Snapshot.read", 2),
    RECORDING("MECSRECD", "Replay.open", 2);

    static final int HEADER_SIZE = 12;

    private final String magic;
    private final String opener;

    /** Raise it with any change that this release could not read, and keep reading the earlier ones. */
    private final int newestVersion;

    FileKind(String magic, String opener, int newestVersion) {
        this.magic = magic;
        this.opener = opener;
        this.newestVersion = newestVersion;
    }

    String noun() {
        return name().toLowerCase(Locale.ROOT);
    }

    void writeHeader(ByteWriter out, int version) {
        out.append(magic.getBytes(StandardCharsets.US_ASCII), 0, magic.length());
        out.fixed(Integer.BYTES, version);
    }

    /** Refuses a file whose first bytes, of which there may be too few, are not this kind's. */
    void checkHeader(byte[] header, String file) throws IOException {
        String letters = new String(header, 0, Math.min(header.length, magic.length()), StandardCharsets.ISO_8859_1);
        if (header.length == 0) {
            throw new EOFException(file + " is empty.");
        }
        if (!magic.startsWith(letters)) {
            for (FileKind other : values()) {
                if (other.magic.equals(letters)) {
                    throw new IOException(
                            file + " is a " + other.noun() + ", not a " + noun() + ". Use " + other.opener + ".");
                }
            }
            throw new IOException(file + " is not a MECS " + noun() + ".");
        }
        if (header.length < HEADER_SIZE) {
            throw new EOFException(file + " is cut short: it ends inside its header.");
        }
        int version = LittleEndian.getInt(header, magic.length());
        if (version < 1 || version > newestVersion) {
            throw new IOException(file + " has format version " + Integer.toUnsignedString(version)
                    + ", but this MECS reads up to version " + newestVersion
                    + ". It is from a newer MECS, or damaged.");
        }
    }
}
