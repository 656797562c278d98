package dev.mecs.rules;

import dev.mecs.testing.Build;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 tells static state from static constants. */
class MutableStaticsTest {
    @TestFactory
    Stream<DynamicTest> state(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                == a counter
                static int count;
                public static void run() { use(count++); // <- Helper0.count => final, component
                    use(count); }
                == a setting
                static float gravity = 9.8f;
                public static void run() { use(gravity); } // <- gravity
                == one that is only written
                static int last;
                public static void run() { last = n(); } // <- last
                == an array
                static final int[][] HITS = new int[2][2];
                public static void run() { use(HITS.length);
                    HITS[0][1]++; } // <- HITS
                == a list
                static final List<Integer> LOG = new ArrayList<>();
                public static void run() { LOG.add(n()); } // <- LOG
                == an atomic
                static final AtomicInteger IDS = new AtomicInteger();
                public static void run() { use(IDS.incrementAndGet()); } // <- IDS
                == a seeded generator
                static final Random DICE = new Random(7);
                public static void run() { use(DICE.nextInt(6)); } // <- DICE
                == a temporary
                static class Vector { float x; Vector set(float to) { x = to; return this; } }
                static final Vector TEMP = new Vector();
                public static void run() { use(TEMP.set(1).x); } // <- TEMP => @Scratch
                == a buffer that a helper fills
                static final int[] BUFFER = new int[4];
                static void clear(int[] numbers) { Arrays.fill(numbers, 0); }
                public static void run() { clear(BUFFER); } // <- BUFFER
                == a singleton
                static final Plain INSTANCE = new Plain();
                static Plain instance() { return INSTANCE; } // <- INSTANCE
                public static void run() { instance().n = 1; }
                == an enum constant's field
                enum Team { RED; int score; void win() { score++; } } // <- Team.score
                public static void run() { Team.RED.win(); }
                """, folder);
    }

    @TestFactory
    Stream<DynamicTest> constants(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                == numbers and tables
                static final float GRAVITY = 9.8f;
                static final int[] STEPS = {1, 2};
                static final Kind[] KINDS = Kind.values();
                public static void run() { use(GRAVITY + STEPS[0] + KINDS[1].ordinal()); }
                == a table that a block or its helper fills
                static final double[] SINES = new double[9];
                static final Map<Integer, Kind> BY_ID = new HashMap<>();
                static { for (int i = 0; i < 9; i++) SINES[i] = StrictMath.sin(i); fill(); }
                static void fill() { List.of(Kind.A).forEach(kind -> BY_ID.put(1, kind)); }
                public static void run() { use(SINES[n()]); use(BY_ID.get(n())); }
                == a copy
                static final int[] START = {1, 2};
                public static void run() { int[] own = START; if (n() > 0) { own = own.clone(); own[0] = 3; } }
                == a shared empty array that is replaced before it is written
                static final int[] EMPTY = {};
                public static void run() { int[] own = n() > 0 ? new int[n()] : EMPTY; Arrays.fill(own, 1); }
                == an empty array, which nothing can change
                static final Object[] NONE = new Object[0];
                static void clear(Object[] all) { Arrays.fill(all, null); }
                public static void run() { clear(NONE); }
                == a source of a copy
                static final Plain ORIGIN = new Plain();
                static void copy(Plain from, Plain to) { to.n = from.n; }
                public static void run() { copy(ORIGIN, new Plain()); }
                == immutable values
                static final java.math.BigInteger BIG = java.math.BigInteger.TEN;
                static final List<Kind> ORDER = List.of(Kind.B, Kind.A);
                public static void run() { use(BIG.add(BIG)); for (Kind kind : ORDER) use(kind); }
                == an enum with fields
                enum Gun { SMALL(1); private int damage; Gun(int damage) { this.damage = damage; } }
                public static void run() { use(Gun.SMALL.damage); }
                == state that only the host uses
                static int frames;
                static final long STARTED = System.nanoTime();
                static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("game");
                static void host() { LOG.info(frames++ + " since " + STARTED); }
                public static void run() {}
                """, folder);
    }

    /** libGDX's {@code Array.iterator()} asks one, {@code Collections.allocateIterators}. */
    @Test
    void aLibrarysSwitchIsStateOnceAnyoneSetsIt(@TempDir Path folder) throws IOException {
        Build.writeClasses(Build.compile(Marked.in("lib", """
                public class Lib {
                    public static class Options { public static boolean idle = true, ours, shared, read; }
                    public static class Self { static boolean on; public static void flip() { on = !on; } }
                    public static boolean idle() { return Options.idle; }
                    public static boolean ours() { return Options.ours; }
                    public static boolean self() { return Self.on; }
                    public static boolean shared() { return Options.shared = !Options.shared; }
                }
                """)), folder);
        JavaFileObject game = Build.source(Marked.in("demo", """
                @EcsGame class Game {
                    @EcsSystem static void a() { lib.Lib.idle(); }
                    @EcsSystem static void b() { lib.Lib.ours(); } // <- Options.ours
                    @EcsSystem static void c() { lib.Lib.self(); } // <- Self.on
                    @EcsSystem static void d() { lib.Lib.shared(); } // <- Options.shared
                    @EcsSystem static void e() { boolean on = lib.Lib.Options.read; } // <- Options.read
                    static void host() { lib.Lib.Options.ours = true; }
                }
                """));

        Marked.assertOnlyMarked(
                "MECS008",
                game,
                Build.javac()
                        .withOptions("-cp", folder + File.pathSeparator + System.getProperty("java.class.path"))
                        .compile(game));
    }

    @Test
    void whatTheHostChangesIsStateToo() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static final Set<Integer> KEYS = new TreeSet<>();
                    static void press(int key) { KEYS.add(key); }
                    @EcsSystem static void steer() { KEYS.contains(1); } // <- Game.KEYS => Game.press (Game.java:3)
                }
                """));
    }
}
