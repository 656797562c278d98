package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks inside method bodies see through prefabs. */
class PrefabChecksTest {
    private Dungeon dungeon;

    @BeforeEach
    void makeFolder(@TempDir Path folder) throws IOException {
        dungeon = new Dungeon(folder)
                .with("demo/Foes.json", "{ \"ORC\": { \"Health\": {}, \"Every\": { \"longs\": [1] } } }")
                .with("demo/Spies.json", "{ \"MOLE\": { \"@children\": [{ \"VisibleTo\": { \"players\": 1 } }] } }");
    }

    @Test
    void prefabsLeaveASystemCheckedAndFreeToBeSkipped() throws Exception {
        GameDescriptor game = (GameDescriptor) dungeon.game("""
                @Component record Bag(@Capacity(2) int[] items) {}
                @Component record Nest(Foes breeds) {}
                static final Prefab HERO = Prefab.of(new Bag(new int[] {1})).child(Foes.ORC.with(new Enemy()));
                static final Prefab UNUSED = Prefab.of(VisibleTo.of(1));
                enum Own implements Prefab {
                    ONE;
                    @Override public Prefab definition() { return HERO; }
                }
                @EcsSystem static void breed(NestReader nest, HealthWriter health, Commands commands) {
                    HERO.get(Bag.class).items()[0]++;
                    if (nest.breeds().has(Health.class)) health.max(nest.breeds().get(Health.class).max());
                    for (Prefab child : Own.ONE.children()) commands.spawn(child.with(new Weapon(1)), new Enemy());
                    commands.spawn(nest.breeds());
                }
                """);

        assertThat(game.isUnchecked(game.methods().get(0))).isFalse();
        assertThat(game.makesVisibleTo()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "static final Prefab MOLE = Prefab.of().child(Prefab.of(VisibleTo.of(1)));"
                        + " @EcsSystem static void run(Commands commands) { commands.spawn(MOLE); }",
                "@EcsSystem static void run(Commands commands) { commands.spawn(Spies.MOLE); }",
                "@Component record Nest(Spies breeds) {}"
                        + " @EcsSystem static void run(NestReader nest, Commands out) { out.spawn(nest.breeds()); }",
                "enum Own implements Prefab { ONE; public Prefab definition() { return Prefab.of(VisibleTo.of(1)); } }"
                        + " @EcsSystem static void run(Commands commands) { commands.spawn(Own.ONE); }"
            })
    void aVisibleToInAPrefabIsSeen(String members) throws Exception {
        assertThat(((GameDescriptor) dungeon.game(members)).makesVisibleTo()).isTrue();
    }

    @Test
    void whatAPrefabHidesIsStillRefused() throws IOException {
        List<String> errors = dungeon.with("demo/Effects.json", "{ \"PUFF\": { \"Spark\": {} } }")
                .errors("""
                        @Component(scope = Scope.VIEW) record Spark() {}
                        static final Prefab LUCKY = Prefab.of(new Weapon((int) System.nanoTime()));
                        static final Prefab ARMED = Prefab.of(new Spark()).child(Prefab.of(new Weapon(1)));
                        static final Prefab FLASH = Prefab.of(new Spark()).child(Effects.PUFF);
                        static Prefab current = Foes.ORC;
                        enum Own implements Prefab {
                            ONE;
                            @Override public Prefab definition() { return Prefab.of(new Weapon((int) Math.random())); }
                        }
                        @EcsSystem static void run(Commands commands) {
                            commands.spawn(LUCKY);
                            commands.spawn(current);
                            commands.spawn(Own.ONE);
                            commands.spawn(Effects.PUFF);
                        }
                        @EcsView(game = Game.class) static final class Screen {
                            @ViewSystem static void fine(Commands commands) {
                                commands.spawn(FLASH.with(new Spark()));
                                commands.spawn(Effects.PUFF);
                            }
                            @ViewSystem static void inCode(Commands commands) { commands.spawn(ARMED, new Spark()); }
                            @ViewSystem static void inFile(Commands commands) { commands.spawn(Foes.ORC); }
                        }
                        """);

        List<String> causes = List.of(
                "MECS008.*System.nanoTime",
                "MECS008.*Game.current",
                "MECS008.*Math.random",
                "MECS007.*Spark exists only in views",
                "MECS007.*inCode.*Weapon is the simulation's",
                "MECS007.*inFile.*Health is the simulation's");
        for (String cause : causes) {
            assertThat(String.join("\n\n", errors).replace("\n ", " ")).containsMatch(cause);
        }
        assertThat(errors).hasSize(causes.size());
    }
}
