package dev.mecs.sample;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** What a display showed at one moment, as 0xRRGGBB from the top left. */
final class Picture {
    private final int width;
    private final int height;
    private final int[] pixels;

    private Picture(int width, int height, int[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    /** Reads the XWD file in which Xvfb keeps a screen of 24 bits. */
    static Picture read(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        int width = bytes.getInt(16);
        int height = bytes.getInt(20);
        int start = bytes.getInt(0) + 12 * bytes.getInt(76); // The header, and then the colour map.
        ByteOrder order = bytes.getInt(28) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        int[] pixels = new int[width * height];
        bytes.position(start).slice().order(order).asIntBuffer().get(pixels);
        Arrays.setAll(pixels, i -> pixels[i] & 0xffffff);
        return new Picture(width, height, pixels);
    }

    void write(Path file) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        ImageIO.write(image, "png", file.toFile());
    }

    Picture crop(int left, int top, int newWidth, int newHeight) {
        int[] part = new int[newWidth * newHeight];
        Arrays.setAll(part, i -> pixels[(top + i / newWidth) * width + left + i % newWidth]);
        return new Picture(newWidth, newHeight, part);
    }

    /** The columns of the pixels that have a colour, give or take a driver's rounding. */
    IntSummaryStatistics columns(int colour) {
        return IntStream.range(0, pixels.length)
                .filter(i -> isNear(pixels[i], colour))
                .map(i -> i % width)
                .summaryStatistics();
    }

    long count(int colour) {
        return columns(colour).getCount();
    }

    /** The share of the pixels that differ. */
    double difference(Picture other) {
        return IntStream.range(0, pixels.length)
                        .filter(i -> !isNear(pixels[i], other.pixels[i]))
                        .count()
                / (double) pixels.length;
    }

    private static boolean isNear(int one, int other) {
        for (int shift = 0; shift < 24; shift += 8) {
            if (Math.abs((one >> shift & 0xff) - (other >> shift & 0xff)) > 3) return false;
        }
        return true;
    }
}
