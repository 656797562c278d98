package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.List;
import java.util.Locale;

/** A schema with the layout of each type. A type's number in frames and tables is its place in the schema. */
public final class Codebook {
    private final Schema schema;
    private final List<Layout> layouts;

    public Codebook(Schema schema) {
        this.schema = schema;
        layouts = schema.types().stream().map(Layout::new).toList();
    }

    /** The codebook of a compiled game, whose generated layouts must be the ones that follow from its schema. */
    static Codebook of(GameDescriptor game) {
        game.checkCurrent();
        Codebook codebook = new Codebook(game.schema());
        for (int type = 0; type < codebook.size(); type++) {
            RecordFactory<?> factory = game.records().get(type);
            if (!factory.columns().equals(codebook.layout(type).columns())) {
                throw new IllegalStateException("An enum in " + factory.name()
                        + " has changed since its code was generated. Rebuild the game.");
            }
        }
        return codebook;
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return layouts.size();
    }

    public Layout layout(int type) {
        return layouts.get(type);
    }

    public TypeSchema type(int type) {
        return layouts.get(type).type();
    }

    /** The number of a type that a user gave, which must be of that kind. */
    public int indexOf(TypeSchema type, TypeSchema.Kind kind) {
        if (type.kind() != kind) {
            throw new IllegalArgumentException(
                    type.simpleName() + " is a " + type.kind().name().toLowerCase(Locale.ROOT) + ", not a "
                            + kind.name().toLowerCase(Locale.ROOT)
                            + ". Singletons belong to Entity.NONE, and messages are submitted.");
        }
        return schema.indexOf(type);
    }

    /** The number of a component, or for {@link Entity#NONE} of a singleton. */
    public int componentOf(Entity entity, TypeSchema type) {
        return indexOf(
                type,
                Catalog.bitsOf(entity) == 0 && type.kind() == TypeSchema.Kind.SINGLETON
                        ? type.kind()
                        : TypeSchema.Kind.COMPONENT);
    }

    /** Whether both give the same types the same numbers. */
    public boolean sameTypesAs(Codebook other) {
        return schema.types().equals(other.schema.types());
    }
}
