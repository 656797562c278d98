package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS008: the simulation compares entities with equals. */
class EntityIdentityTest {
    @Test
    void entitiesAreNotComparedAsObjects() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Aim(Entity target) {}
                    @EcsSystem static void aim(Entity self, AimReader aim) {
                        Entity target = aim.target();
                        if (self == aim.target()) return; // <- Game.aim, two Entity values => equals
                        if (List.of(self).get(0) != target) return; // <- Game.aim, != => equals
                        if (target == Entity.NONE) return; // <- Game.aim, Entity.NONE => isNone()
                        Predicate<Entity> isSelf = other -> other == self; // <- Game.aim
                        if (same(self, target) || lifted(self, target)) return;
                        if (target == null || null != self || self.equals(target)) return;
                        if (self == target || (target != null && target.equals(self))) return;
                        if (self.index() == target.index()) return;
                    }
                    static boolean same(Entity a, Entity b) { return a == b; } // <- Game.aim, in Game.same
                    @SuppressWarnings("MECS008") static boolean lifted(Entity a, Entity b) { return a == b; }
                    static boolean onlyTheHostCalls(Entity a, Entity b) { return a == b; }
                }
                """));
    }
}
