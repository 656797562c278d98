package dev.mecs.sample.bench.save;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.ModuleDescriptor;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * How long the platformer's tick would take with no engine around its methods: the time inside their generated loops,
 * with nothing planned, copied, compared or published. The figure is {@link Inside#nanosPerTick}, and not the score.
 */
public class BareMethodsBenchmark extends RecordingBenchmark {
    private long nanos;

    /** The time inside the loops, in an iteration's fastest game. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Inside {
        public long nanosPerTick;

        @Setup(Level.Iteration)
        public void clear() {
            nanosPerTick = 0;
        }
    }

    @Override
    protected GameRegistry game() {
        GameDescriptor game = (GameDescriptor) super.game();
        List<MethodDescriptor> methods =
                game.methods().stream().map(this::timed).toList();
        GameDescriptor.Builder timed =
                GameDescriptor.builder(game.name(), GameDescriptor.SPI_VERSION, game.ticksPerSecond());
        game.records().forEach(timed::type);
        game.queries().forEach(timed::type);
        timed.module(new ModuleDescriptor(game.name(), GameDescriptor.SPI_VERSION, 0, methods), 0);
        methods.forEach(method -> timed.method(method.name()));
        return timed.build();
    }

    private MethodDescriptor timed(MethodDescriptor method) {
        MethodDescriptor.Body body = call -> {
            // Two readings in a row tell what the clock itself takes.
            long before = System.nanoTime();
            long start = System.nanoTime();
            method.body().run(call);
            nanos += System.nanoTime() - start - (start - before);
        };
        return new MethodDescriptor(
                method.name(),
                method.owner(),
                method.id(),
                method.trigger(),
                method.parameters(),
                method.filter(),
                body,
                method.conditions());
    }

    @Benchmark
    public void methods(Inside inside) {
        nanos = 0;
        tick();
        if (inside.nanosPerTick == 0 || nanos / TICKS < inside.nanosPerTick) inside.nanosPerTick = nanos / TICKS;
    }
}
