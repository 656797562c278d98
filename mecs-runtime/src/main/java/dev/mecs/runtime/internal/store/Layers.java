package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.ArrayList;
import java.util.List;

/** The layers of every component. A value layer's id is its type's number. All are added before a store uses them. */
public final class Layers {
    private static final List<Column> FLAG = List.of(new Column("flag", Scalar.BYTE, 1, 0));

    private final Catalog catalog;
    private final List<Layer> all = new ArrayList<>();
    private final List<List<Layer>> byType = new ArrayList<>();

    public Layers(Catalog catalog) {
        this.catalog = catalog;
        for (int type = 0; type < catalog.size(); type++) {
            byType.add(new ArrayList<>(1));
            add(type, catalog.factory(type).columns());
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    public Layer values(int type) {
        return all.get(type);
    }

    public Layer values(ComponentFactory<?> component) {
        return values(catalog.indexOf(component));
    }

    /** Gives each holder of the type room for one more value, which moves with it. */
    public Layer addCopy(int type) {
        return add(type, catalog.factory(type).columns());
    }

    Layer addFlag(int type) {
        return add(type, FLAG);
    }

    List<Layer> all() {
        return all;
    }

    List<Layer> of(int type) {
        return byType.get(type);
    }

    private Layer add(int type, List<Column> columns) {
        Layer layer = new Layer(all.size(), type, columns);
        all.add(layer);
        byType.get(type).add(layer);
        return layer;
    }
}
