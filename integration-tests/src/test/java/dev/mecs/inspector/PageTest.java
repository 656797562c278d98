package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.mecs.behaviour.garbage.search.ShoalRegistry;
import dev.mecs.behaviour.reload.first.Carts;
import dev.mecs.behaviour.states.Duel;
import dev.mecs.behaviour.states.DuelRegistry;
import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.harness.Chromium;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A person's work with the page, in Chromium. */
@Timeout(120)
class PageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium("the inspector's page");

    private final Simulation sim = Simulation.builder(FarmRegistry.get()).build();
    private final Entity cart = sim.edit().spawn(new Farm.Position(0, 0), new Farm.Velocity(1));
    private final Entity cow = sim.edit().spawn(Farm.animal(MARKUP), new ChildOf(cart));
    private final Runner runner = Runner.of(sim);
    private final Inspector inspector = Inspector.attach(runner);
    private Page page;

    @BeforeAll
    static void allowForASlowMachine() {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterEach
    void close() {
        inspector.close();
        runner.close();
        sim.close();
    }

    private void open(String fragment) {
        page = CHROMIUM.newPage(url -> url.startsWith(inspector.url().toString()));
        page.navigate(inspector.url() + fragment);
        page.waitForSelector(".row");
    }

    private LocatorAssertions expect(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector));
    }

    private static String field(String label) {
        return "[aria-label='" + label + "']";
    }

    private void enter(String label, String text) {
        page.fill(field(label), text);
        page.press(field(label), "Enter");
    }

    private void await(BooleanSupplier condition) {
        page.waitForCondition(() -> sim.betweenTicks(condition::getAsBoolean));
    }

    private void tick() {
        runner.update(1.0 / 60);
        expect("#tick").hasText("" + sim.tickNumber());
    }

    @Test
    void thePageFollowsAReloadToOtherTypesButNoOtherTickRate() {
        open("");
        assertThrows(IllegalArgumentException.class, () -> sim.reload(Simulation.builder(RegattaRegistry.get())));
        sim.reload(Carts.builder(1), Migration.none().allowAnyLoss());
        expect("#game").hasText("Carts");
        sim.tick();
        expect("#tick").hasText("1");
        expect("main").containsText("Carts.roll");
    }

    @Test
    void emptyListsSayThatThePageIsConnectingUntilItsFirstAnswer() {
        String placeholder = "getComputedStyle(document.getElementById('queue'), '::before').content";
        List<Route> held = new ArrayList<>();
        page = CHROMIUM.newPage(url -> url.startsWith(inspector.url().toString()));
        page.route(Pattern.compile("/state"), held::add);
        page.navigate(inspector.url().toString());
        page.waitForCondition(() -> !held.isEmpty());
        assertThat((String) page.evaluate(placeholder)).contains("Connecting");

        held.get(0).resume();
        page.unrouteAll();
        page.waitForSelector(".row");
        assertThat((String) page.evaluate(placeholder)).contains("None");
    }

    @Test
    void aTimerCountsDownAndOutlastsAnEdit() {
        sim.edit().setFor(cart, new Farm.Velocity(1), 2);
        open("#0v1");
        expect("[data-type=Velocity] .timer").hasText("2 ticks left");
        expect("[data-type=Position] .timer").hasText("");
        enter("Velocity x", "7");
        await(() -> sim.entities().get(cart, Farm.Velocity.class).x() == 7);
        tick();
        expect("[data-type=Velocity] .timer").hasText("1 tick left");
        tick();
        tick();
        expect("[data-type=Velocity]").hasCount(0);
    }

    @Test
    void visibleToIsShownAsPlayers() {
        sim.edit().set(cart, new VisibleTo(0b101 | Long.MIN_VALUE));
        open("#0v1");
        expect(".row").containsText("players 1, 3, 64");
        expect("[data-type=VisibleTo]").containsText("Seen by players 1, 3, 64");
        enter("VisibleTo players", "0");
        expect("[data-type=VisibleTo]").containsText("Seen by nobody");
    }

    @Test
    void aMillionEntitiesArePagedFilteredAndFound() {
        sim.edit().spawnMany(999_997, new Farm.Position(5, 6));
        sim.edit().spawn(new Farm.Position(7, 8), new Farm.Fence());
        open("");
        expect("#total").hasText("1,000,000");
        expect(".row").hasCount(100);
        page.click(field("Next page"));
        expect(".row b >> nth=0").hasText("101v1");
        page.fill(field("Page"), "9999");
        expect("#pages").containsText("999,901–999,999 of 999,999");

        page.click("#filters :text-is('Fence')");
        expect(".row b").hasText(new String[] {"999999v1"});
        page.click("#filters :text-is('Fence')");
        expect("#total").hasText("999,999 of 1,000,000");
        enter("Find a component or an entity", "veloc");
        expect(".row b").hasText(new String[] {"0v1"});
        enter("Find a component or an entity", "1000000");
        expect("#not-found").hasText("There is no entity 1000000.");
        enter("Find a component or an entity", "500000");
        expect("#handle").hasText("Entity 500000v1");
        expect(field("Position y")).hasValue("6");
    }

    @Test
    void theTreeLeadsToAChildWhoseTextIsTextAndWhichIsOfferedToTheGame() {
        open("");
        expect(".row").hasCount(1);
        page.click(field("Children of 0v1"));
        page.click(".row:has-text('1v1') b");
        expect(".row[aria-selected=true]").containsText(MARKUP);
        expect(field("Animal name")).hasValue(MARKUP);
        expect("img").hasCount(0);
        await(() -> inspector.focus().equals(Optional.of(cow)));
        page.uncheck("#follow");
        await(() -> inspector.focus().isEmpty());
        page.check("#follow");
        page.click("[data-type=ChildOf] " + field("Go to this entity"));
        await(() -> inspector.focus().equals(Optional.of(cart)));

        page.navigate("about:blank");
        await(() -> inspector.focus().isEmpty());
        assertThat(runner.update(1.0 / 60)).isEqualTo(1);
    }

    @Test
    void typingSurvivesLiveValuesAndAWrongValueIsRefusedBesideItsField() {
        open("#0v1");
        String x = field("Position x");
        String problem = ".field:has(" + x + ") .problem";
        tick();
        expect(x).hasValue("1");
        page.fill(x, "4o");
        tick();
        expect(x).hasValue("4o");
        page.press(x, "Enter");
        expect(problem).containsText("must be a number");
        tick();
        expect(x).hasValue("4o");
        assertThat(sim.entities().get(cart, Farm.Position.class).x()).isEqualTo(3);
        page.press(x, "Escape");
        expect(x).hasValue("3");
        expect(problem).isHidden();

        page.fill(field("Position y"), "40");
        tick();
        page.press(field("Position y"), "Tab");
        await(() -> sim.entities().get(cart, Farm.Position.class).equals(new Farm.Position(4, 40)));
    }

    @Test
    void everyKindOfFieldIsEdited() {
        open("#1v1");
        page.selectOption(field("Animal mood"), "CROSS");
        page.check(field("Animal tame"));
        enter("Animal tag", "-9223372036854775808");
        enter("Animal friend", "0v1");
        enter("Animal name", "two\\u000Alines");
        page.click(field("Lengthen path"));
        enter("Animal path 0 column", "7");
        await(() ->
                Arrays.asList(sim.entities().get(cow, Farm.Animal.class).path()).equals(List.of(new Farm.Spot(0, 7))));
        Farm.Animal animal = sim.entities().get(cow, Farm.Animal.class);
        assertThat(List.of(animal.mood(), animal.tame(), animal.tag(), animal.friend(), animal.name()))
                .containsExactly(Farm.Mood.CROSS, true, Long.MIN_VALUE, cart, "two\nlines");
        expect(field("Animal tag")).hasValue("-9223372036854775808");
        expect(field("Animal name")).hasValue("two\\u000Alines");

        page.click("#singletons");
        enter("Weather wind", "3");
        await(() -> sim.entities().singleton(Farm.Weather.class).wind() == 3);
    }

    @Test
    void anEntityIsSpawnedChangedAndDestroyed() {
        open("");
        page.click("#spawn");
        page.selectOption(field("Add a component"), "Fence");
        page.selectOption(field("Add a component"), "Dice");
        enter("Dice roll", "six");
        expect("[data-type=Dice] .problem").containsText("whole number");
        assertThat(sim.entities().size()).isEqualTo(2);
        enter("Dice roll", "6");
        expect("#handle").hasText("Entity 2v1");
        Entity spawned = sim.entities().with(Farm.Fence.class).get(0);
        assertThat(sim.entities().get(spawned, Farm.Dice.class).roll()).isEqualTo(6);

        page.selectOption(field("Add a component"), "Velocity");
        page.click("#composer .primary");
        page.click(field("Remove Fence"));
        expect("#components h4 > :first-child").hasText(new String[] {"Dice", "Velocity"});
        page.click("#destroy");
        expect("#fate").hasText("is not alive");
        assertThat(sim.entities().isAlive(spawned)).isFalse();
        assertThat(inspector.focus()).isEmpty();
    }

    @Test
    void removalsAreUndoneInTurnWithChildrenLinksAndTimers() {
        sim.edit().setFor(cart, new Farm.Velocity(3), 9);
        open("#0v1");
        page.click(field("Remove Velocity"));
        page.dblclick("#destroy");
        expect("#removed").hasText("Destroyed 0v1 and 1 more.");
        page.dblclick("#undo");
        expect("#removed").hasText("Removed Velocity from 0v1.");
        page.click("#undo");
        expect("[data-type=Velocity] .timer").hasText("9 ticks left");
        expect(field("Velocity x")).hasValue("3");
        sim.betweenTicks(() -> {
            Entity again = sim.entities().with(Farm.Velocity.class).get(0);
            Entity child = sim.entities().children(again).get(0);
            assertThat(sim.entities().get(child, Farm.Animal.class).name()).isEqualTo(MARKUP);
            assertThat(sim.entities().size()).isEqualTo(2);
        });

        page.click(field("Remove Position"));
        expect("#removed").containsText("Position");
        sim.betweenTicks(
                () -> sim.edit().set(sim.entities().with(Farm.Velocity.class).get(0), new Farm.Position(7, 7)));
        page.click("#undo");
        expect("#refusal").containsText("Position cannot be put back");
        expect(field("Position x")).hasValue("7");
    }

    @Test
    void aFailureStaysOnShowThoughTheGameEndsAtOnce() {
        open("#0v1");
        sim.submit(new Farm.Push(cart, 5));
        sim.submit(new Farm.Remind(9, 60));
        sim.submit(new Farm.Crash(MARKUP));
        try (sim;
                inspector) {
            assertThrows(TickException.class, () -> runner.update(1.0 / 60));
        }
        expect("#status").hasText(Pattern.compile("disconnected|closed"));
        expect("#exception").containsText(MARKUP);
        expect("#trace").containsText("at dev.mecs.inspector.Farm.crash");
        expect(field("Velocity x")).hasValue("6");
        expect("#queued").hasText("· first 50 of 60");
        expect("img").hasCount(0);
    }

    @Test
    void aGamesOwnLoopReportsAnExceptionAndThenFailsATick() {
        try (Inspector own = Inspector.attach(sim)) {
            page = CHROMIUM.newPage(url -> url.startsWith(own.url().toString()));
            page.navigate(own.url().toString());
            expect("#tick").hasText("0");
            own.report(new IllegalStateException("No such sprite."));
            expect("#exception").hasText("java.lang.IllegalStateException: No such sprite.");
            sim.tick();
            expect("#failure").isHidden();
            sim.submit(new Farm.Crash("The barn is on fire."));
            assertThrows(TickException.class, sim::tick);
        }
        expect("#status").hasText("disconnected");
        expect("#exception").containsText("The barn is on fire.");
    }

    @Test
    void aMessageIsQueuedHandledAndWakesASystem() {
        sim.edit().set(cart, new Farm.Velocity(0));
        open("");
        tick();
        tick();
        expect("[data-system='Farm.move'] .note").hasText("nothing changed");
        expect(".link.lit").hasCount(0);
        page.selectOption(field("Message"), "Push");
        page.fill(field("Push entity"), "0v1");
        enter("Push x", "101");
        expect("#sender > .problem").containsText("That is too hard.");
        enter("Push x", "2");
        expect("#queue li").hasText("+1inputPush0v1, 2");

        tick();
        expect("#queue li").hasCount(0);
        expect("#handled li").hasText("3Farm.push×1");
        expect("[data-system='Farm.move'] .note").containsText(Pattern.compile("\\d [µm]s"));
        expect("#costs tr:has-text('Farm.move') td:last-child").hasText("Velocity");
        expect(".link.lit[data-from='Farm.move'][data-to='Farm.count']").hasCount(1);
        expect("#cost").containsText("a tick");
    }

    @Test
    void conditionsSystemsThatAreOffAndTheReasonsForDropsAreShown() {
        try (Simulation duel = Simulation.builder(DuelRegistry.get()).build();
                Inspector own = Inspector.attach(duel)) {
            page = CHROMIUM.newPage(url -> url.startsWith(own.url().toString()));
            page.navigate(own.url().toString());
            expect("#tick").hasText("0");
            duel.betweenTicks(() -> {
                duel.submit(new Duel.TogglePause());
                duel.tick();
            });
            expect("[data-system='Duel.grow'] .note").hasText("off by @When");
            expect("#costs tr:has-text('Duel.measure') .conditions").hasText("when Match is PLAYING or OVER");
            expect("#costs tr:has-text('Duel.polish') .conditions").hasText("with Shielded or Armoured");
            expect("#drops li").hasText("1TogglePause×1In this state, @When lets none of its interpreters run.");
        }
    }

    @Test
    void coordinatesIndexesAndOrdersAreShownUnderTheirMethods() {
        try (Simulation shoal = Simulation.builder(ShoalRegistry.get()).build();
                Inspector own = Inspector.attach(shoal)) {
            page = CHROMIUM.newPage(url -> url.startsWith(own.url().toString()));
            page.navigate(own.url().toString());
            expect("#costs tr:has-text('Look.around') .indexes").hasText("Near by the coordinates Position");
            expect("#costs tr:has-text('Look.atSchool') .indexes").containsText("Schooled by School.number");
            expect("#costs tr:has-text('Look.atSharks') .indexes").containsText("Hunting in order of Position.x");
        }
    }

    @Test
    void theClockPausesStepsAndChangesSpeed() {
        runner.start();
        open("");
        page.click("#pause");
        expect("#status").hasText("paused");
        page.selectOption("#speed", "4");
        await(() -> runner.speed() == 4);
        long paused = sim.betweenTicks(sim::tickNumber);
        page.click("#step");
        await(() -> sim.tickNumber() > paused);
        page.keyboard().press("p");
        expect("#status").hasText("running");
        await(() -> sim.tickNumber() > paused + 10);
    }

    @Test
    void aFailedAClosedAndAVanishedGameAreEachExplained() {
        Snapshot healthy = sim.snapshot();
        open("#0v1");
        sim.submit(new Farm.Crash(MARKUP));
        assertThrows(TickException.class, sim::tick);
        expect("#status").hasText("failed");
        expect("#exception").containsText("Farm.crash failed in tick 1: java.lang.IllegalStateException: " + MARKUP);
        enter("Position x", "9");
        expect("[data-type=Position] .problem >> nth=0").containsText("can be read but not");
        sim.restore(healthy);
        expect("#failure").isHidden();
        sim.close();
        expect("#status").hasText("closed");
        inspector.close();
        expect("#status").hasText("disconnected");
        expect(".row").hasCount(1);
    }
}
