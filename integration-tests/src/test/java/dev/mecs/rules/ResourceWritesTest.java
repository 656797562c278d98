package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS008 refuses the simulation's writes to a resource, however it gets to the object. */
class ResourceWritesTest {
    @Test
    void everyWayToTheObjectIsFollowed() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static class Item { int n; Item next; final List<Item> parts = new ArrayList<>(); }
                    record Level(int[][] grid, List<Item> items, Map<String, Item> named, Random dice, Item one) {}
                    record Cursor(Item at) { void mark() { at.n = 1; } } // <- Game.wrapped, Cursor.mark
                    class Inner { void mark() { held.n = 2; } } // <- Game.inner
                    Item held;
                    static void clear(int[] row) { Arrays.fill(row, 0); } // <- Game.helped, Arrays.fill
                    @EcsSystem static void direct(@Resource Level level) {
                        level.one().n++; // <- Game.direct, changes the @Resource Level, Item.n => component, @Scratch
                        level.grid()[0][1] = 1; // <- element of an array
                        level.items().add(new Item()); // <- List.add
                        Collections.reverse(level.items()); // <- Collections.reverse
                        level.named().keySet().remove("a"); // <- Set.remove
                        level.dice().nextInt(6); // <- Random.nextInt
                        System.arraycopy(new int[1], 0, level.grid()[0], 0, 1); // <- System.arraycopy
                    }
                    @EcsSystem static void elements(@Resource Level level) {
                        for (Item item : level.items()) item.n = 0; // <- Game.elements
                        level.items().stream().filter(item -> item.n > 0).forEach(item -> item.n--); // <- Item.n
                        new ArrayList<>(level.items()).get(0).parts.clear(); // <- List.clear
                        level.named().getOrDefault("a", new Item()).n = 3; // <- Item.n
                        Object any = level.one();
                        if (any instanceof Item item) item.n = 4; // <- Item.n
                        new Object() { void mark() { level.one().n = 5; } }.mark(); // <- Item.n
                    }
                    @EcsSystem static void looped(@Resource Level level) {
                        Item at = new Item();
                        for (int i = 0; i < 2; i++) {
                            at.n = 6; // <- Game.looped
                            at = level.one();
                        }
                    }
                    @EcsSystem static void wrapped(@Resource Level level) { new Cursor(level.one()).mark(); }
                    @EcsSystem static void helped(@Resource Level l) { clear(new int[1]); clear(l.grid()[0]); }
                    @EcsSystem static void inner(@Resource Level level) {
                        Game outer = new Game();
                        outer.held = level.one();
                        outer.new Inner().mark();
                    }
                    @EcsSystem static void count(@Resource AtomicInteger n) { n.incrementAndGet(); } // <- Atomic
                }
                """));
    }

    @Test
    void copiesAndBuffersMayBeChanged() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static class Item { int n; Item copy() { Item copy = new Item(); copy.n = n; return copy; } }
                    static class Level {
                        final int[] costs = {1, 2};
                        final List<Item> items = new ArrayList<>(List.of(new Item().copy()));
                        int[] costs() { return costs.clone(); }
                    }
                    static class Buffer { final List<Item> found = new ArrayList<>(); int[] costs = new int[2]; }
                    @Message record Order(@Capacity(2) int[] counts) {}
                    static <T> T same(T value) { return Objects.requireNonNull(value); }
                    static <T> T at(List<T> all, int index) { return same(all.get(index)); }
                    static <T> T first(List<T> all) { return at(all, 0); }
                    @EcsSystem static void plan(@Resource Level level, @Scratch Buffer buffer) {
                        int[] costs = level.costs.clone();
                        costs[0] = 5;
                        Arrays.sort(Arrays.copyOf(level.costs, 2));
                        level.costs()[1]++;
                        Arrays.stream(level.costs).toArray()[0] = 1;
                        System.arraycopy(level.costs, 0, buffer.costs, 0, 2);
                        new ArrayList<>(level.items).sort(Comparator.comparingInt(item -> item.n));
                        level.items.stream().map(Item::copy).forEach(item -> item.n++);
                        level.items.stream().reduce(new Item(), (sum, item) -> { sum.n += item.n; return sum; }).n++;
                        first(List.of(new Item())).n = first(level.items).n;
                        buffer.found.clear();
                        buffer.found.addAll(level.items);
                        same(new Item()).n = same(level.items.get(0)).n;
                    }
                    @Interpreter static void order(Order order, @Resource Level level) { order.counts()[0] = 0; }
                    static void host(Simulation.Builder builder) {
                        Level level = new Level();
                        level.costs[0] = 9;
                        builder.resource(Level.class, level);
                    }
                }
                """));
    }

    @Test
    void onlyItsBuilderChangesADerivedResource() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static class Grid { final Map<Integer, List<Integer>> cells = new TreeMap<>(); }
                    @EcsSystem static void build(@Builds Grid grid) {
                        grid.cells.computeIfAbsent(1, key -> new ArrayList<>()).add(1);
                    }
                    @EcsSystem static void take(@Resource Grid grid) {
                        grid.cells.get(1).remove(0); // <- Game.take, Grid => @Builds
                    }
                }
                """));
    }
}
