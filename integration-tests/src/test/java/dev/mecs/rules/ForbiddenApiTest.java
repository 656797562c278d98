package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What MECS008 refuses of the JDK, and what it lets through. */
class ForbiddenApiTest {
    @TestFactory
    Stream<DynamicTest> whatIsNotReproducible(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > use(Math.sin(n())); // <- Game.system1, Math.sin, Helper0.run => StrictMath.sin, (Helper0.java:3)
                > use(Math.pow(n(), 2)); // <- Math.pow => StrictMath.pow
                > use(Math.atan2(n(), 2)); // <- Math.atan2 => StrictMath.atan2
                > use(Math.hypot(n(), 2)); // <- Math.hypot
                > use(Math.log10(n())); // <- Math.log10
                > use(Math.tanh(n())); // <- Math.tanh
                > use(Math.copySign(1f, n())); // <- Math.copySign => StrictMath.copySign
                > use(Float.floatToRawIntBits(n())); // <- Float.floatToRawIntBits => floatToIntBits
                > use(Double.doubleToRawLongBits(n())); // <- Double.doubleToRawLongBits
                > use(Math.random()); // <- Math.random => Rng
                > use(StrictMath.random()); // <- StrictMath.random => Rng
                > use(new Random().nextInt(1, 5)); // <- new Random => Rng
                > Random dice = new Random(); use(dice.nextInt(6)); dice.setSeed(7); // <- new Random
                > Random dice = new Random(); new Random(1).setSeed(7); use(dice.nextInt(6)); // <- new Random
                > use(new SplittableRandom().nextLong()); // <- new SplittableRandom
                > use(ThreadLocalRandom.current().nextInt()); // <- ThreadLocalRandom.current
                > use(new java.security.SecureRandom()); // <- new SecureRandom
                > use(UUID.randomUUID()); // <- UUID.randomUUID
                > Collections.shuffle(new ArrayList<>()); // <- Collections.shuffle
                > use(new Random(7).nextFloat(2)); // <- Random.nextFloat, JDK => Rng
                > use(((java.util.random.RandomGenerator) new Random(7)).nextInt(5)); // <- RandomGenerator.nextInt
                > use(System.nanoTime()); // <- System.nanoTime => Tick
                > use(System.currentTimeMillis()); // <- System.currentTimeMillis => Tick
                > use(Instant.now().toEpochMilli()); // <- Instant.now => Tick
                > use(LocalDate.now()); // <- LocalDate.now
                > use(new Date()); // <- new Date
                > use(List.of(1).parallelStream().count()); // <- List.parallelStream
                > use(StreamSupport.stream(List.of(1).spliterator(), true).count()); // <- StreamSupport.stream
                > use(StreamSupport.stream(List.of(1).spliterator(), n() > 0).count()); // <- StreamSupport.stream
                > use(IntStream.range(0, 9).parallel().sum()); // <- IntStream.parallel
                > new Thread(() -> {}).start(); // <- new Thread
                > Thread.sleep(1); // <- Thread.sleep
                > Executors.newCachedThreadPool().submit(() -> {}); // <- Executors.newCachedThreadPool
                > use(CompletableFuture.supplyAsync(() -> 1).join()); // <- CompletableFuture.supplyAsync
                > use("i".toUpperCase()); // <- String.toUpperCase, locale => Locale.ROOT
                > use(String.format("%d", n())); // <- String.format => Locale.ROOT
                > use("%d".formatted(n())); // <- String.formatted
                > use(new java.text.DecimalFormat("0.0")); // <- new DecimalFormat
                > String text = "i".toUpperCase(); use(text); throw new IllegalStateException(text); // <- toUpperCase
                > use("a".getBytes()); // <- String.getBytes, charset => UTF_8
                > use(new String(new byte[1])); // <- new String, charset
                > System.out.println(n()); // <- System.out.println => Commands.send
                > System.err.printf("%d", n()); // <- System.err.printf
                > use(Files.readString(Path.of("level"))); // <- Files.readString => @Resource
                > use(new java.io.File("level").exists()); // <- File.exists
                > use(new java.net.Socket()); // <- new Socket
                > use(System.getenv("MODE")); // <- System.getenv
                > use(Runtime.getRuntime().availableProcessors()); // <- Runtime.getRuntime
                > use(new java.lang.ref.WeakReference<>("a").get()); // <- new WeakReference
                > use(System.identityHashCode("a")); // <- System.identityHashCode
                > use(Kind.A.hashCode()); // <- Kind.hashCode => ordinal()
                > use(Objects.hash(n(), Kind.A)); // <- Kind.hashCode
                > use(Stream.of(Kind.A).mapToInt(Kind::hashCode).sum()); // <- Kind.hashCode
                > use(new Cell(1, Kind.A).hashCode()); // <- Cell.hashCode, record
                > use(new Plain().hashCode()); // <- Plain.hashCode, identity
                > use(new int[1].hashCode()); // <- int[].hashCode
                > use(String.class.hashCode()); // <- Class.hashCode
                > use("at " + new Plain()); // <- Plain.toString
                == a plain object's hash code
                static final Object TOKEN = new Object();
                public static void run() { use(TOKEN.hashCode()); } // <- Object.hashCode
                == a method inherited from the JDK
                static class Dice extends Random { Dice() { super(7); } }
                public static void run() { use(new Dice().nextLong(6)); } // <- Dice.nextLong
                == a hash code of one's own that is asked for
                record Key(Kind kind) {
                    @Override public int hashCode() { return kind.hashCode(); } // <- Kind.hashCode, Key.hashCode
                }
                public static void run() { use(new Key(Kind.A).hashCode()); }
                == a text of one's own that is asked for
                static class Label { @Override public String toString() { return "I".toLowerCase(); } } // <- locale
                public static void run() { use("a" + new Label()); }
                """, folder);
    }

    @TestFactory
    Stream<DynamicTest> ordinaryCode(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > use(Math.sqrt(n()) + Math.min(n(), 1) + Math.abs(n()) + Math.floor(n()) + Math.round(1f * n()));
                > use(Math.floorMod(n(), 3) + Math.signum(n()) + Math.toRadians(n()) + Math.fma(n(), 2, 3) + Math.PI);
                > use(StrictMath.sin(n()) + StrictMath.pow(n(), 2) + StrictMath.copySign(1, n()));
                > use(Float.floatToIntBits(n()) + Float.hashCode(n()) + "a".hashCode() + Objects.hash(n(), "a"));
                > use(new Random(7).nextInt(6) + new Random(7).nextGaussian());
                > Random dice = new Random(); dice.setSeed(7); Collections.shuffle(new ArrayList<>(), dice);
                > class Dice extends Random { Dice(long seed) { setSeed(seed); } } use(new Dice(7).nextInt(6));
                > use(StreamSupport.stream(List.of(1).spliterator(), false).count());
                > List<Integer> all = new ArrayList<>(List.of(2, 1)); all.sort(null); for (int each : all) use(each);
                > switch (Kind.values()[n()]) { case A -> use(1); case B -> use(Kind.valueOf("A").ordinal()); }
                > use(String.format(Locale.ROOT, "%d", n()).toUpperCase(Locale.ROOT).getBytes("UTF-8"));
                > use("a" + n() + Kind.A + new Cell(1, Kind.A) + List.of(1) + Arrays.toString(new int[1]));
                > use(IntStream.range(0, n()).map(i -> i * i).boxed().sorted().toList());
                > use(Duration.ofSeconds(n()).toMillis() + TimeUnit.SECONDS.toMillis(1) + Path.of("a").toString());
                > use(Entity.NONE.hashCode() + new AtomicInteger().incrementAndGet());
                > if (n() < 0) throw new IllegalStateException(String.format("%d %s", n(), new Plain()));
                > assert n() > 0 : "bad";
                == a real library's ordered collections and checks
                static final com.google.common.collect.ImmutableMap<Kind, Integer> COSTS =
                    com.google.common.collect.ImmutableMap.of(Kind.A, 1, Kind.B, 2);
                public static void run() {
                    com.google.common.base.Preconditions.checkArgument(n() > 0, "bad %s", Kind.A);
                    for (Kind kind : COSTS.keySet()) use(COSTS.get(kind));
                    for (int each : com.google.common.collect.ImmutableList.copyOf(List.of(1))) use(each);
                    use(com.google.common.collect.ImmutableSet.of(1, 2).contains(n()));
                    use(com.google.common.math.IntMath.pow(n(), 2));
                }
                == a hash code that only a lookup uses
                record Key(Kind kind) { @Override public int hashCode() { return Objects.hash(kind); } }
                public static void run() { use(new HashMap<Key, String>().get(new Key(Kind.A))); }
                == an equals that the simulation never calls
                static class Box { public boolean equals(Object o) { return Float.floatToRawIntBits(1) > 0; } }
                public static void run() { use(new Box()); }
                == a table of one's own that hashes any key
                static int slot(Object key) { return key.hashCode() & 7; }
                public static void run() { use(slot(Kind.A)); }
                == a text that only a debugger asks for
                static class Label { @Override public String toString() { return String.format("%d", 1); } }
                public static void run() { use(new Label()); }
                == a message that a helper formats
                static String why(int n) { return String.format("%d", n); }
                public static void run() { if (n() < 0) throw new IllegalStateException(why(n())); }
                """, folder);
    }
}
