package dev.mecs.diagnostics.report;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.drawing.GraphDrawing;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class GraphDrawingTest {
    private static Document parse(List<SystemNode> systems) throws Exception {
        byte[] svg = new GraphDrawing(new SystemGraph(systems)).svg().getBytes(StandardCharsets.UTF_8);
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(svg));
    }

    private static int cards(Document svg) {
        return svg.getElementsByTagName("tspan").getLength();
    }

    @Test
    void anyGraphIsAnSvgFileWithACardForEachSystem() throws Exception {
        for (int seed = 0; seed < 200; seed++) {
            int count = seed % 50;
            assertThat(cards(parse(Samples.random(count, 1 + seed % 13, seed % 3 > 0, seed))))
                    .isEqualTo(count);
        }
        assertThat(cards(parse(List.of(Samples.system(Samples.HOSTILE + "\0\ud800", "\uffff")))))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"chain, 100", "fan, 100", "loose, 100", "chain, 2000", "fan, 2000", "loose, 2000"})
    void noShapeOfGraphBecomesAThinStrip(String shape, int count) throws Exception {
        List<SystemNode> systems = IntStream.range(0, count)
                .mapToObj(i -> Samples.system(
                        "Game.update" + i,
                        "Part" + i,
                        "Part" + (shape.equals("chain") ? i - 1 : shape.equals("fan") ? 0 : -1)))
                .toList();
        Document svg = parse(systems);
        double width = Double.parseDouble(svg.getDocumentElement().getAttribute("width"));
        double height = Double.parseDouble(svg.getDocumentElement().getAttribute("height"));
        assertThat(cards(svg)).isEqualTo(count);
        assertThat(Math.max(width / height, height / width)).isLessThan(2.5);
    }

    @Test
    void onlyALargeGraphHidesLinksThatOthersImply() {
        List<SystemNode> systems = new ArrayList<>(
                List.of(Samples.system("a", "A"), Samples.system("b", "B", "A"), Samples.system("c", "C", "A", "B")));
        assertThat(new GraphDrawing(new SystemGraph(systems)).hiddenLinks()).isEqualTo(0);
        IntStream.range(0, 60).forEach(i -> systems.add(Samples.system("reader" + i, "Part" + i, "C")));
        assertThat(new GraphDrawing(new SystemGraph(systems)).hiddenLinks()).isEqualTo(1);
    }
}
