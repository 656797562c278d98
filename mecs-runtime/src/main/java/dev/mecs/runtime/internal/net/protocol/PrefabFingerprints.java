package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.dev.DevHooks;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Hashes each prefab file of a game for its {@link GameManifest}. A lockstep peer whose file differs is then refused by
 * the file's name, and not by a checksum at some later spawn. Saves never hold these, so that tuning keeps them valid.
 */
public final class PrefabFingerprints {
    private PrefabFingerprints() {}

    /**
     * The fingerprints of resources, with those of the prefab files by the names of their enums, and in dev mode that
     * of the code.
     */
    public static Map<String, String> addTo(Map<String, String> resources, TypeRegistry types) {
        Map<String, CRC32C> hashes = new HashMap<>();
        FrameWriter writer = new FrameWriter(types);
        FrameBuffer frames = new FrameBuffer();
        types.game().prefabs().forEach((name, prefab) -> {
            frames.clear();
            writer.spawn(frames, prefab, new Object[0]);
            CRC32C hash = hashes.computeIfAbsent(name.substring(0, name.lastIndexOf('.')), file -> new CRC32C());
            hash.update(name.getBytes(StandardCharsets.UTF_8));
            hash.update(frames.array(), 0, frames.size());
        });
        Map<String, String> all = new HashMap<>(resources);
        hashes.forEach((file, hash) -> all.put("the prefabs " + file, Long.toHexString(hash.getValue())));
        DevHooks.get().fingerprintOf(types.game()).ifPresent(hash -> all.put("the rules", hash));
        return all;
    }
}
