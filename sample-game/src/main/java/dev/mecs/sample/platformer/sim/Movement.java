package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.annotations.WithAny;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;
import org.jspecify.annotations.Nullable;

/**
 * The one system that writes {@link Position}. A step finishes for all entities before the next begins, so platforms
 * have moved before their riders do, and heroes before their weapons.
 */
@EcsSystem
final class Movement {
    private Movement() {}

    /** Steps that write positions may look these up, because their filters exclude platforms. */
    @Query
    @With(Platform.class)
    @OrderBy
    interface Deck {
        Entity entity();

        PositionReader position();

        VelocityReader velocity();

        Size size();
    }

    @Step(1)
    @WithAny({Platform.class, Bullet.class})
    static void glide(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * tick.seconds());
        position.y(position.y() + velocity.y() * tick.seconds());
    }

    @Step(2)
    @Without(Platform.class)
    static void ride(
            PositionWriter position,
            ContactReader contact,
            Size size,
            EntityQuery<Deck> decks,
            @Resource TileMap map,
            Tick tick) {
        Deck deck = decks.findOrNull(contact.platform());
        if (deck == null) return;
        VelocityReader carried = deck.velocity();
        position.x(Collision.slideX(map, position.x(), position.y(), size, carried.x() * tick.seconds()));
        position.y(Collision.slideY(map, position.x(), position.y(), size, carried.y() * tick.seconds()));
    }

    /** Moving along one axis at a time lets a body slide along what it meets. */
    @Step(3)
    @With(Contact.class)
    static void moveSideways(
            PositionWriter position, VelocityReader velocity, Size size, @Resource TileMap map, Tick tick) {
        position.x(Collision.slideX(map, position.x(), position.y(), size, velocity.x() * tick.seconds()));
    }

    @Step(4)
    @Without(Platform.class)
    static void moveVertically(
            PositionWriter position,
            ContactWriter contact,
            VelocityReader velocity,
            Size size,
            EntityQuery<Deck> decks,
            @Resource TileMap map,
            Tick tick) {
        float dy = velocity.y() * tick.seconds();
        Entity platform = Entity.NONE;
        for (Deck deck : decks) {
            Size deckSize = deck.size();
            float gap = deck.position().y() - deckSize.halfHeight() - size.halfHeight() - position.y();
            boolean over = Math.abs(deck.position().x() - position.x()) < deckSize.halfWidth() + size.halfWidth();
            if (over && Collision.lands(gap, dy, deck.velocity().y() * tick.seconds())) {
                dy = gap;
                platform = deck.entity();
            }
        }

        float wanted = position.y() + dy;
        position.y(Collision.slideY(map, position.x(), position.y(), size, dy));
        boolean onRock = position.y() < wanted;
        contact.ground(onRock || !platform.isNone());
        contact.ceiling(position.y() > wanted);
        contact.platform(onRock ? Entity.NONE : platform);
    }

    @Step(5)
    static void hold(
            PositionWriter position,
            HeldReader held,
            @FromParent @Nullable PositionReader holder,
            @FromParent @Nullable FacingReader facing) {
        if (holder == null || facing == null) return;
        position.x(holder.x() + facing.way().sign() * held.reach());
        position.y(holder.y());
    }
}
