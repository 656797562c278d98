package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the compiler derives from {@code @Predicted}. */
class PredictedSetTest {
    private static final String SOURCE = """
            package demo;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            @EcsGame
            public final class Game {
                @Component @Predicted @Coordinates record Spot(float x, float y) {}
                @Component record Speed(float x) {}
                @Component record Keys(int x) {}
                @Component record Wall(float height) {}
                @Component record Health(int points) {}
                @Component(singleton = true) record Wind(float x) {}
                @Message(input = true) record Press(@Recipient Entity hero, int x) {}
                @Message record Push(@Recipient Entity hero) {}
                @Query interface Walls { WallReader wall(); @Previous SpotReader spot(); }
                @Query @OrderBy interface Sorted { WallReader wall(); }
                static final class Grid {}
                @EcsSystem static final class Motion {
                    @Step(1) static void move(SpotWriter spot, SpeedReader speed,
                            EntityQuery<Walls> walls, EntityQuery<Sorted> sorted) {
                        for (Walls near : walls.within(0, 0, 1)) spot.x(near.wall().height());
                        for (Sorted each : sorted) spot.x(each.wall().height());
                        %s
                    }
                    @Step(2) @ServerOnly static void wander(SpotWriter spot, @Previous HealthReader health, Rng rng) {}
                }
                static void bounce(Iterable<Walls> walls) { walls.forEach(wall -> {}); }
                @EcsSystem static void push(SpeedWriter speed, KeysReader keys, WindReader wind, @Resource Grid grid) {}
                @EcsSystem static void blow(WindWriter wind %s) {}
                @EcsSystem static void index(@Builds Grid grid) {}
                @EcsSystem static void grow(WallWriter wall, Rng rng) {}
                @EcsSystem static void heal(HealthWriter health, SpotReader spot, Rng rng) {}
                @Interpreter static void press(Press press, KeysWriter keys) {}
                @Interpreter static void pushed(Push push, SpeedWriter speed, Rng rng) {}
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theReportListsAndDrawsTheSet() throws IOException {
        assertThat(Build.javac().withOptions("-Amecs.report=" + folder).compile(Build.source(SOURCE.formatted("", ""))))
                .succeeded();
        String json = Files.readString(folder.resolve("mecs.json"));
        String html = Files.readString(folder.resolve("mecs.html"));

        assertThat(Pattern.compile("\"reason\" ?: ?\"(.*?)\"")
                        .matcher(json)
                        .results()
                        .map(found -> found.group(1))
                        .toList())
                .containsExactly(
                        "Spot is @Predicted",
                        "Motion.move writes Spot",
                        "Motion.move reads Speed",
                        "Game.push writes Speed",
                        "Game.push reads Keys",
                        "Game.push reads Wind",
                        "Game.press writes Keys",
                        "Game.blow writes Wind",
                        "Game.index builds Grid, which Game.push reads");
        assertThat(Pattern.compile("predicted\" data-system=\"demo.Game.(\\w+)")
                        .matcher(html)
                        .results()
                        .map(found -> found.group(1))
                        .toList())
                .containsExactly("Motion", "push", "blow", "index");
    }

    @Test
    void aRefusalPrintsThePathThatPulledTheMethodIn() {
        assertThat(Build.compile(SOURCE.formatted("", ", Rng rng")))
                .hadErrorContainingMatch("(?s)MECS015. Game.blow runs ahead.*Spot is @Predicted."
                        + "\\s+Motion.move writes Spot.\\s+Motion.move reads Speed."
                        + "\\s+Game.push writes Speed.\\s+Game.push reads Wind.\\s+Game.blow writes Wind.");
    }

    @Test
    void aVisitInAHelperIsFound() {
        assertThat(Build.compile(SOURCE.formatted("bounce(walls);", "")))
                .hadErrorContaining("Motion.move runs ahead on clients, but visits Walls in the order of its rows");
    }
}
