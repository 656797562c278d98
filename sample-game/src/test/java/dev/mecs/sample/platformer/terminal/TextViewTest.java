package dev.mecs.sample.platformer.terminal;

import static com.google.common.truth.Truth.assertThat;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.screen.TerminalScreen;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.client.Camera;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.LevelParser;
import dev.mecs.sample.platformer.play.Buttons;
import dev.mecs.sample.platformer.sim.Contact;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Damage;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Facing;
import dev.mecs.sample.platformer.sim.Forces;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The modules that the window and the terminal share, at frame rates of the test's choosing. */
class TextViewTest {
    private static final int COLUMNS = 20;
    private static final int ROWS = 6;
    private static final String HALL =
            (".".repeat(100) + "\n").repeat(4) + "S" + ".".repeat(98) + "X\n" + "#".repeat(100);

    private final Buttons buttons = new Buttons();
    private TileMap map;
    private Simulation sim;
    private Runner runner;
    private View view;

    @BeforeEach
    void join() throws Exception {
        map = LevelParser.parse("test", HALL);
        sim = PlatformerSetup.builder(map).build();
        runner = Runner.of(sim);
        view = builder(screen(), true).join(sim);
        frames(10, 60, Direction.NONE, false);
    }

    private static TerminalScreen screen() throws IOException {
        return new TerminalScreen(new DefaultVirtualTerminal(new TerminalSize(COLUMNS, ROWS)));
    }

    private View.Builder builder(TerminalScreen screen, boolean pausable) {
        return View.builder(TextViewRegistry.get())
                .resource(TileMap.class, map)
                .resource(Buttons.class, buttons)
                .resource(Playback.class, new Playback(pausable))
                .resource(TextCanvas.class, new TextCanvas(screen));
    }

    @AfterEach
    void leave() {
        view.close();
        sim.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aTapThatIsShorterThanATickJumps(int framesBefore) {
        frames(framesBefore, 240, Direction.NONE, false);
        frames(1, 240, Direction.NONE, true);
        frames(12, 240, Direction.NONE, false);
        assertThat(sim.entities().get(hero(1), Contact.class).ground()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 60, 75, 144, 240})
    void theCameraFollowsARunEvenlyAtAnyFrameRate(int rate) {
        frames(3 * rate, rate, Direction.RIGHT, false);
        for (int frame = 0; frame < rate; frame++) {
            float before = view.entities().singleton(Camera.class).x();
            frames(1, rate, Direction.RIGHT, false);
            float speed = (view.entities().singleton(Camera.class).x() - before) * rate;
            assertThat(speed).isWithin(0.02f).of(Forces.RUN_SPEED);
        }
    }

    @Test
    void aNewHeroInheritsNoPresses() {
        sim.submit(new Damage(hero(1), Heroes.MAX_HEALTH, Direction.NONE));
        frames(10, 60, Direction.RIGHT, true);
        frames(200, 60, Direction.NONE, false);
        assertThat(sim.entities().get(hero(1), Position.class).x()).isEqualTo(0.5f);
    }

    @Test
    void aPlayerSeesAnotherHeroButNotItsButtons() {
        sim.submit(new PlayerJoined(2));
        frames(2, 60, Direction.NONE, false);
        assertThat(view.entities().with(Facing.class)).containsExactly(hero(1), hero(2));
        assertThat(view.entities().with(Controls.class)).containsExactly(hero(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHintOffersAPauseOnlyWhereThereIsOne(boolean pausable) throws IOException {
        TerminalScreen screen = screen();
        try (View watcher = builder(screen, pausable).watch(sim)) {
            watcher.update(0);
        }
        StringBuilder hint = new StringBuilder();
        for (int column = 0; column < COLUMNS; column++) {
            hint.append(screen.getBackCharacter(column, ROWS - 1).getCharacterString());
        }
        assertThat(hint.toString().strip()).isEqualTo(pausable ? "P: pause   Q: quit" : "Q: quit");
    }

    private Entity hero(int player) {
        return sim.entities().with(Hero.class).stream()
                .filter(hero -> sim.entities().get(hero, Owner.class).player() == player)
                .findFirst()
                .orElseThrow();
    }

    private void frames(int count, int rate, Direction run, boolean jump) {
        for (int i = 0; i < count; i++) {
            buttons.hold(new Controls(run, jump, false));
            runner.update(1.0 / rate);
            view.update(1.0 / rate);
        }
    }
}
