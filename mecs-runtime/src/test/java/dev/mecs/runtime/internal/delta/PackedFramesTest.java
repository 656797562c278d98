package dev.mecs.runtime.internal.delta;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedFramesTest {
    private final PackedFrames packer = new PackedFrames();
    private final FrameRef frame = new FrameRef();

    private byte[] pack(FrameBuffer frames) {
        ByteWriter out = new ByteWriter();
        packer.write(out, frames);
        return out.toArray();
    }

    @Test
    void anyFramesComeBackAsTheyWereAndAnyCutIsRefused() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            FrameBuffer frames = new FrameBuffer();
            for (int left = random.nextInt(200), types = 1 + random.nextInt(90); left > 0; left--) {
                int type = random.nextInt(types);
                FrameKind kind = random.nextBoolean() ? FrameKind.SET : FrameKind.COMPONENT;
                frame.append(frames, kind, type % 3, type, random.nextLong() >> random.nextInt(64), type % 11);
                for (int at = frame.recordStart(); at < frame.end(); at++) {
                    frames.array()[at] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
                }
            }
            byte[] packed = pack(frames);
            ByteReader in = new ByteReader(packed, 0, packed.length);

            assertThat(packer.read(in).toArray()).isEqualTo(frames.toArray());
            assertThat(in.remaining()).isEqualTo(0);
            ByteReader cut = new ByteReader(packed, 0, random.nextInt(packed.length));
            assertThrows(IllegalArgumentException.class, () -> packer.read(cut));
        }
    }

    @Test
    void eachFurtherSpawnOfAVolleyCostsLittleMoreThanWhatDiffers() {
        assertThat(pack(volley(11)).length - pack(volley(1)).length).isAtMost(10 * 12);
    }

    /** Spawns of six components of eight bytes, which differ in one word. */
    private FrameBuffer volley(int spawns) {
        FrameBuffer frames = new FrameBuffer();
        Random random = new Random(1);
        for (int spawn = 0; spawn < spawns; spawn++) {
            frame.append(frames, FrameKind.SPAWN, 0, 0, 6, 0);
            for (int type = 0; type < 6; type++) {
                frame.append(frames, FrameKind.COMPONENT, 0, type, 0, Long.BYTES);
                frames.truncate(frame.recordStart());
                frames.fixed(Integer.BYTES, 0x41234567 + type);
                frames.fixed(Integer.BYTES, type == 2 ? random.nextInt() : 77);
            }
        }
        return frames;
    }
}
