package dev.mecs.sample.gdx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpriteSheetTest {
    @Test
    void framesStandSideBySideAndGoOnAfterABlankLine() {
        SpriteSheet sheet = new SpriteSheet(
                "test",
                "# art\r\ncolour k 010203\r\ncolour A ff0000 00ff00\r\nsprite blob\r\nk. kA\r\n.k ..\r\n\r\nkkk\r\n");
        List<SpriteSheet.Picture> frames = sheet.sprites().get("blob");

        assertThat(frames.stream().map(SpriteSheet.Picture::rows).toList())
                .containsExactly(List.of("k.", ".k"), List.of("kA", ".."), List.of("kkk"))
                .inOrder();
        assertThat(frames.stream().map(sheet::variants).toList())
                .containsExactly(1, 2, 1)
                .inOrder();
        assertThat(sheet.pixel(frames.get(1), 1, 0, 0)).isEqualTo(0x010203ff);
        assertThat(sheet.pixel(frames.get(1), 1, 1, 0)).isEqualTo(0x00ff00ff);
        assertThat(sheet.pixel(frames.get(1), 1, 1, 1)).isEqualTo(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            colour k red      | line 1: a colour has six
            ....              | line 1: pixels need a line
            sprite a;.;?      | line 3: '?' is no colour
            sprite a;.. .;. . | line 3: frame 1 is 2 wide above
            sprite a;. .;.    | line 3: the rows above have 2 frames
            """)
    void aMistakeIsNamedWithItsLine(String lines, String message) {
        Exception refusal = assertThrows(
                IllegalArgumentException.class, () -> new SpriteSheet("art.txt", lines.replace(';', '\n')));
        assertThat(refusal).hasMessageThat().startsWith("art.txt, " + message);
    }
}
