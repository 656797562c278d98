package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;

/** Handles players joining and leaving. A player is an entity of its own, so that its score outlasts its heroes. */
final class Players {
    private Players() {}

    @Query
    @With(Score.class)
    interface Seat {
        Entity player();

        OwnerReader owner();
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityQuery<Seat> seats, EntityLibrary library, Commands commands) {
        if (seats.where(Owner.class, joined.player()).iterator().hasNext()) return;
        if (seats.count() == Platformer.MAX_PLAYERS) {
            commands.send(joined.player(), new Events.GameFull(joined.player()));
            return;
        }
        Heroes.spawn(library, library.spawn(new Owner(joined.player()), new Score(0, 0)));
    }

    /** Relations do the cleaning up: the hero goes with its player, and the weapon with the hero. */
    @Interpreter
    static void leave(PlayerLeft left, EntityQuery<Seat> seats, EntityLibrary library) {
        for (Seat seat : seats.where(Owner.class, left.player())) library.destroy(seat.player());
    }
}
