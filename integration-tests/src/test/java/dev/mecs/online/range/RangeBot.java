package dev.mecs.online.range;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;

/** A player of the {@link Range} that blends nothing, and fires as soon as an update has moved a target. */
@EcsView(game = Range.class)
public final class RangeBot {
    @Query
    @With(Range.Score.class)
    interface Shooter {
        Entity entity();

        OwnerReader owner();
    }

    private RangeBot() {}

    public static View.Builder builder(RangeView.Trigger trigger) {
        return View.builder(RangeBotRegistry.get()).resource(RangeView.Trigger.class, trigger);
    }

    @OnChanged(Range.Spot.class)
    static void aim(
            Entity target,
            Range.Spot spot,
            EntityQuery<Shooter> shooters,
            @Resource RangeView.Trigger trigger,
            ViewInput input) {
        for (Shooter shooter : shooters.where(Owner.class, input.player())) {
            if (trigger.rounds == 0) return;
            trigger.rounds--;
            input.send(new Range.Shoot(shooter.entity(), target, spot.x(), spot.y()));
        }
    }
}
