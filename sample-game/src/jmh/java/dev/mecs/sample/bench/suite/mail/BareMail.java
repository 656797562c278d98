package dev.mecs.sample.bench.suite.mail;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import java.util.Arrays;

/** {@link Mail} with no engine around it. The game's record is still made, and written as a frame. */
public final class BareMail extends BareAccess {
    private static final int HEADER = Long.BYTES;
    private static final int FRAME = HEADER + Long.BYTES + Integer.BYTES;

    private final ColumnSet guns = columnsOf(Mail.Gun.class);
    private final ColumnSet wounds = columnsOf(Mail.Wounds.class);
    private final byte[] frames = new byte[table.size() * FRAME];
    private final long[] targets = new long[Page.ROWS];
    private final int[] damages = new int[Page.ROWS];
    // A row that sent something runs again, though nothing that it reads has changed.
    private final boolean[] awake = new boolean[Page.ROWS];

    private int size;

    public BareMail(MecsRunning running, boolean marked) {
        super(running, marked);
    }

    @Override
    public void run() {
        if (marked) Arrays.fill(dirty, 0);
        deliver();
        size = 0;
        for (int page = 0; page < table.pageCount(); page++) {
            load(guns, 0, page, targets);
            load(guns, 1, page, damages);
            shoot(table.rowsIn(page));
        }
    }

    private void deliver() {
        for (int at = 0; at < size; at += FRAME) {
            int found = locate(LittleEndian.getLong(frames, at + HEADER));
            int damage = LittleEndian.getInt(frames, at + HEADER + Long.BYTES);
            if (found >= 0 && wounds.putWord(found, 0, wounds.getWord(found, 0) + damage) && marked) mark(found);
        }
    }

    private void shoot(int rows) {
        for (int row = 0; row < rows; row++, size += FRAME) {
            Entity target = Entity.fromBits(targets[row]);
            LittleEndian.putLong(frames, size, FRAME);
            HitMessageFactory.INSTANCE.write(new Mail.Hit(target, damages[row]), frames, size + HEADER);
            if (marked) awake[row] = true;
        }
    }
}
