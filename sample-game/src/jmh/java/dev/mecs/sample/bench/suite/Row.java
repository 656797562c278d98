package dev.mecs.sample.bench.suite;

import dev.mecs.sample.bench.suite.arena.ArenaWorkload;
import dev.mecs.sample.bench.suite.branchy.BranchyWorkload;
import dev.mecs.sample.bench.suite.bullets.BulletsWorkload;
import dev.mecs.sample.bench.suite.large.LargeWorkload;
import dev.mecs.sample.bench.suite.lookup.LookupWorkload;
import dev.mecs.sample.bench.suite.mail.MailWorkload;
import dev.mecs.sample.bench.suite.matrix.MatrixWorkload;
import dev.mecs.sample.bench.suite.mixed.MixedWorkload;
import dev.mecs.sample.bench.suite.move.MoveWorkload;
import dev.mecs.sample.bench.suite.scan.ScanWorkload;
import dev.mecs.sample.bench.suite.spawn.SpawnWorkload;
import dev.mecs.sample.bench.suite.status.StatusWorkload;
import dev.mecs.sample.bench.suite.toggle.ToggleWorkload;
import dev.mecs.sample.bench.suite.wide.WideWorkload;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.function.IntFunction;

/** The rows of the suite. Each is one tick, on one thread. */
public enum Row {
    DENSE_10K("dense, 10,240 entities", 10_240, n -> new MoveWorkload(n, 1, n)),
    DENSE_100K("dense, 102,400", 102_400, n -> new MoveWorkload(n, 1, n)),
    DENSE_1M("dense, 1,024,000", 1_024_000, n -> new MoveWorkload(n, 1, n)),
    TABLES("26 tables of 20", 520, n -> new MoveWorkload(n, 26, n)),
    MIXED("7 systems, 6 components, 102,400", 102_400, MixedWorkload::new),
    MATRIX("matrix product, 10,240", 10_240, MatrixWorkload::new),
    BRANCHY("branchy, 102,400", 102_400, BranchyWorkload::new),
    LARGE("too large to inline, 102,400", 102_400, LargeWorkload::new),
    WIDE("1 field of 32, 102,400", 102_400, WideWorkload::new),
    SPAWN("spawn and destroy 10,240", 10_240, SpawnWorkload::new),
    TOGGLE("add or remove on 10,240", 10_240, n -> new ToggleWorkload(n, false)),
    TOGGLE_TOGGLED("add or remove, toggled, 10,240", 10_240, n -> new ToggleWorkload(n, true)),
    LOOKUP("random lookups, 102,400", 102_400, LookupWorkload::new),
    MESSAGES("100,000 messages", 100_000, MailWorkload::new),
    SCAN("scan of a query, 50,000", 50_000, ScanWorkload::new),
    STATUS("status effects, 50,000", 50_000, n -> new StatusWorkload(n, false)),
    STATUS_TOGGLED("status effects, toggled, 50,000", 50_000, n -> new StatusWorkload(n, true)),
    BULLETS("bullets, 50,000", 50_000, BulletsWorkload::new),
    ARENA("arena, 2,000 enemies, 3,000 bullets", 2000, ArenaWorkload::new),
    CHANGING_NONE("1,024,000, none changing", 1_024_000, n -> new MoveWorkload(n, 1, 0)),
    CHANGING_1_IN_1000("1,024,000, 0.1% changing", 1_024_000, n -> new MoveWorkload(n, 1, n / 1000)),
    CHANGING_1_IN_100("1,024,000, 1% changing", 1_024_000, n -> new MoveWorkload(n, 1, n / 100)),
    CHANGING_1_IN_10("1,024,000, 10% changing", 1_024_000, n -> new MoveWorkload(n, 1, n / 10));

    private final String title;
    private final int entities;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final IntFunction<Workload> workload;

    Row(String title, int entities, IntFunction<Workload> workload) {
        this.title = title;
        this.entities = entities;
        this.workload = workload;
    }

    public String title() {
        return title;
    }

    public int entities() {
        return entities;
    }

    public Workload workload(int size) {
        return workload.apply(size);
    }
}
