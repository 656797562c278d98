package dev.mecs.sample.bench.suite.small;

/** What {@link FirstTick} is compared with. */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) {
        System.out.println(1);
    }
}
