package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import org.junit.jupiter.api.Test;

/** The two warnings: MECS010 for what is in no game, and MECS012 for a message that nothing receives. */
class UnusedTest {
    @Test
    void whatIsInNoGameEarnsOneWarning() {
        Compilation compilation = Marked.assertOnlyMarked(
                "MECS010",
                Marked.in("demo", """
                        @EcsGame(modules = Listed.class, include = parts.Parts.Included.class) class Game {
                            @Component record Unnamed(parts.Parts.Nested nested) {}
                        }
                        class Listed { @EcsSystem static void run(parts.NamedReader named) {} }
                        """),
                Marked.in("demo", "class Forgotten { @EcsSystem static void run() {} } // <- Forgotten.run => modules"),
                Marked.in("demo", "@SuppressWarnings(\"MECS010\") class Spare { @EcsSystem static void run() {} }"),
                Marked.in("combat", """
                        class Combat { // <- Combat, Game
                            @Component record Health() {}
                            @Message record Hit() {}
                            @Interpreter static void hit(Hit hit) {}
                            @EcsSystem static class Wounds { @Step(1) static void bleed(Health health) {} }
                        }
                        """),
                Marked.in("parts", """
                        public class Parts {
                            @Component public record Named() {}
                            @Component public record Included() {}
                            @Component public record Nested(int n) {}
                            @Component record Stray() {} // <- component Stray => include = Stray.class
                            @Message record Lost() {} // <- message Lost
                            @Query interface Idle { Entity entity(); } // <- query Idle
                            @SuppressWarnings("MECS010") @Component record Meant() {}
                        }
                        """));
        assertThat(compilation.status()).isEqualTo(Compilation.Status.SUCCESS);
    }

    @Test
    void aLibraryHasNoGameAndSoNoWarning() {
        Marked.assertOnlyMarked("", Marked.in("parts", """
                class Parts {
                    @Message(input = true) record Jump() {}
                    @EcsSystem static void run() {}
                }
                """));
    }

    @Test
    void aMessageNeedsAnInterpreterOrToBeSentOut() {
        Compilation compilation = Marked.assertOnlyMarked("MECS012", Marked.in("demo", """
                @EcsGame class Game {
                    @Message record Unused() {} // <- Unused, Commands.send => @Interpreter
                    @Message(input = true) record Jump() {} // <- Jump, players
                    @Message record Timer() {} // <- Timer, loopback
                    @Message record Both() {} // <- Both, loopback
                    @SuppressWarnings("MECS012") @Message record Meant() {}
                    @Message record Handled(Inner inner) {}
                    @Message record Inner(int n) {}
                    @Message record Sent() {}
                    @Message record Whispered() {}
                    @Message record Relayed() {}
                    sealed interface Sound {}
                    @Message record Bang() implements Sound {}
                    @Interpreter static void handle(HandledReader handled) {}
                    static void relay(Commands commands, Object message) { commands.send(message); }
                    @EcsSystem static void emit(Commands commands) {
                        commands.loopback(new Timer(), 3);
                        commands.loopback(new Both());
                        commands.send(new Both());
                        commands.send(new Sent());
                        commands.send(1, new Whispered());
                        relay(commands, new Relayed());
                        for (Sound sound : List.<Sound>of(new Bang())) commands.send(sound);
                    }
                }
                """));
        assertThat(compilation.status()).isEqualTo(Compilation.Status.SUCCESS);
    }

    @Test
    void whereAnythingMayBeSentNoMessageIsBlamed() {
        Marked.assertOnlyMarked("", Marked.in("demo", """
                @EcsGame class Game {
                    @Message record Event() {}
                    @EcsSystem static void emit(Commands commands) { List.of(new Event()).forEach(commands::send); }
                }
                """));
    }

    @Test
    void aMethodThatLacksItsAnnotationIsNamed() {
        Marked.assertOnlyMarked("MECS010", Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Health(int points) {}
                    static void heal(HealthWriter health, Tick tick) {} // <- Game.heal, @EcsSystem, never => Annotate
                    @EcsSystem static void hurt(HealthWriter health) {
                        helper(health);
                        Consumer<HealthWriter> later = Game::referenced;
                    }
                    private static void helper(HealthWriter health) {}
                    static void referenced(HealthWriter health) {}
                    static void forAnotherClass(HealthWriter health) {}
                    public static void forAnotherProject(HealthWriter health) {}
                    static void forATest(HealthReader health) {}
                    static void print(java.io.PrintWriter out) {}
                    @SuppressWarnings("MECS010") static void spare(HealthWriter health) {}
                }
                class NoModule {
                    static void unused(HealthWriter health) { Game.forAnotherClass(health); }
                }
                """));
    }
}
