package dev.mecs.sample.bench.suite.large;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Tick;

/** A craft that is pulled to its anchor, turned by a field, and kept at its cruising speed. */
@EcsGame
final class Large {
    @Component
    record Craft(float x, float y, float z, float speedX, float speedY, float speedZ, float flown) {}

    @Component
    record Anchor(float homeX, float homeY, float homeZ, float pull, float cruise) {}

    private Large() {}

    @EcsSystem
    static void fly(CraftWriter craft, AnchorReader anchor, Tick tick) {
        float seconds = tick.seconds();
        float awayX = craft.x() - anchor.homeX();
        float awayY = craft.y() - anchor.homeY();
        float awayZ = craft.z() - anchor.homeZ();
        float squared =
                craft.speedX() * craft.speedX() + craft.speedY() * craft.speedY() + craft.speedZ() * craft.speedZ();
        float thrust = (anchor.cruise() * anchor.cruise() - squared) * 0.01f;
        float turnX = craft.speedY() * 0.3f - craft.speedZ() * 0.2f;
        float turnY = craft.speedZ() * 0.1f - craft.speedX() * 0.3f;
        float turnZ = craft.speedX() * 0.2f - craft.speedY() * 0.1f;
        craft.speedX(craft.speedX() + (craft.speedX() * thrust + turnX - awayX * anchor.pull()) * seconds);
        craft.speedY(craft.speedY() + (craft.speedY() * thrust + turnY - awayY * anchor.pull()) * seconds);
        craft.speedZ(craft.speedZ() + (craft.speedZ() * thrust + turnZ - awayZ * anchor.pull()) * seconds);
        craft.x(craft.x() + craft.speedX() * seconds);
        craft.y(craft.y() + craft.speedY() * seconds);
        craft.z(craft.z() + craft.speedZ() * seconds);
        craft.flown(craft.flown() + (float) Math.sqrt(squared) * seconds);
    }
}
