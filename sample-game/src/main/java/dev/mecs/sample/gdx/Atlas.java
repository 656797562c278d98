package dev.mecs.sample.gdx;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PixmapPacker;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Packs {@link SpriteSheet}s into one texture, so that a whole frame needs no change of texture. */
final class Atlas implements AutoCloseable {
    static final String SOLID = "solid";
    static final String GLOW = "glow";

    private static final int SIDE = 512;
    private static final int GLOW_SIDE = 96;

    private final PixmapPacker packer = new PixmapPacker(SIDE, SIDE, Pixmap.Format.RGBA8888, 2, true);
    private final TextureAtlas texture;

    /** By name, frame and variant. */
    private final Map<String, List<List<TextureRegion>>> sprites = new HashMap<>();

    Atlas(List<SpriteSheet> sheets) {
        pack(SOLID, 0, 0, 1, 1, (x, y) -> -1);
        pack(GLOW, 0, 0, GLOW_SIDE, GLOW_SIDE, Atlas::glow);
        for (SpriteSheet sheet : sheets) sheet.sprites().forEach((name, frames) -> pack(sheet, name, frames));
        texture = packer.generateTextureAtlas(Texture.TextureFilter.Nearest, Texture.TextureFilter.Nearest, false);
        sprites.forEach(this::locate);
    }

    /** Finds a sprite's image. The frame and the variant wrap around, so any number is valid. */
    TextureRegion find(String name, int frame, int variant) {
        List<List<TextureRegion>> frames = sprites.get(name);
        if (frames == null) throw new IllegalArgumentException("No sheet has a sprite " + name + ".");
        List<TextureRegion> variants = frames.get(Math.floorMod(frame, frames.size()));
        return variants.get(Math.floorMod(variant, variants.size()));
    }

    private void pack(SpriteSheet sheet, String name, List<SpriteSheet.Picture> frames) {
        for (int frame = 0; frame < frames.size(); frame++) {
            SpriteSheet.Picture picture = frames.get(frame);
            for (int variant : IntStream.range(0, sheet.variants(picture)).toArray()) {
                pack(
                        name,
                        frame,
                        variant,
                        picture.width(),
                        picture.rows().size(),
                        (x, y) -> sheet.pixel(picture, variant, x, y));
            }
        }
    }

    private void pack(String name, int frame, int variant, int width, int height, IntBinaryOperator pixels) {
        Pixmap pixmap = new Pixmap(width, height, Pixmap.Format.RGBA8888);
        pixmap.setBlending(Pixmap.Blending.None);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) pixmap.drawPixel(x, y, pixels.applyAsInt(x, y));
        }
        packer.pack(key(name, frame, variant), pixmap);
        pixmap.dispose();
        List<List<TextureRegion>> frames = sprites.computeIfAbsent(name, unused -> new ArrayList<>());
        if (variant == 0) frames.add(new ArrayList<>());
        frames.get(frame).add(new TextureRegion());
    }

    private void locate(String name, List<List<TextureRegion>> frames) {
        for (int frame = 0; frame < frames.size(); frame++) {
            for (int variant = 0; variant < frames.get(frame).size(); variant++) {
                TextureRegion region = frames.get(frame).get(variant);
                region.setRegion(texture.findRegion(key(name, frame, variant)));
                region.flip(false, true); // The games' y axis points down.
            }
        }
    }

    private static String key(String name, int frame, int variant) {
        return name + "/" + frame + "/" + variant;
    }

    /** A pixel of the glow: white that fades toward the edge, with premultiplied alpha. */
    private static int glow(int x, int y) {
        double radius = GLOW_SIDE / 2.0;
        double nearness = Math.max(0, 1 - Math.hypot(x + 0.5 - radius, y + 0.5 - radius) / radius);
        int level = (int) (255 * nearness * nearness);
        return level * 0x01010101;
    }

    @Override
    public void close() {
        texture.dispose();
        packer.dispose();
    }
}
