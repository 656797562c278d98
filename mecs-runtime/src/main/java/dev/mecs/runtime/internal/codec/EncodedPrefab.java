package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.internal.prefab.EncodingCache;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.List;

/**
 * A prefab as the frames of its spawn in one game. It is checked and encoded once, and each spawn copies the bytes. The
 * frames hold the values and not the prefab's name, so a queued spawn means the same to a game whose prefab differs.
 */
final class EncodedPrefab {
    /** The root's spawn and components, and then its descendants'. Nothing changes them. */
    final byte[] frames;

    /** Where the root's components end. */
    final int rootLength;

    // Of each of the root's components: its type, and where its record starts.
    private final int[] types;
    private final int[] records;

    private EncodedPrefab(Prefab prefab, TypeRegistry typeRegistry) {
        FrameBuffer out = new FrameBuffer();
        encode(prefab, new FrameWriter(typeRegistry), out);
        frames = out.toArray();
        FrameRef frame = new FrameRef().at(out, 0);
        types = new int[(int) frame.operand()];
        records = new int[types.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = frame.next().type();
            records[i] = frame.recordStart();
        }
        rootLength = frame.end();
    }

    static EncodedPrefab of(Prefab prefab, TypeRegistry typeRegistry) {
        // With no components, with() follows a chain of definitions to the value at its end.
        Prefab value = prefab.definition() instanceof EncodingCache cache ? (Prefab) cache : prefab.with();
        EncodingCache cache = (EncodingCache) value;
        if (cache.encodedFor(typeRegistry.game()) instanceof EncodedPrefab known) {
            return known;
        }
        EncodedPrefab encoded = new EncodedPrefab(value, typeRegistry);
        cache.keepEncoded(typeRegistry.game(), encoded);
        return encoded;
    }

    private static void encode(Prefab prefab, FrameWriter writer, FrameBuffer out) {
        int start = out.size;
        List<Prefab> children = prefab.children();
        writer.spawn(out, prefab.components().toArray());
        LittleEndian.putLong(out.bytes, start, FrameRef.header(FrameKind.SPAWN, 0, children.size(), Long.BYTES));
        for (Prefab child : children) {
            encode(child, writer, out);
        }
    }

    /** How many components the root has. */
    int components() {
        return types.length;
    }

    /** Copies the descendants' frames to a place past a buffer's end, and gives the place after them. */
    int copyChildren(FrameBuffer out, int at) {
        int length = frames.length - rootLength;
        if (length > 0) {
            out.reserve(at + length);
            System.arraycopy(frames, rootLength, out.bytes, at, length);
        }
        return at + length;
    }

    /** Where the root's record of a type starts, or -1. */
    int recordOf(int type) {
        for (int i = 0; i < types.length; i++) {
            if (types[i] == type) return records[i];
        }
        return -1;
    }
}
