package dev.mecs.diagnostics.report;

import static com.google.common.truth.Truth.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.text.BundledFiles;
import dev.mecs.harness.Chromium;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page and the Mermaid chart in Chromium. */
class BrowserTest {
    private static final String FLAWS = BundledFiles.text(BrowserTest.class, "flaws.js");

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium("the report's page");

    @TempDir
    Path folder;

    private Page page;

    @BeforeEach
    void newPage() {
        page = CHROMIUM.newPage(url -> url.endsWith("/mecs.html"));
        page.context().setOffline(true);
    }

    private void open(Report report) throws IOException {
        page.navigate(Samples.write(report, folder).resolve("mecs.html").toUri().toString());
    }

    private void open(List<SystemNode> systems) throws IOException {
        open(Samples.report(Samples.game("Game", systems)));
    }

    private List<String> texts(String selector) {
        return page.locator(selector).allTextContents();
    }

    private Locator card(String system) {
        return page.locator(".system[data-system='demo." + system + "']");
    }

    @Test
    void marksConflictsAndCyclesAndShowsEachTypesUsersAndLayout() throws IOException {
        open(Samples.five());
        assertThat(texts(".status")).containsExactly("2 errors");
        assertThat(texts(".problem b")).containsExactly("MECS001", "MECS002");
        assertThat(texts(".system.conflict .name")).containsExactly("Game.burn", "Game.heal");
        assertThat(texts(".system.cycle .name")).containsExactly("Game.move", "Game.bounce");
        assertThat(texts(".link.cycle title"))
                .containsExactly(
                        "Game.move reads Velocity from Game.bounce", "Game.bounce reads Position from Game.move");
        assertThat(texts(".type.conflict h4")).containsExactly("Health");
        assertThat(page.locator("[data-name=Position]").innerText().replaceAll("\\s+", " "))
                .isEqualTo("Position 8 bytes field type offset bytes x float 0 4 y float 4 4"
                        + " Written by Game.move Read by Game.bounce Game.burn");
    }

    @ParameterizedTest
    @CsvSource({"5, 3, false", "20, 20, true", "100, 1, false", "100, 3, true", "100, 30, false", "100, 100, true"})
    void everySystemAndLinkIsDrawnClearOfTheOthers(int count, int reach, boolean faulty) throws IOException {
        List<SystemNode> systems = Samples.random(count, reach, faulty, 1);
        open(systems);
        assertThat(page.locator(".system").count()).isEqualTo(count);
        assertThat(page.locator(".link").count())
                .isEqualTo(Link.allOf(new SystemGraph(systems)).size());
        assertThat((List<?>) page.evaluate(FLAWS)).isEmpty();
    }

    @Test
    void theCheckForFlawsCanFail() throws IOException {
        open(Samples.five());
        card("Game.heal")
                .evaluate(
                        "(card, place) => card.setAttribute('transform', place)",
                        card("Game.move").getAttribute("transform"));
        assertThat((List<?>) page.evaluate(FLAWS))
                .containsAtLeast("overlaps: demo.Game.heal", "astray: demo.Game.burn to demo.Game.heal");
    }

    @Test
    void selectingASystemShowsEvenItsImpliedLinks() throws IOException {
        open(Samples.random(100, 10, false, 1));
        Locator implied = page.locator(".link.implied").first();
        assertThat(implied.isVisible()).isFalse();
        String reader = implied.getAttribute("data-to").substring("demo.".length());
        card(reader).click();
        assertThat(implied.isVisible()).isTrue();
        assertThat(texts(".selection tbody th")).containsExactly(reader);
        page.keyboard().press("Escape");
        assertThat(implied.isVisible()).isFalse();
        page.keyboard().press("Enter");
        assertThat(implied.isVisible()).isTrue();
    }

    @Test
    void aLargeGraphOpensAtItsFaultAndCanBeFittedAndDragged() throws IOException {
        List<SystemNode> systems = new ArrayList<>(Samples.random(200, 30, false, 1));
        systems.add(Samples.system("Game.late", "Last", "Part199"));
        systems.add(Samples.system("Game.later", "Last", "Part199"));
        open(systems);
        assertThat(isInView(card("Game.late"))).isTrue();
        assertThat(isInView(card("Module0.update0"))).isFalse();
        page.locator(".canvas").evaluate("canvas => canvas.scrollIntoView()");
        card("Game.late").hover();
        BoundingBox before = card("Game.late").boundingBox();
        page.mouse().down();
        page.mouse().move(before.x + before.width / 2, before.y + before.height / 2 + 20);
        page.mouse().up();
        assertThat(card("Game.late").boundingBox().y).isWithin(2).of(before.y + 20);
        assertThat(texts(".selected")).isEmpty();
        page.click("[data-zoom=fit]");
        assertThat(isInView(card("Game.late")) && isInView(card("Module0.update0")))
                .isTrue();
    }

    private boolean isInView(Locator card) {
        BoundingBox frame = page.locator(".canvas").boundingBox();
        BoundingBox box = card.boundingBox();
        return box.x >= frame.x && box.x < frame.x + frame.width && box.y >= frame.y && box.y < frame.y + frame.height;
    }

    @Test
    void searchNarrowsThePageUntilALinkIsFollowed() throws IOException {
        open(Samples.five());
        page.fill("input", " HEAL");
        assertThat(texts(".type:visible h4")).containsExactly("Health");
        assertThat(texts(".system.lit .name")).containsExactly("Game.burn", "Game.heal");
        page.click(".type:visible .chip:text-is('Game.burn')");
        assertThat(texts(":target:visible th")).containsExactly("Game.burn");
    }

    @Test
    void everyLinkOfSeveralGamesLeadsToOnePlace() throws IOException {
        Game first = Samples.game("First", Samples.five());
        open(new Report(
                List.of(),
                List.of(Samples.game("Second", Samples.five()), first, Samples.game("Idle", List.of())),
                List.of(),
                first.schema()));
        assertThat(texts("h2"))
                .containsExactly("demo.First", "demo.Idle", "demo.Second", "In no game")
                .inOrder();
        assertThat(page.evaluate("""
                [...new Set([...document.links].map(link =>
                    document.querySelectorAll(`[id="${link.hash.slice(1)}"]`).length))]""")).isEqualTo(List.of(1));
    }

    @Test
    void followsTheColourSchemeAndFitsAPhone() throws IOException {
        open(Samples.five());
        String colours = "[getComputedStyle(document.body).backgroundColor,"
                + " getComputedStyle(document.querySelector('.name')).fill]";
        List<?> light = (List<?>) page.evaluate(colours);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat((List<?>) page.evaluate(colours)).containsNoneIn(light);
        page.setViewportSize(375, 700);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(375);
    }

    @Test
    void usersTextStaysText() throws IOException {
        open(Samples.hostile());
        assertThat(page.locator("img").count()).isEqualTo(0);
        assertThat(page.title()).startsWith(Samples.HOSTILE);
        assertThat(texts("h4")).contains(Samples.HOSTILE);
        page.locator(".system").first().click();
        assertThat(texts(".selection tbody th")).containsExactly(Samples.HOSTILE);
        assertThat((List<?>) page.evaluate(FLAWS)).isEmpty();
    }

    @Test
    void mermaidDrawsTheChart() throws IOException {
        try (InputStream mermaid =
                getClass().getResourceAsStream("/META-INF/resources/webjars/mermaid/11.6.0/dist/mermaid.min.js")) {
            page.addScriptTag(new Page.AddScriptTagOptions()
                    .setContent(new String(mermaid.readAllBytes(), StandardCharsets.UTF_8)));
        }
        chart(Samples.report(Samples.game("Game", Samples.five()), Samples.game("Idle", List.of())));
        assertThat(texts(".cluster")).containsExactly("demo.Game", "demo.Idle");
        assertThat(texts(".node:has([style*=d92d43])")).containsExactly("Game.burn", "Game.heal");
        assertThat(texts("span.edgeLabel"))
                .containsExactly(
                        "cycle through Position",
                        "cycle through Velocity",
                        "Position",
                        "Velocity",
                        "both write Health");
        chart(Samples.hostile());
        assertThat(texts(".node")).containsExactly(Samples.HOSTILE, "end", "a_b_$c$", "style");
        chart(Samples.report());
        assertThat(texts(".node")).containsExactly("This compilation has no game");
    }

    private void chart(Report report) throws IOException {
        String chart = Files.readString(Samples.write(report, folder).resolve("mecs.mmd"));
        page.evaluate(
                "async chart => { document.body.innerHTML = (await mermaid.render('chart', chart)).svg; }", chart);
    }
}
