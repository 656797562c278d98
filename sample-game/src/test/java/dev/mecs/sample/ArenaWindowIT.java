package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Foe;
import dev.mecs.sample.arena.sim.Wave;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Plays the arena's window in a real X server, and looks at its pixels. */
class ArenaWindowIT {
    private static final int GOLD = 0xffd94a;
    private static final int RED = 0xf2435f;
    private static final int GRUB = 0x4fa84a;
    private static final int PINK = 0xff5ad1;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @Test
    void aPersonTakesAWeaponStartsTheMatchFightsAndLeavesARecording() throws Exception {
        Display display = new Display(programs, folder);
        Programs.Sample game = programs.sample(folder, "arena --record run");
        display.await("the first weapon", ArenaWindowIT::hasWeapon);
        display.focus();
        // The picture that first showed it may have been half drawn.
        Picture lobby = display.await("the lobby", seen -> hasTitle(seen) && hasWeapon(seen));

        display.send("mousemove 900 300 keydown s");
        display.await(
                "another weapon",
                seen -> hasWeapon(seen)
                        && weaponsName(seen).count(0xffffff)
                                != weaponsName(lobby).count(0xffffff));
        display.send("keyup s keydown w");
        display.await("the match", seen -> !hasTitle(seen));
        display.send("keyup w mousedown 1 mousedown 3 key space");
        display.await(
                "a lance that is charging", seen -> seen.crop(136, 82, 108, 6).count(GOLD) < 500);
        display.await("enemies", seen -> seen.count(GRUB) > 3000);
        display.send("mouseup 1 mouseup 3 key p q");

        Result played = game.result();
        assertThat(played.out().get(1)).containsMatch("most bullets: [1-9]\\d+, pickups: [1-9]");
        assertThat(Result.run(
                                "arena",
                                "--headless",
                                "--replay",
                                folder.resolve("run").toString())
                        .checksum())
                .isEqualTo(played.checksum());
    }

    @Test
    void theBossDefeatsAHeroWhoThenStartsAgain() throws Exception {
        try (Simulation sim = ArenaGame.builder().build()) {
            sim.submit(new PlayerJoined(1));
            sim.tick();
            sim.edit().set(sim.entities().with(Hero.class).get(0), new Health(20, 100));
            sim.edit().setSingleton(new Match(Phase.PLAYING, Wave.values().length, 0, 0));
            sim.edit().spawn(Foe.WARDEN, new Position(Arena.CENTRE_X, Arena.CENTRE_Y));
            sim.snapshot().writeTo(folder.resolve("boss"));
        }
        Display display = new Display(programs, folder);
        Programs.Sample game = programs.sample(folder, "arena --load boss");
        display.await("the boss's health", seen -> seen.crop(420, 34, 440, 10).count(PINK) > 3000);
        display.await("the defeat", seen -> seen.crop(380, 270, 520, 60).count(RED) > 3000);
        display.focus();
        display.send("key r");
        display.await("the lobby again", ArenaWindowIT::hasTitle);
        display.send("key p q");

        assertThat(game.result().out()).contains("player 1: health: 100, kills: 0");
    }

    private static boolean hasTitle(Picture seen) {
        return seen.crop(450, 30, 380, 60).count(GOLD) > 5000;
    }

    private static boolean hasWeapon(Picture seen) {
        return weaponsName(seen).count(0xffffff) > 50;
    }

    private static Picture weaponsName(Picture seen) {
        return seen.crop(44, 40, 100, 14);
    }
}
