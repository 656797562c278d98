package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.mecs.harness.Chromium;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The inspector's page in Chromium, on the platformer in a process of its own. Each test needs just one. */
class InspectorIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium("the inspector on a sample");

    /** The controls that are on show, but reach past the side of their panel or the window, or have no room. */
    private static final String CUT_OFF = """
            [...document.querySelectorAll('button, input, select')].filter(control => {
              const box = control.getBoundingClientRect();
              const panel = control.closest('section, header').getBoundingClientRect();
              const fits = box.left >= panel.left && box.right <= Math.min(panel.right, innerWidth) && box.width >= 12;
              return control.checkVisibility() && !fits;
            }).map(control => control.outerHTML)
            """;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    private Page page;
    private Programs.Sample game;
    private String hero;

    /** Pauses the game, and chooses the first player's hero. */
    private void start(String arguments) throws Exception {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        page = CHROMIUM.newPage(url -> url.startsWith("http://127.0.0.1:"));
        game = programs.sample(folder, "platformer --headless --inspect " + arguments);
        String line = Programs.await("the address", () -> Files.readString(game.out()), out -> out.endsWith("\n"));
        page.navigate(line.strip().substring("inspector: ".length()));
        page.click("#filters :text-is('Hero')");
        expect(".row").hasCount(2);
        page.click("#pause");
        expect("#status").hasText("paused");
        hero = page.textContent(".row b >> nth=0");
        page.click(".row b >> nth=0");
        expect(field("Owner player")).hasValue("1");
    }

    private LocatorAssertions expect(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector));
    }

    private static String field(String label) {
        return "[aria-label='" + label + "']";
    }

    private void enter(String label, String text) {
        page.click(field(label));
        page.keyboard().type(text);
        if (text.isEmpty()) page.keyboard().press("Delete");
        page.keyboard().press("Enter");
        expect(".typed").hasCount(0);
    }

    private long number(String selector) {
        return Long.parseLong(page.textContent(selector).replaceAll(".* of |\\D", ""));
    }

    private void step() {
        long before = number("#tick");
        page.click("#step");
        page.waitForCondition(() -> number("#tick") == before + 1);
    }

    @Test
    void aLiveGameIsEditedUntilItFails() throws Exception {
        start("--players 2");
        aDoubleClickRemovesOneComponentWhichCanComeBack();
        aDroppedMessageStaysOnShow();
        idleSystemsSayWhyAndTheCostliestComesFirst();
        theFilterOutlastsAReloadAndANarrowWindowCutsNothingOff();

        typingReplacesAValue();

        page.click(".row b >> nth=0");
        enter("Hero player", "");
        enter("Health points", "0");
        page.click("#step");
        expect("#status").hasText("failed");
        expect("#exception").containsText("failed");
        expect("#trace").containsText("at dev.mecs.sample.platformer.sim.");
        Programs.await("the error", () -> Files.readString(game.err()), err -> err.contains("Press Ctrl+C"));
        page.reload();
        expect("#status").hasText("failed");
        expect(field("Health points")).hasValue("0");
        assertThat(game.process().isAlive()).isTrue();
    }

    private void typingReplacesAValue() {
        enter("Health points", "10000");
        enter("Health points", "725");
        expect(field("Health points")).hasValue("725");

        page.dblclick("#pause");
        expect("#status").hasText("running");
        enter("Velocity x", "14");
        page.keyboard().press("Control+a");
        long tick = number("#tick");
        page.waitForCondition(() -> number("#tick") > tick + 3);
        page.keyboard().type("20");
        expect(field("Velocity x")).hasValue("20");
        page.keyboard().press("Escape");
        page.click("#pause");
        expect("#status").hasText("paused");
    }

    private void aDoubleClickRemovesOneComponentWhichCanComeBack() {
        List<String> components = page.locator("#components h4 > :first-child").allTextContents();
        page.dblclick(field("Remove Health"));
        expect("#removed").hasText("Removed Health from " + hero + ".");
        page.click("#undo");
        expect("#components h4 > :first-child").hasText(components.toArray(String[]::new));
        expect("#removal").isHidden();

        long entities = number("#total");
        page.click("#spawn");
        page.selectOption(field("Add a component"), "Health");
        page.dblclick("#composer .primary");
        expect("#handle").containsText("Entity");
        page.click("#destroy");
        expect("#fate").hasText("is not alive");
        assertThat(number("#total")).isEqualTo(entities);
        page.click(".row b >> nth=0");
    }

    private void aDroppedMessageStaysOnShow() {
        page.selectOption(field("Message"), "Steer");
        page.fill("#sender .actions input", "2");
        page.dblclick("#sender .primary");
        expect("#queue").containsText("from 2");
        step();
        step();
        expect("#drops li:has-text('from 2Steer" + hero + "')")
                .containsText("×1That player is not the Owner of its recipient");
    }

    private void idleSystemsSayWhyAndTheCostliestComesFirst() {
        expect("#costs").containsText("nothing changed");
        expect("#costs").containsText("no entities");
        page.click("#methods thead :text-is('Mean')");
        List<?> shares = (List<?>) page.evaluate(
                "[...document.querySelectorAll('#costs tr')].map(row => row.style.getPropertyValue('--heat'))");
        assertThat(shares.get(0)).isNotEqualTo("0.00");
        assertThat(shares).isInOrder(Comparator.reverseOrder());
    }

    private void theFilterOutlastsAReloadAndANarrowWindowCutsNothingOff() {
        page.reload();
        expect("#filters .with").hasText("Hero");
        expect(".row").hasCount(2);
        page.selectOption(field("Message"), "Steer");
        for (int width : new int[] {320, 660, 1120, 1440}) {
            page.setViewportSize(width, 900);
            assertThat((List<?>) page.evaluate(CUT_OFF)).isEmpty();
        }
    }

    @Test
    void aReplaySaysWhenItHasLeftItsRecordingAndWhenItHasEnded() throws Exception {
        // A whole round, which at its own rate lasts far longer than the page takes to pause it.
        Result.run(
                "platformer",
                "--headless",
                "--players",
                "2",
                "--record",
                folder.resolve("run").toString());
        start("--replay run");
        expect("#replay").hasText(Pattern.compile("^Replay of a recording that ends at tick [\\d,]+\\.$"));
        expect("#sender").isHidden();
        expect("#recorded").isVisible();

        String left = "It left the recording at tick " + page.textContent("#tick") + ",";
        enter("Position x", "3.25");
        expect("#replay").containsText(left);
        step();
        page.selectOption("#speed", "100");
        page.click("#pause");
        expect("#replay").containsText("It has ended.");
        expect("#replay").containsText(left);
        game.process().destroy();
        assertThat(String.join("\n", game.result().out())).contains("The replay left its recording at tick");
    }
}
