package dev.mecs.runtime.internal.engine;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Implements {@link ViewMirror}: reads a view by name, for tools. What it sends is ordinary input of that view. */
final class LiveViewMirror extends StoreMirror implements ViewMirror {
    private final LocalView view;
    private final List<Input> inputs = new ArrayList<>();

    LiveViewMirror(LocalView view) {
        super(view.typeRegistry(), view.reader());
        this.view = view;
        for (int type = 0; type < registry.size(); type++) {
            if (registry.factory(type) instanceof MessageFactory<?> message && message.input()) {
                Optional<String> owned = Optional.ofNullable(message.recipient())
                        .filter(recipient -> !recipient.anyOwner())
                        .map(recipient -> recipient.column().name());
                inputs.add(new Input(codec.type(type), owned));
            }
        }
    }

    static ViewDescriptor plainView(GameDescriptor game) {
        game.checkCurrent();
        GameDescriptor.Builder contents =
                GameDescriptor.builder(game.name(), GameDescriptor.SPI_VERSION, game.ticksPerSecond());
        game.records().forEach(contents::type);
        return new ViewDescriptor(contents.build(), game.name(), game.records().size());
    }

    /**
     * Leaves out the singletons that are not replicated. The store has zeros for them, which would look like values.
     */
    @Override
    public List<Value> components(Entity entity) {
        List<Value> all = super.components(entity);
        return entity.isNone() ? all.stream().filter(this::reachesEveryView).toList() : all;
    }

    private boolean reachesEveryView(Value singleton) {
        return registry.factory(schema().indexOf(singleton.type())) instanceof ComponentFactory<?> component
                && (component.scope() == Scope.SHARED || component.scope() == Scope.VIEW);
    }

    @Override
    public List<Input> inputs() {
        return List.copyOf(inputs);
    }

    @Override
    public List<Value> received() {
        return PendingFrames.decode(codec, view.received(), PendingFrames.Queue.SENT).stream()
                .map(sent -> sent.values().get(0))
                .toList();
    }

    @Override
    public void send(Value message) {
        schema().indexOf(message.type()); // Refuses a type of another schema.
        if (inputs.stream().noneMatch(input -> input.type().equals(message.type()))) {
            throw new IllegalArgumentException(message.type().simpleName() + " is no input. A player may send "
                    + inputs.stream()
                            .map(input -> schema().shortName(input.type()))
                            .toList() + ".");
        }
        view.send(toRecord(view.player(), message));
    }
}
