package dev.mecs.runtime.internal.prediction;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.ColumnLoader;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Filter;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.ModuleDescriptor;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.List;

/**
 * The component that marks, in a predicted world, an entity which is there only to be read. Every per-entity system of
 * that world has it in its {@code @Without}, so such an entity keeps its confirmed values and costs no step anything.
 */
record NotPredicted() {
    static final ComponentFactory<NotPredicted> FACTORY = new Factory();

    private static final class Factory extends ComponentFactory<NotPredicted> {
        private static final String NAME = "dev.mecs.runtime.NotPredicted";

        Factory() {
            super(
                    NotPredicted.class,
                    NAME,
                    new UniqueID(Hashing.mix(NAME.hashCode()), 0),
                    List.of(),
                    false,
                    false,
                    Scope.SERVER,
                    List.of());
        }

        @Override
        public FieldType.Group fields() {
            return new FieldType.Group(List.of());
        }

        @Override
        public void write(NotPredicted value, byte[] bytes, int at) {}

        @Override
        public NotPredicted read(byte[] bytes, int at) {
            return new NotPredicted();
        }

        @Override
        public Object directAccessor(CellSource source, int term) {
            throw noParameter();
        }

        @Override
        public Object stagedAccessor(ColumnLoader loader) {
            throw noParameter();
        }

        private static AssertionError noParameter() {
            return new AssertionError("No game method can name " + NAME + ".");
        }
    }

    /** The game with only its predicted methods, which pass over the entities that have this component. */
    static GameDescriptor narrow(PredictionPlan plan) {
        GameDescriptor game = plan.game;
        GameDescriptor.Builder builder =
                GameDescriptor.builder(game.name(), GameDescriptor.SPI_VERSION, game.ticksPerSecond());
        game.records().forEach(builder::type);
        builder.type(FACTORY);
        game.queries().forEach(builder::type);
        builder.module(
                new ModuleDescriptor(
                        game.name(),
                        GameDescriptor.SPI_VERSION,
                        0,
                        plan.methods.stream().map(NotPredicted::narrow).toList()),
                0);
        for (MethodDescriptor method : plan.methods) {
            builder.method(method.name());
            builder.predict(method.name());
            if (game.isUnchecked(method)) builder.unchecked(method.name());
        }
        return builder.build();
    }

    private static MethodDescriptor narrow(MethodDescriptor method) {
        if (!(method.trigger() instanceof Trigger.EachTick step && step.perEntity())) return method;
        List<ComponentFactory<?>> without = new ArrayList<>(method.filter().without());
        without.add(FACTORY);
        return new MethodDescriptor(
                method.name(),
                method.owner(),
                method.id(),
                method.trigger(),
                method.parameters(),
                new Filter(method.filter().with(), without, method.filter().withAny()),
                method.body(),
                method.conditions());
    }
}
