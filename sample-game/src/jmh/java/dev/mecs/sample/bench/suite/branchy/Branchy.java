package dev.mecs.sample.bench.suite.branchy;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;

/** A state machine for each entity, driven by its own dice. */
@EcsGame
final class Branchy {
    @Component
    record Agent(int mode, int energy, int dice) {}

    @Component
    record Temper(int courage) {}

    private Branchy() {}

    @EcsSystem
    static void decide(AgentWriter agent, TemperReader temper) {
        int dice = agent.dice() * 1_664_525 + 1_013_904_223;
        int roll = dice >>> 24;
        agent.dice(dice);
        if (agent.mode() == 0) {
            agent.energy(agent.energy() + 3);
            if (roll < temper.courage()) {
                agent.mode(1);
            }
        } else if (agent.mode() == 1) {
            agent.energy(agent.energy() - 1);
            if (roll < 80) {
                agent.mode(2);
            } else if (roll > 200) {
                agent.mode(0);
            }
        } else if (agent.energy() > roll) {
            agent.energy(agent.energy() - roll / 8);
        } else {
            agent.mode(0);
        }
    }
}
