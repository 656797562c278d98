package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS014: more than names orders a set and a remove of one type. */
class CommandOrderTest {
    private static final String TYPES = """
            @Component record Wet(int left) {}
            @Component record Hot(int left) {}
            @Component record Cold(int left) {}
            @Component record Slow(int left) {}
            @Component record Aim(Entity at) {}
            """;

    private static void assertOnlyMarked(String modules, String members) {
        Marked.assertOnlyMarked(
                "MECS014",
                Marked.in("demo", "@EcsGame(modules = {" + modules + "}) class Game {" + TYPES + members + "}"));
    }

    @Test
    void aSetAndARemoveAreFoundWhereverTheyAreQueued() {
        assertOnlyMarked("", """
                @EcsSystem static void soak(Entity e, Commands c) { c.set(e, new Wet(1)); c.set(e, new Wet(2)); }
                @EcsSystem static void dry(Entity e, Commands c) {
                    c.remove(e, Wet.class); // <- Game.soak sets Wet, Game.dry removes => @Step, modules
                    c.remove(e, Wet.class);
                }
                static void give(Commands c, Entity e, Object component) { c.set(e, component); }
                static void take(Commands c, Entity e, Class<?> type) {
                    c.remove(e, type); // <- Game.heat sets Hot, Game.cool removes => Game.give, Game.take
                }
                @EcsSystem static void heat(Entity e, Commands c) { give(c, e, new Hot(1)); }
                @EcsSystem static void cool(Entity e, Commands c) { take(c, e, Hot.class); }
                @EcsSystem static void hurry(Entity e, Commands c) { take(c, e, Slow.class); }
                @Query interface Any { Entity entity(); }
                @EcsSystem static void adopt(AimReader aim, Entity e, Commands c) { c.set(e, new ChildOf(aim.at())); }
                @EcsSystem static class Steps {
                    @Step(1) static void orphan(EntityQuery<Any> all, Commands c) {
                        all.forEach(each -> c.remove(each.entity(), ChildOf.class)); // <- Game.adopt, Steps.orphan
                    }
                }
                """);
    }

    @Test
    void aSetForIsASetAndReplacesACountdown() {
        assertOnlyMarked("", """
                @EcsSystem static void soak(Entity e, Commands c) { c.set(e, new Wet(9)); }
                @EcsSystem static void dry(Entity e, WetWriter wet, Commands c) {
                    wet.left(wet.left() - 1);
                    if (wet.left() == 0) c.remove(e, Wet.class); // <- Game.soak sets Wet => set it with Commands.setFor
                }
                @EcsSystem static void heat(Entity e, Commands c) { c.setFor(e, new Hot(1), 9); }
                @EcsSystem static void cool(Entity e, HotWriter hot, Commands c) {
                    c.remove(e, Hot.class); // <- Game.heat sets Hot, Game.cool removes => leave that to the timer
                }
                @EcsSystem static void chill(Entity e, Commands c) { c.setFor(e, new Cold(1), 9); }
                @EcsSystem static void thaw(Entity e, Commands c) { c.remove(e, Cold.class); } // <- Game.chill sets
                @EcsSystem static void tire(Entity e, Commands c) { c.setFor(e, new Slow(1), 9); }
                @EcsSystem static void trip(Entity e, Commands c) { c.setFor(e, new Slow(2), 3); }
                """);
    }

    @Test
    void anOrderThatDataModulesOrStepsGiveIsLegal() {
        assertOnlyMarked("Game.Later.class", """
                @EcsSystem static void soak(Entity e, AimWriter aim, Commands c) { c.set(e, new Wet(1)); }
                @EcsSystem static void between(AimReader aim, SlowWriter slow) {}
                @EcsSystem static void dry(Entity e, SlowReader slow, Commands c) { c.remove(e, Wet.class); }
                @EcsSystem static void heat(Entity e, Commands c) { c.set(e, new Hot(1)); }
                static class Later {
                    @EcsSystem static void cool(Entity e, Commands c) { c.remove(e, Hot.class); }
                    @EcsSystem static void age(WetWriter wet) {}
                }
                @EcsSystem static class Frost {
                    @Step(1) static void thaw(Entity e, Commands c) { c.remove(e, Cold.class); }
                    @Step(2) static void freeze(Entity e, Commands c) { c.set(e, new Cold(1)); }
                }
                // It waits for a later module, so it is the later one under any names.
                @EcsSystem static void hurry(Entity e, WetReader wet, Commands c) { c.remove(e, Slow.class); }
                @EcsSystem static void tire(Entity e, Commands c) { c.set(e, new Slow(1)); }
                """);
    }

    @Test
    void modulesGiveNoOrderWhereAThirdSystemsNameDecides() {
        assertOnlyMarked("Game.Later.class", """
                @EcsSystem static void soak(Entity e, HotReader hot, Commands c) { c.set(e, new Wet(1)); }
                static class Later {
                    @EcsSystem static void heat(HotWriter hot) {}
                    @EcsSystem static void dry(Entity e, Commands c) { c.remove(e, Wet.class); } // <- Game.soak
                }
                """);
    }

    @Test
    void commandsThatNeverMeetNeedNoOrder() {
        assertOnlyMarked("", """
                @EcsSystem @Without(Wet.class) static void soak(Entity e, Commands c) { c.set(e, new Wet(1)); }
                @EcsSystem static void dry(Entity e, WetWriter wet, Commands c) { c.remove(e, Wet.class); }
                @EcsSystem(every = 4) static void heat(Entity e, Commands c) { c.set(e, new Hot(1)); }
                @EcsSystem(every = 6, offset = 1) static void cool(Entity e, Commands c) { c.remove(e, Hot.class); }
                @EcsSystem(every = 6, offset = 2) static void chill(Entity e, Commands c) {
                    c.remove(e, Hot.class); // <- Game.heat, Game.chill
                }
                @EcsSystem @Without(Cold.class) static void shoot(AimReader aim, Commands c) {
                    c.set(aim.at(), new Cold(1));
                }
                @EcsSystem @With(Cold.class) static void thaw(Entity e, Commands c) {
                    c.remove(e, Cold.class); // <- Game.shoot, Game.thaw
                }
                @EcsSystem static void tire(Entity e, Commands c) { c.set(e, new Slow(1)); }
                @SuppressWarnings("MECS014")
                @EcsSystem static void hurry(Entity e, Commands c) { c.remove(e, Slow.class); }
                """);
    }

    @Test
    void viewSystemsAreOrderedByTheirNumbers() {
        assertOnlyMarked("", """
                @EcsView(game = Game.class) static class Screen {
                    @Component(scope = Scope.VIEW) record Lit() {}
                    @ViewSystem static void light(Entity e, Commands c) { c.set(e, new Lit()); }
                    @ViewSystem(order = 1) static void fade(Entity e, Commands c) { c.remove(e, Lit.class); }
                    @ViewSystem static void dim(Entity e, Commands c) {
                        c.remove(e, Lit.class); // <- Screen.light, Screen.dim => order =
                    }
                }
                """);
    }
}
