package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewRegistry;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.internal.snapshot.EditableSnapshot;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.runtime.spi.GameDescriptor;

/** Implements the static methods of the schema package. */
public final class SchemaEngine implements Mirror.Engine {
    static {
        Engines.register(Mirror.Engine.class, new SchemaEngine());
    }

    private SchemaEngine() {}

    @Override
    public Schema schema(GameRegistry game) {
        return GameDescriptor.of(game).schema();
    }

    @Override
    public Schema schema(Snapshot snapshot) {
        return SnapshotData.of(snapshot).schemaCodec().schema();
    }

    @Override
    public Mirror mirror(Simulation simulation) {
        LocalSimulation local = Preconditions.checkInstance(simulation, LocalSimulation.class);
        return ForwardingMirror.of(
                Probe.class,
                () -> local.loaded().world.store(),
                () -> local.loaded().mirror());
    }

    @Override
    public ViewMirror mirror(View view) {
        LocalView local = Preconditions.checkInstance(Preconditions.checkNotNull(view, "The view"), LocalView.class);
        return ForwardingMirror.of(ViewMirror.class, local::store, () -> new LiveViewMirror(local));
    }

    @Override
    public ViewRegistry plainView(GameRegistry game) {
        return LiveViewMirror.plainView(GameDescriptor.of(game));
    }

    @Override
    public SnapshotEditor editor(Snapshot snapshot) {
        return EditableSnapshot.of(SnapshotData.of(snapshot));
    }

    @Override
    public SnapshotEditor editor(Schema schema) {
        return new EditableSnapshot(new SchemaCodec(schema));
    }
}
