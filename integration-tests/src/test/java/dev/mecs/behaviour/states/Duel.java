package dev.mecs.behaviour.states;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.When;
import dev.mecs.annotations.With;
import dev.mecs.annotations.WithAny;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;

/** A game with phases, and with messages that only some recipients take. */
@EcsGame
public final class Duel {
    /** Not in the order of the alphabet, which is how the compiler lists them. */
    public enum Phase {
        LOBBY,
        PLAYING,
        PAUSED,
        OVER
    }

    enum Sky {
        CLEAR,
        STORM
    }

    @Component(singleton = true)
    public record Match(int ticksLeft, Phase phase) {}

    @Component(singleton = true)
    record Weather(Sky sky) {}

    @Component
    record Health(int points) {}

    @Component
    record Bar(int width) {}

    @Component
    record Age(int ticks) {}

    @Component
    record Wet(int drops) {}

    @Component
    record Armoured() {}

    @Component(toggled = true)
    record Shielded() {}

    @Message(input = true)
    public record TogglePause() {}

    @Message(input = true)
    public record Start() {}

    @Message(input = true)
    record Hit(@Recipient(anyOwner = true) Entity entity) {}

    @Message
    record Heal(@Recipient Entity entity) {}

    @Message
    record Polish(@Recipient Entity entity) {}

    @Message
    record Cheer(@Recipient Entity entity) {}

    @Message
    record Echo(Entity entity) {}

    /** Its name puts it before the other systems. */
    @EcsSystem
    @When(value = Match.class, is = "PLAYING")
    static void countDown(MatchWriter match) {
        match.ticksLeft(match.ticksLeft() - 1);
        if (match.ticksLeft() == 0) match.phase(Phase.OVER);
    }

    @EcsSystem
    @When(value = Match.class, is = "PLAYING")
    static void grow(AgeWriter age) {
        age.ticks(age.ticks() + 1);
    }

    @EcsSystem
    @When(
            value = Match.class,
            is = {"PLAYING", "OVER"})
    static void measure(HealthReader health, BarWriter bar) {
        bar.width(health.points() * 10);
    }

    @EcsSystem
    @When(value = Match.class, is = "PLAYING")
    static final class Rain {
        @Step(1)
        @When(value = Weather.class, is = "STORM")
        static void soak(WetWriter wet) {
            wet.drops(wet.drops() + 10);
        }

        @Step(2)
        static void dry(WetWriter wet) {
            wet.drops(wet.drops() - 1);
        }
    }

    @Interpreter
    @When(value = Match.class, is = "LOBBY")
    static void start(Start start, MatchWriter match) {
        match.phase(Phase.PLAYING);
    }

    @Interpreter
    @When(value = Match.class, is = "PLAYING")
    static void pause(TogglePause toggle, MatchWriter match) {
        match.phase(Phase.PAUSED);
    }

    @Interpreter
    @When(value = Match.class, is = "PAUSED")
    static void resume(TogglePause toggle, MatchWriter match) {
        match.phase(Phase.PLAYING);
    }

    @Interpreter
    @With(Shielded.class)
    static void absorb(Hit hit, EntityLibrary library) {
        library.remove(hit.entity(), Shielded.class);
    }

    @Interpreter
    @Without({Shielded.class, Armoured.class})
    static void hurt(Hit hit, HealthWriter health) {
        health.points(health.points() - 1);
    }

    @Interpreter
    @When(value = Match.class, is = "PLAYING")
    @When(value = Weather.class, is = "CLEAR")
    static void heal(Heal heal, HealthWriter health) {
        health.points(health.points() + 1);
    }

    @Interpreter
    @WithAny({Shielded.class, Armoured.class})
    static void polish(Polish polish, HealthWriter health) {
        health.points(health.points() + 100);
    }

    @Interpreter
    static void echo(Echo echo, Commands commands) {
        commands.send(new Cheer(echo.entity()));
    }

    @EcsView(game = Duel.class)
    static final class Screen {
        enum Page {
            GAME,
            OPTIONS
        }

        @Component(singleton = true, scope = Scope.VIEW)
        record Menu(Page page) {}

        @ViewSystem
        @When(value = Match.class, is = "PAUSED")
        static void banner(MenuWriter menu, @Resource Log log) {
            log.add("paused");
            menu.page(Page.OPTIONS);
        }

        @ViewSystem(order = 1)
        @When(value = Menu.class, is = "OPTIONS")
        static void options(@Resource Log log) {
            log.add("options");
        }

        @Interpreter
        @When(value = Match.class, is = "PLAYING")
        @With(Armoured.class)
        static void cheer(Cheer cheer, @Resource Log log) {
            log.add("cheer");
        }
    }
}
