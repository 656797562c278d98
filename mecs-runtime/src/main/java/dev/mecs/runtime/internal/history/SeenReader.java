package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.internal.codec.MomentBits;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.LittleEndian;

/** Works out one component's values for one {@code @AsSeen} read, an entity at a time. */
public final class SeenReader {
    private final Viewpoint viewpoint;
    private final ColumnSet values;
    private final int length;
    private final boolean predicted;
    private final Blending blending;
    private final byte[] record;
    private final byte[] earlier;

    // What the record holds. A result's fields are read one by one, and are worked out once.
    private long loadedEntity;
    private long loadedVersion = -1;
    private boolean found;

    public SeenReader(Viewpoint viewpoint, ComponentFactory<?> component, float snap) {
        this.viewpoint = viewpoint;
        values = viewpoint.store.columnSets().values(component);
        length = component.history();
        predicted = viewpoint.store.typeRegistry().game().prediction().types().contains(component);
        blending = new Blending(component, snap);
        record = new byte[values.size() + Long.BYTES];
        earlier = new byte[record.length];
    }

    /** Moves to an entity, and says whether it had the component at the moment that was seen. */
    public boolean load(long entity) {
        if (entity != loadedEntity || loadedVersion != viewpoint.version) {
            found = entity != 0 && find(entity);
            loadedEntity = entity;
            loadedVersion = viewpoint.version;
        }
        return found;
    }

    /** An element of the entity that {@link #load} has found. */
    public long get(Column column, int element) {
        return LittleEndian.get(record, column.offset() + element * column.size(), column.size());
    }

    public int getWord(int offset) {
        return LittleEndian.getInt(record, offset);
    }

    private boolean find(long entity) {
        if (viewpoint.runsAhead(entity)) {
            int location = viewpoint.store.entities().locate(entity);
            boolean present = location >= 0 && values.isAt(location);
            if (present) values.export(location, record, 0);
            return present;
        }
        long bits = viewpoint.seenBits;
        boolean ahead = predicted && viewpoint.wasShownAhead(entity);
        return ahead
                ? find(entity, viewpoint.seenTick + MomentBits.ticksAhead(bits), 1, MomentBits.aheadBlend(bits))
                : find(entity, viewpoint.seenTick, MomentBits.span(bits), MomentBits.blend(bits));
    }

    /** Blends as a view does, once the moment has been clamped to the history. */
    private boolean find(long entity, long claimed, int span, float blend) {
        History history = viewpoint.history();
        long oldest = viewpoint.lastTick - length;
        long tick = Math.max(oldest, Math.min(viewpoint.lastTick, claimed));
        // How far the moment lies before that tick.
        double behind = span * (1.0 - blend) - (double) (claimed - tick);
        if (behind < 0 || behind > (double) (tick - oldest)) viewpoint.noteClamped();
        if (!history.read(values.type(), entity, tick, record)) return false;
        long reach = tick - Math.max(oldest, claimed - span);
        // An entity that has only just got the component has no earlier value to come from.
        if (reach > 0 && behind > 0 && history.read(values.type(), entity, tick - reach, earlier)) {
            blending.mix(earlier, record, Math.max(0, 1 - behind / (double) reach), reach);
        }
        return true;
    }
}
