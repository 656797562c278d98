package dev.mecs.laws.runs;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Tick;

/** Each bee issues a command in every tick: mostly of the kind whose turn it is, and sometimes of any other. */
@EcsGame
final class SwarmGame {
    private static final int KINDS = 10;
    private static final Prefab LARVA = Prefab.of(new Bee(0), new Pollen(1)).child(Prefab.of(new Wax(2)));

    @Component
    record Bee(int stings) {}

    @Component
    record Pollen(int grains) {}

    @Component(toggled = true)
    record Wax(long grams) {}

    @Message
    record Sting(@Recipient Entity bee, int strength) {}

    @Message
    record Dance(byte turns, @Recipient Entity bee) {}

    private SwarmGame() {}

    @EcsSystem
    static void act(Entity entity, BeeReader bee, Tick tick, Rng rng, Commands commands) {
        int roll = rng.nextInt(100);
        switch (roll < 2 * KINDS ? roll % KINDS : (int) (tick.number() / 3 % 6)) {
            case 0 -> commands.set(entity, new Pollen(roll));
            case 1 -> commands.loopback(new Sting(entity, roll));
            case 2 -> commands.remove(entity, Pollen.class);
            case 3 -> commands.set(entity, new Wax(bee.stings()));
            case 4 -> commands.loopback(new Dance((byte) roll, entity), 1 + rng.nextInt(2));
            case 5 -> commands.remove(entity, Wax.class);
            case 6 -> commands.spawn(LARVA, new Wax(roll), new Bee(roll));
            case 7 -> commands.spawn(new Wax(roll), new Bee(roll));
            default -> {
                commands.destroy(entity);
                commands.loopback(new Sting(entity, 1));
            }
        }
    }

    @Interpreter
    static void suffer(StingReader sting, BeeWriter bee) {
        bee.stings(bee.stings() + sting.strength());
    }

    @Interpreter
    static void answer(DanceReader dance, Commands commands) {
        if (dance.turns() % 8 == 0) commands.loopback(new Sting(dance.bee(), dance.turns()));
    }
}
