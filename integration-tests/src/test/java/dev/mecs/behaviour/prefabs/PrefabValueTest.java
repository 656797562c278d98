package dev.mecs.behaviour.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.prefabs.Barracks.GUN;
import static dev.mecs.behaviour.prefabs.Barracks.HERO;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.prefabs.Barracks.Bag;
import dev.mecs.behaviour.prefabs.Barracks.Health;
import dev.mecs.behaviour.prefabs.Barracks.Position;
import dev.mecs.behaviour.prefabs.Barracks.Slot;
import dev.mecs.behaviour.prefabs.Barracks.Troop;
import dev.mecs.behaviour.prefabs.Barracks.Weapon;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class PrefabValueTest {
    private static void assertRefused(Executable call, String... words) {
        assertNames(assertThrows(IllegalArgumentException.class, call), words);
    }

    private static Bag bag(int... counts) {
        return new Bag(new Slot[] {new Slot(counts)}, "bag");
    }

    @Test
    void withReplacesOrAddsAndLeavesTheOriginal() {
        Prefab chief = Troop.CAPTAIN.with(new Weapon(2), new Health(20));

        assertThat(chief.components())
                .containsExactly(new Health(20), new Position(0, 0), new Weapon(2))
                .inOrder();
        assertThat(chief.children()).isEqualTo(HERO.children());
        assertThat(HERO.get(Health.class)).isEqualTo(new Health(3));
        assertThat(HERO.has(Weapon.class)).isFalse();
        assertThat(HERO.children().get(0)).isEqualTo(GUN);
    }

    @Test
    void noArrayIsSharedWithACaller() {
        Bag given = bag(1, 2);
        Prefab prefab = Prefab.of(given);
        given.slots()[0].counts()[0] = 7;
        given.slots()[0] = new Slot(new int[0]);
        prefab.get(Bag.class).slots()[0].counts()[1] = 8;
        ((Bag) prefab.components().get(0)).slots()[0].counts()[1] = 9;

        assertThat(prefab.get(Bag.class).slots()[0].counts()).isEqualTo(new int[] {1, 2});
    }

    @Test
    void prefabsWithEqualValuesAreEqual() {
        Prefab one = Prefab.of(bag(1, 2), new Health(1)).child(GUN);
        Prefab other = Prefab.of(new Health(1), bag(1, 2)).child(GUN);

        assertThat(one).isEqualTo(other);
        assertThat(one.hashCode()).isEqualTo(other.hashCode());
        assertThat(one).isNotEqualTo(other.with(bag(1, 3)));
        assertThat(one).isNotEqualTo(other.child(GUN));
        assertThat(one.toString()).isEqualTo("Prefab[Bag, Health, Prefab[Weapon, Prefab[Position, Burning]]]");
    }

    @Test
    void aMistakeIsNamedAtOnce() {
        assertRefused(() -> Prefab.of(new Health(1), new Health(2)), "Health is given twice");
        assertRefused(() -> HERO.with(new Health(1), new Health(2)), "Health is given twice");
        assertRefused(() -> Prefab.of(new Health(1), null), "null");
        assertRefused(() -> Prefab.of(Health.class), "a Class");
        assertRefused(() -> Prefab.of(GUN), "child()");
        assertRefused(() -> HERO.child(null), "declared before");
        assertRefused(() -> HERO.child(Prefab.of(new ChildOf(Entity.NONE))), "ChildOf");
        assertRefused(() -> Troop.GRUNT.get(Weapon.class), "GRUNT has no Weapon");
        assertRefused(() -> ((Prefab) () -> null).components(), "definition()");
    }

    @Test
    void itsDepthAndSizeHaveLimits() {
        Prefab deep = Prefab.of();
        Prefab wide = Prefab.of();
        for (int i = 1; i < Prefab.MAX_DEPTH; i++) deep = Prefab.of().child(deep);
        for (int size = 1; size < Prefab.MAX_ENTITIES; size *= 2) wide = wide.child(wide);
        Prefab deepest = deep;
        Prefab widest = wide;

        assertRefused(() -> Prefab.of().child(deepest), "64 levels");
        assertRefused(() -> widest.child(Prefab.of()), "65536 entities");
    }
}
