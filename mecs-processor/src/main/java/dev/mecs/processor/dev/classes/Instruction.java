package dev.mecs.processor.dev.classes;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the watching process tells the game's process, on that one's standard input.
 *
 * @param classes the class files that differ from those it was last sent, as {@link ClassSet#with} takes them
 */
public record Instruction(Kind kind, String text, Map<String, byte[]> classes) {
    public enum Kind {
        /** A compilation has succeeded. The first starts the game. The text names changed files that are no code. */
        CLASSES,
        /** A compilation has failed with the errors in the text. */
        ERRORS,
        /** Reload what was refused, though data is lost. */
        ALLOW_LOSS,
        /** The text is a line for the game's own standard input. */
        INPUT
    }

    public Instruction(Kind kind, String text) {
        this(kind, text, Map.of());
    }

    public void writeTo(DataOutputStream out) throws IOException {
        out.writeUTF(kind.name());
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
        out.writeInt(classes.size());
        for (Map.Entry<String, byte[]> file : classes.entrySet()) {
            out.writeUTF(file.getKey());
            writeBytes(out, file.getValue());
        }
        out.flush();
    }

    private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static Instruction read(DataInputStream in) throws IOException {
        Kind kind = Kind.valueOf(in.readUTF());
        String text = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
        Map<String, byte[]> classes = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            classes.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
        return new Instruction(kind, text, classes);
    }
}
