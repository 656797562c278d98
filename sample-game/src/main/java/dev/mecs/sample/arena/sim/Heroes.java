package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.arena.sim.Components.Aim;
import dev.mecs.sample.arena.sim.Components.Body;
import dev.mecs.sample.arena.sim.Components.Dashing;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Eyes;
import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Look;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Components.Sprite;
import dev.mecs.sample.arena.sim.Components.Stride;
import dev.mecs.sample.arena.sim.Components.Winded;
import dev.mecs.sample.arena.sim.Inputs.Dash;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import dev.mecs.sample.arena.sim.Queries.Player;

/** Gives each player a hero, and turns its input into that hero's state. */
public final class Heroes {
    public static final int WINDED_TICKS = 60;
    private static final int DASH_TICKS = 12;
    private static final int ARRIVAL_TICKS = 120;

    private static final Prefab HERO = Prefab.of(
            new Hero(0),
            new Health(100, 100),
            new Body(0.2f),
            new Look(Sprite.HERO),
            new Eyes(0),
            new Stride(0, 0),
            new Aim(0, false));

    private Heroes() {}

    /** A loaded game may have the hero already. Whoever comes to an empty arena finds the lobby. */
    @Interpreter
    static void join(PlayerJoined joined, EntityQuery<Player> players, EntityLibrary library, Tick tick) {
        if (players.count() == Arena.MAX_PLAYERS
                || players.where(Owner.class, joined.player()).iterator().hasNext()) return;
        if (players.count() == 0) Matches.openLobby(library, tick);
        spawn(joined.player(), library);
    }

    @Interpreter
    static void leave(PlayerLeft left, EntityQuery<Player> players, EntityLibrary library) {
        for (Player player : players.where(Owner.class, left.player())) library.destroy(player.entity());
    }

    /** Heroes start in a row below the ring, with the first in the middle. */
    static void spawn(int player, EntityLibrary library) {
        int seat = (player - 1) % Arena.MAX_PLAYERS + 1;
        int fromMiddle = seat % 2 == 0 ? seat : 1 - seat;
        Position at = new Position(Arena.CENTRE_X + fromMiddle, Arena.CENTRE_Y + Arena.RING + 1.5f);
        Entity hero = library.spawn(HERO, new Owner(player), at, Weapon.BLASTER.get(Gun.class));
        library.setFor(hero, new Shielded(), ARRIVAL_TICKS);
    }

    @Interpreter
    static void steer(Steer steer, StrideWriter stride, AimWriter aim) {
        float length = Math.max(1, Arena.length(steer.x(), steer.y()));
        stride.set(new Stride(steer.x() / length, steer.y() / length));
        aim.set(new Aim(steer.aim(), steer.fire()));
    }

    /** A hero who stands still dashes where it aims. */
    @Interpreter
    @Without({Winded.class, Down.class})
    @Predicted
    static void dash(Dash dash, Stride stride, Aim aim, EntityLibrary library) {
        boolean stands = stride.x() == 0 && stride.y() == 0;
        Position way = Arena.around(0, 0, stands ? aim.radians() : (float) StrictMath.atan2(stride.y(), stride.x()), 1);
        library.setFor(dash.hero(), new Dashing(way.x(), way.y()), DASH_TICKS);
        library.setFor(dash.hero(), new Winded(), WINDED_TICKS);
    }

    @OnRemoved(Down.class)
    static void revive(Entity hero, HealthWriter health, EntityLibrary library) {
        health.points(health.max() / 2);
        library.setFor(hero, new Shielded(), ARRIVAL_TICKS);
    }
}
