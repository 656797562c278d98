package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.harness.Chromium;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Mirror;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InspectedPrefabsTest {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium("prefabs in the inspector");

    private static void expectText(Page page, String selector, String text) {
        PlaywrightAssertions.assertThat(page.locator(selector))
                .containsText(text, new LocatorAssertions.ContainsTextOptions().setTimeout(30_000));
    }

    @Test
    void aPrefabIsShownAndSpawnedWithAnOverride(@TempDir Path folder) throws Exception {
        GameRegistry game = new Dungeon(folder).with("demo/Foes.json", """
                        { "ORC": { "Health": { "points": 5 }, "Enemy": {},
                                   "@children": [{ "Every": { "text": "<b>axe</b>" } }] } }""").game("""
                        @EcsSystem static void breed(Commands commands) { commands.spawn(Foes.ORC); }
                        """);
        try (Simulation sim = Simulation.builder(game).build();
                Inspector inspector = Inspector.attach(sim)) {
            sim.tick();
            Page page = CHROMIUM.newPage(url -> url.startsWith(inspector.url().toString()));
            page.navigate(inspector.url().toString());
            expectText(page, "#queue", "1 child");

            page.click("#spawn");
            page.selectOption("[aria-label=Prefab]", "demo.Foes.ORC");
            expectText(page, ".prefab li li", "<b>axe</b>");
            page.selectOption("[aria-label='Add a component']", "Health");
            page.fill("[aria-label='Health max']", "9");
            page.click("#composer button.primary");
            expectText(page, "#handle", "Entity 0v1");

            Entity orc = sim.entities().with().get(0);
            assertThat(Mirror.of(sim).components(orc).toString()).isEqualTo("[Enemy{}, Health{points=0, max=9}]");
            assertThat(sim.entities().children(orc)).hasSize(1);
        }
    }
}
