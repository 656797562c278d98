package dev.mecs.sample.bench.suite.branchy;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.PairWorkload;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;

/** {@link Branchy} for every engine. */
public final class BranchyWorkload extends PairWorkload<BranchyWorkload.Agent, BranchyWorkload.Temper> {
    public static final class Agent extends Part<Agent> {
        static final ComponentType<Agent> TYPE = new ComponentType<>() {};

        int mode;
        int energy;
        int dice;

        @Override
        public ComponentType<Agent> type() {
            return TYPE;
        }
    }

    public static final class Temper extends Part<Temper> {
        static final ComponentType<Temper> TYPE = new ComponentType<>() {};

        int courage;

        @Override
        public ComponentType<Temper> type() {
            return TYPE;
        }
    }

    public BranchyWorkload(int entities) {
        super(entities, Agent.class, Temper.class);
    }

    @Override
    protected void fill(int entity, Agent agent, Temper temper) {
        agent.mode = entity % 3;
        agent.energy = 100;
        agent.dice = entity * 0x9E3779B9;
        temper.courage = 64 + entity % 128;
    }

    @Override
    protected void update(Agent agent, Temper temper) {
        int dice = agent.dice * 1_664_525 + 1_013_904_223;
        int roll = dice >>> 24;
        agent.dice = dice;
        if (agent.mode == 0) {
            agent.energy = agent.energy + 3;
            if (roll < temper.courage) {
                agent.mode = 1;
            }
        } else if (agent.mode == 1) {
            agent.energy = agent.energy - 1;
            if (roll < 80) {
                agent.mode = 2;
            } else if (roll > 200) {
                agent.mode = 0;
            }
        } else if (agent.energy > roll) {
            agent.energy = agent.energy - roll / 8;
        } else {
            agent.mode = 0;
        }
    }

    @Override
    protected double value(Agent agent) {
        return agent.mode + 4.0 * agent.energy + 4096.0 * agent.dice;
    }

    private Object[] components(int entity) {
        Pair<Agent, Temper> pair = first(entity);
        Agent w = pair.written();
        Temper r = pair.read();
        return new Object[] {new Branchy.Agent(w.mode, w.energy, w.dice), new Branchy.Temper(r.courage)};
    }

    @Override
    protected Running mecs() {
        return new MecsRunning(BranchyRegistry.get(), entities, this::components) {
            @Override
            public double value(int entity) {
                Branchy.Agent agent = get(entity, Branchy.Agent.class);
                return agent.mode() + 4.0 * agent.energy() + 4096.0 * agent.dice();
            }
        };
    }

    @Override
    protected Running arrays() {
        return new InArrays();
    }

    private final class InArrays implements Running {
        private final int[] mode = new int[entities];
        private final int[] energy = new int[entities];
        private final int[] dice = new int[entities];
        private final int[] courage = new int[entities];

        InArrays() {
            for (int i = 0; i < entities; i++) {
                Pair<Agent, Temper> pair = first(i);
                this.mode[i] = pair.written().mode;
                this.energy[i] = pair.written().energy;
                this.dice[i] = pair.written().dice;
                this.courage[i] = pair.read().courage;
            }
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                int dice = this.dice[i] * 1_664_525 + 1_013_904_223;
                int roll = dice >>> 24;
                this.dice[i] = dice;
                if (this.mode[i] == 0) {
                    this.energy[i] = this.energy[i] + 3;
                    if (roll < this.courage[i]) {
                        this.mode[i] = 1;
                    }
                } else if (this.mode[i] == 1) {
                    this.energy[i] = this.energy[i] - 1;
                    if (roll < 80) {
                        this.mode[i] = 2;
                    } else if (roll > 200) {
                        this.mode[i] = 0;
                    }
                } else if (this.energy[i] > roll) {
                    this.energy[i] = this.energy[i] - roll / 8;
                } else {
                    this.mode[i] = 0;
                }
            }
        }

        @Override
        public double value(int i) {
            return this.mode[i] + 4.0 * this.energy[i] + 4096.0 * this.dice[i];
        }
    }
}
