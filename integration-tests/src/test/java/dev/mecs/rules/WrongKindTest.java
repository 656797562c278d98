package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS006: a component is not passed for a message, nor a message for a component. */
class WrongKindTest {
    @Test
    void anArgumentOfThePlainlyWrongKindIsRefused() {
        Marked.assertOnlyMarked("MECS006", Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Health(int points) {}
                    @Message(input = true) record Hit(int points) {}
                    @Interpreter static void hit(Hit hit, Commands commands, EntityLibrary library) {
                        Health health = new Health(1);
                        Entity entity = library.spawn(health);
                        commands.send(health); // <- Game.hit, component Health, Commands.send => @Message
                        commands.send(1, new Owner(1)); // <- component Owner
                        commands.send(new VisibleTo(1), health); // <- component Health
                        commands.loopback(health, 2); // <- Commands.loopback
                        commands.set(entity, hit); // <- Game.hit, message Hit, Commands.set => @Component
                        commands.spawn(health, hit); // <- message Hit, Commands.spawn
                        library.set(entity, hit); // <- EntityLibrary.set
                        library.spawn(new PlayerJoined(1)); // <- PlayerJoined, EntityLibrary.spawn
                        library.spawnMany(2, hit); // <- EntityLibrary.spawnMany
                        library.setSingleton(hit); // <- EntityLibrary.setSingleton

                        commands.send(new VisibleTo(1), hit);
                        commands.loopback(hit, 2);
                        commands.set(entity, health);
                        commands.spawn();
                        Object either = hit.points() > 0 ? hit : health;
                        if (either instanceof Hit) commands.send(either);
                        else commands.spawn(either);
                        Runnable forAssertThrows = () -> library.spawn(hit);
                        try { library.spawn(hit); } catch (IllegalArgumentException expected) { return; }
                    }
                }
                @EcsView(game = Game.class) class Screen {
                    @ViewSystem static void click(ViewInput input) {
                        input.send(new Game.Health(1)); // <- Screen.click, component Health, ViewInput.send
                        input.send(new Game.Hit(1));
                    }
                }
                """));
    }
}
