package dev.mecs.online.mine;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.List;

/** A game whose heroes stay when their players leave, and whose input can be made to throw halfway. */
@EcsGame
public final class Mine {
    @Component(scope = Scope.OWNER)
    public record Hero(long gold, @Capacity(16) String name) {}

    @Component
    public record Ore(int tons) {}

    @Component
    public record Rubble(int age) {}

    @Component
    public record Trap() {}

    @Component(singleton = true)
    public record Totals(int digs, int rubbleSeen) {}

    /** The interpreter throws after all its writes if the gold is negative. */
    @Message(input = true)
    public record Dig(int gold) {}

    @Message(input = true)
    public record Christen(@Capacity(16) String name) {}

    @Message(input = true)
    public record Retire() {}

    /** Lays a trap that only the sender sees. */
    @Message(input = true)
    public record Scout() {}

    @Message
    public record Found(int player, int gold) {}

    @Query
    public interface Heroes {
        Entity entity();

        OwnerReader owner();

        HeroWriter hero();
    }

    private static Entity heroOf(int player, EntityQuery<Heroes> heroes) {
        for (Heroes each : heroes) {
            if (each.owner().player() == player) return each.entity();
        }
        return Entity.NONE;
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityQuery<Heroes> heroes, EntityLibrary library) {
        if (heroOf(joined.player(), heroes).isNone()) library.spawn(new Owner(joined.player()), new Hero(0, ""));
    }

    @Interpreter
    static void dig(
            Dig dig,
            Sender sender,
            EntityQuery<Heroes> heroes,
            TotalsWriter totals,
            EntityLibrary library,
            Commands commands,
            Rng rng) {
        HeroWriter hero = heroes.findOrNull(heroOf(sender.player(), heroes)).hero();
        hero.gold(hero.gold() + dig.gold());
        totals.digs(totals.digs() + 1);
        library.spawn(new Rubble(rng.nextInt(5)));
        commands.spawn(new Rubble(0), new Ore(dig.gold()));
        commands.send(new Found(sender.player(), dig.gold()));
        if (dig.gold() < 0) {
            library.spawn(new Trap(), new Ore(0));
            throw new IllegalArgumentException("the vein is under the third rock");
        }
    }

    @Interpreter
    static void christen(Christen christen, Sender sender, EntityQuery<Heroes> heroes) {
        HeroWriter hero = heroes.findOrNull(heroOf(sender.player(), heroes)).hero();
        if (hero.name().isEmpty()) hero.name(christen.name());
    }

    @Interpreter
    static void retire(Retire retire, Sender sender, EntityQuery<Heroes> heroes, Commands commands) {
        commands.destroy(heroOf(sender.player(), heroes));
    }

    @Interpreter
    static void scout(Scout scout, Sender sender, EntityLibrary library) {
        library.spawn(new Trap(), VisibleTo.of(sender.player()));
    }

    @EcsSystem
    static void crumble(Entity entity, RubbleWriter rubble, Commands commands) {
        rubble.age(rubble.age() + 1);
        if (rubble.age() == 20) commands.destroy(entity);
    }

    @OnAdded(Rubble.class)
    static void notice(TotalsWriter totals) {
        totals.rubbleSeen(totals.rubbleSeen() + 1);
    }

    /** What a view has been shown. */
    public static final class Log {
        public final List<Found> finds = new ArrayList<>();
        public int heroesAdded;
        public long mostGoldSeen;
    }

    @EcsView(game = Mine.class)
    static final class Lamp {
        @Interpreter
        static void hear(Found found, @Resource Log log) {
            log.finds.add(found);
        }

        @OnAdded(Hero.class)
        static void greet(HeroReader hero, @Resource Log log) {
            log.heroesAdded++;
            log.mostGoldSeen = Math.max(log.mostGoldSeen, hero.gold());
        }
    }

    public static Simulation.Builder builder() {
        return Simulation.builder(MineRegistry.get());
    }

    public static View.Builder view(Log log) {
        return View.builder(LampRegistry.get()).resource(Log.class, log);
    }
}
