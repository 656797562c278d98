package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS009: ids and generated names that clash. */
class NameRulesTest {
    @TestFactory
    Stream<DynamicTest> ids() {
        return refused("MECS009", """
                == a component's id that is no UUID
                @Component(id = "health") record Health(int points) {} // <- Health, health, UUID
                == a message's id with short groups
                @Message(id = "1-2-3-4-5") record Hit() {} // <- Hit, 1-2-3-4-5
                == a query's id with a stray letter
                @Query(id = "0000000g-0000-0000-0000-000000000000") interface Near {} // <- Near, 0000000g
                == a method's id with a space
                @Startup(id = " 00000000-0000-0000-0000-000000000001") static void begin() {} // <- Demo.begin
                == two components
                @Component(id = "00000000-0000-0000-0000-00000000000a") record Armour() {}
                @Component(id = "00000000-0000-0000-0000-00000000000A") record Health() {} // <- Armour, Health
                == a component and a message
                @Component(id = "00000000-0000-0000-0000-000000000001") record Health() {}
                @Message(id = "00000000-0000-0000-0000-000000000001") record Hit() {} // <- Health, Hit, 0001
                == two methods
                @EcsSystem(id = "00000000-0000-0000-0000-000000000001") static void a() {}
                @EcsSystem(id = "00000000-0000-0000-0000-000000000001") static void b() {} // <- Demo.a, Demo.b
                == a query and a method
                @Query(id = "00000000-0000-0000-0000-000000000001") interface Near {}
                @Startup(id = "00000000-0000-0000-0000-000000000001") static void begin() {} // <- Near, Demo.begin
                """);
    }

    @TestFactory
    Stream<DynamicTest> generatedTypes() {
        return refused("MECS009", """
                == two components with one simple name
                static class Enemy { @Component record State(int mood) {} }
                static class Player {
                    @Component record State(float speed) {} // <- Player.State, Enemy.State, StateReader => Rename
                }
                @EcsSystem static void run(StateWriter state) { state.speed(1); }
                == a component and a message
                static class Enemy { @Component record Hit() {} }
                static class Player { @Message record Hit() {} } // <- Enemy.Hit, Player.Hit, HitReader
                == a message and a component
                static class Enemy { @Message record Hit() {} }
                static class Player { @Component record Hit() {} } // <- Enemy.Hit, Player.Hit, HitReader
                @EcsSystem static void run(HitWriter hit) {}
                == two queries
                static class Enemy { @Query interface Near {} }
                static class Player { @Query interface Near {} } // <- Enemy.Near, Player.Near
                == two games
                static class First { @EcsGame static class Level {} }
                static class Second { @EcsGame static class Level {} } // <- First.Level, Second.Level, LevelRegistry
                == names that differ only in case, which some file systems confuse
                @Component record HP(int points) {}
                @Component record Hp(int points) {} // <- HP, Hp
                == a class that has an accessor's name
                @Component record Level(int depth) {}
                @EcsSystem static void dig(LevelWriter level, @Previous LevelReader last) {}
                --
                public class LevelReader {} // <- Demo.Level, LevelReader => Rename
                == a class that has a registry's name
                @EcsGame static class Item {}
                --
                class ItemRegistry {} // <- Demo.Item, ItemRegistry
                """);
    }

    @TestFactory
    Stream<DynamicTest> generatedMembers() {
        return refused("MECS009", """
                == a field named like an array's length
                @Component record Bag(@Capacity(4) int[] items,
                    int itemsLength) {} // <- Bag, items, itemsLength => Rename
                == a field named toRecord
                @Component record Bag(int toRecord) {} // <- Bag.toRecord
                == a field named toRecord in a nested record
                record Tape(boolean toRecord) {} // <- Tape.toRecord
                @Message record Play(Tape tape) {}
                """);
    }

    @Test
    void lookAlikesAreAccepted() throws Exception {
        assertAccepted("""
                @Component(id = "123E4567-e89b-12d3-a456-426614174000") record Health(int points, int pointsLength) {}
                @Component record Name(@Capacity(4) String text, int textLength) {}
                static class LevelReader {}
                @Component record Level(int depth) {}
                static class Flat { record Point(int x) {}
                    @SuppressWarnings("MECS010") static class Rules { @EcsSystem static void run() {} } }
                static class Deep { record Point(int z) {}
                    @SuppressWarnings("MECS010") static class Rules { @EcsSystem static void run() {} } }
                @Component record Point(Flat.Point flat, Deep.Point deep) {}
                static class Enemy { record State(int mood) {} }
                static class Player { @Component record State(float speed) {} }
                @Component record Brain(Enemy.State state) {}
                @EcsSystem static void think(BrainWriter brain, StateReader state) { brain.state().mood(1); }
                --
                class PingWriter {}
                """);
    }
}
