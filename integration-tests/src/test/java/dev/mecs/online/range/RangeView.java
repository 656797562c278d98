package dev.mecs.online.range;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;

/** A player of the {@link Range} whose crosshair is just where a target is drawn. */
@EcsView(game = Range.class)
public final class RangeView {
    /** While it has rounds, one is fired in each frame, at each target in turn. */
    public static final class Trigger {
        public int rounds;
    }

    @Query
    @OrderBy
    interface Drawn {
        Entity entity();

        @Interpolated(snap = Range.TELEPORT)
        SpotReader spot();
    }

    private RangeView() {}

    public static View.Builder builder(Trigger trigger) {
        return View.builder(RangeViewRegistry.get()).resource(Trigger.class, trigger);
    }

    @ViewSystem
    @With(Range.Score.class)
    static void aim(
            Entity shooter, Owner owner, EntityQuery<Drawn> targets, @Resource Trigger trigger, ViewInput input) {
        if (trigger.rounds == 0 || owner.player() != input.player()) return;
        int turn = trigger.rounds-- % targets.count();
        for (Drawn target : targets) {
            if (turn-- == 0) {
                input.send(new Range.Shoot(
                        shooter,
                        target.entity(),
                        target.spot().x(),
                        target.spot().y()));
            }
        }
    }
}
