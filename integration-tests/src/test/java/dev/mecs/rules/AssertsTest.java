package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 refuses an assert that changes something, since it runs only under -ea. */
class AssertsTest {
    @TestFactory
    Stream<DynamicTest> effectsInHelpers(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > int count = n(); assert count++ > 0; use(count); // <- assert, assignment, -ea => before the assert
                > boolean on = false; assert on = true; use(on); // <- assignment
                > List<Kind> all = new ArrayList<>(); assert all.add(Kind.A); use(all); // <- List.add
                > Iterator<Kind> all = List.of(Kind.A).iterator(); assert all.next() != null; // <- Iterator.next
                > int[] cells = {1}; assert --cells[0] == 0; // <- element of an array
                > Random dice = new Random(7); assert dice.nextInt(6) < 6; // <- Random.nextInt
                == through a helper that others may call
                static boolean bump(Plain plain) { return ++plain.n > 0; }
                public static void run() { Plain plain = new Plain(); bump(plain);
                    assert bump(plain); } // <- Plain.n
                == a check that changes only what it made
                static boolean distinct(List<Kind> all) {
                    Set<Kind> seen = new HashSet<>();
                    int count = 0;
                    for (Kind kind : all) if (seen.add(kind)) count++;
                    return count == all.size();
                }
                public static void run() { assert distinct(List.of(Kind.A, Kind.B)) : "at " + n() * 0.5f; }
                > Object any = Kind.A; assert any instanceof Kind kind && kind.ordinal() < n(); use(any);
                > List<Integer> all = List.of(1); assert all.stream().allMatch(each -> each > 0);
                """, folder);
    }

    @Test
    void effectsOnTheGame() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Hp(int n) {}
                    static boolean hurt(HpWriter hp) { hp.n(0); return true; }
                    @EcsSystem static void draw(HpWriter hp, Rng rng) {
                        assert hp.n() >= 0 && hp.n() < 9;
                        assert rng.nextBoolean(); // <- Game.draw, Rng.nextBoolean
                        assert hurt(hp); // <- HpWriter.n
                    }
                    @Startup static void start(EntityLibrary all) {
                        Entity one = all.spawn(new Hp(1));
                        assert all.has(one, Hp.class);
                        assert all.destroy(one); // <- EntityLibrary.destroy
                    }
                }
                """));
    }
}
