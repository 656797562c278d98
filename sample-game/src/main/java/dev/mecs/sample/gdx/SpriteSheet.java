package dev.mecs.sample.gdx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses pixel art that is written as text.
 *
 * <pre>
 * colour k 140f22
 * colour A 3d9bff ff6a4d
 * sprite blob
 * .kk. ....
 * kAAk kkkk
 * </pre>
 *
 * A letter is a pixel of its colour, and a dot is clear. Frames stand side by side, and go on after a blank line. A
 * colour with several values gives the sprites that use it as many variants. A line that starts with # is a comment.
 */
final class SpriteSheet {
    private static final int OPAQUE = 0xff;

    private final Map<Character, int[]> colours = new HashMap<>();
    private final Map<String, List<Picture>> sprites = new LinkedHashMap<>();

    /** One frame, as rows of letters. */
    record Picture(List<String> rows) {
        int width() {
            return rows.get(0).length();
        }
    }

    /** Reads the text, which errors call {@code source}. */
    SpriteSheet(String source, String text) {
        colours.put('.', new int[] {0});
        List<Picture> frames = null;
        List<Picture> block = new ArrayList<>();
        List<String> lines = text.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = List.of(lines.get(i).split("\\s+", -1));
            String first = words.get(0);
            try {
                if (first.isEmpty() || first.startsWith("#")) {
                    block.clear();
                } else if (first.equals("colour") && words.size() > 2) {
                    addColour(words.get(1).charAt(0), words.subList(2, words.size()));
                } else if (first.equals("sprite") && words.size() == 2) {
                    block.clear();
                    frames = sprites.computeIfAbsent(words.get(1), name -> new ArrayList<>());
                } else if (frames == null) {
                    throw new IllegalArgumentException("pixels need a line 'sprite NAME' before them.");
                } else {
                    addRow(words, block, frames);
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(source + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
    }

    private void addColour(char letter, List<String> values) {
        if (!values.stream().allMatch(value -> value.matches("\\p{XDigit}{6}"))) {
            throw new IllegalArgumentException("a colour has six hexadecimal digits.");
        }
        colours.put(
                letter,
                values.stream()
                        .mapToInt(rgb -> Integer.parseInt(rgb, 16) << 8 | OPAQUE)
                        .toArray());
    }

    private void addRow(List<String> words, List<Picture> block, List<Picture> frames) {
        if (block.isEmpty()) {
            words.forEach(word -> block.add(new Picture(new ArrayList<>())));
            frames.addAll(block);
        }
        if (words.size() != block.size()) {
            throw new IllegalArgumentException("the rows above have " + block.size() + " frames.");
        }
        for (int i = 0; i < words.size(); i++) {
            String row = words.get(i);
            block.get(i).rows().add(row);
            if (row.length() != block.get(i).width()) {
                throw new IllegalArgumentException(
                        "frame " + (i + 1) + " is " + block.get(i).width() + " wide above.");
            }
            row.chars().forEach(letter -> values((char) letter));
        }
    }

    private int[] values(char letter) {
        int[] values = colours.get(letter);
        if (values == null) throw new IllegalArgumentException("'" + letter + "' is no colour.");
        return values;
    }

    Map<String, List<Picture>> sprites() {
        return sprites;
    }

    int variants(Picture picture) {
        return String.join("", picture.rows())
                .chars()
                .map(letter -> values((char) letter).length)
                .max()
                .orElse(1);
    }

    /** A pixel's red, green, blue and alpha, from the highest byte down. */
    int pixel(Picture picture, int variant, int x, int y) {
        int[] values = values(picture.rows().get(y).charAt(x));
        return values[variant % values.length];
    }
}
