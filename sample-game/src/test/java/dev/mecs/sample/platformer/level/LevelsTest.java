package dev.mecs.sample.platformer.level;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LevelsTest {
    private static final String LEVEL = "S.oX\n#^=#\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                LEVEL,
                "S.oX\n#^=#",
                "\uFEFF" + LEVEL,
                "S.oX\r\n#^=#\r\n",
                "S.oX\r#^=#\r",
                "S.oX   \n#^=#\t\n",
                LEVEL + "\n  \n\n",
                "\n \n" + LEVEL,
                "\uFEFFS.oX \r\n#^=#\n\r\n"
            })
    void howAnEditorSavesALevelMakesNoDifference(String text) throws Exception {
        TileMap map = Levels.load(write(text.getBytes(StandardCharsets.UTF_8)));
        List<Tile> tiles = new ArrayList<>();
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) tiles.add(map.tile(column, row));
        }
        assertThat(map.width()).isEqualTo(4);
        assertThat(tiles)
                .containsExactly(
                        Tile.START, Tile.AIR, Tile.COIN, Tile.EXIT, Tile.ROCK, Tile.SPIKES, Tile.PLATFORM, Tile.ROCK)
                .inOrder();
    }

    static String[][] badLevels() {
        return new String[][] {
            {"S.X\n#?#", "line 2, column 2: unknown tile '?'. The tiles are '.' air, '#' rock"},
            {"\uFEFF?SX", "line 1, column 1: unknown tile '?'"},
            {"\r\n\r\nS.X\r\n###?", "line 4, column 4: unknown tile '?'"},
            {"S X", "line 1, column 2: unknown tile U+0020 (SPACE)"},
            {"S\uD83D\uDC7EX", "line 1, column 2: unknown tile U+1F47E (ALIEN MONSTER)"},
            {"", "the level is empty"},
            {"\uFEFF \n\n", "the level is empty"},
            {"..X", "no start"},
            {"S..", "no exit"},
            {"S.X\n.S.", "line 2, column 2: a second start"},
            {"S.X\n##", "line 2, column 3: this row has 2 tiles, but the first has 3"},
            {"S.X\n\n###", "line 2, column 1: this row has 0 tiles"},
            {"S|X\n.=-", "line 2, column 2: this platform has both"},
            {"SX" + ".".repeat(511), "513 by 1 tiles, over the limit of 512 by 128"},
            {"S\nX\n" + ".\n".repeat(127), "1 by 129 tiles, over the limit of 512 by 128"},
            {LEVEL + " ".repeat(Levels.MAX_BYTES), "over the limit of 256 KiB"}
        };
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badLevels")
    void aBadLevelIsRefusedWithItsCause(String text, String cause) throws Exception {
        assertRefused(write(text.getBytes(StandardCharsets.UTF_8)), cause);
    }

    @Test
    void theLargestLevelLoads() throws Exception {
        String text = "SX" + ".".repeat(510) + ("\r\n" + "#".repeat(512)).repeat(127);
        TileMap map = Levels.load(write(text.getBytes(StandardCharsets.UTF_8)));
        assertThat(List.of(map.width(), map.height())).containsExactly(512, 128).inOrder();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM"})
    void utf16GivesTheSameLevel(String charset) throws Exception {
        TileMap map = Levels.load(write(LEVEL.replace("\n", "\r\n").getBytes(Charset.forName(charset))));

        assertThat(Levels.fingerprint(map)).isEqualTo(Levels.fingerprint(LevelParser.parse("level", LEVEL)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithoutAMarkIsRefusedWithHowToSaveIt(String charset) throws Exception {
        assertRefused(write(LEVEL.getBytes(Charset.forName(charset))), "byte order mark. Save it as UTF-8.");
    }

    @Test
    void aByteOfAnotherEncodingIsLocated() throws Exception {
        Path file = write("S.\u00e9X".getBytes(StandardCharsets.ISO_8859_1));
        assertRefused(file, "line 1, column 3: This is not text in UTF-8");
    }

    @Test
    void whatIsNoFileIsRefused() {
        assertRefused(folder.resolve("missing.txt"), "No such file");
        assertRefused(folder, "a folder");
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("level.txt"), bytes);
    }

    private static void assertRefused(Path file, String cause) {
        String message =
                assertThrows(LevelException.class, () -> Levels.load(file)).getMessage();
        assertThat(message).startsWith(file + ": ");
        assertThat(message).contains(cause);
    }

    @Test
    void aDamagedLevelIsRefusedOrCanBePlayed() throws Exception {
        Random random = new Random(1);
        int played = 0;
        for (int i = 0; i < 200; i++) {
            byte[] level = LevelFuzzer.seed();
            level[random.nextInt(level.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : level[random.nextInt(level.length)];
            played += LevelFuzzer.plays(folder.resolve("level.txt"), level) ? 1 : 0;
        }
        assertThat(played).isIn(Range.closed(20, 180));
    }
}
