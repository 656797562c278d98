package dev.mecs.sample.bench.move;

/** Plain columns on the heap: the JVM's limit, with no entities and no change detection. */
final class ArraysEngine implements MoveBenchmark.Engine {
    private final float[] x;
    private final float[] y;
    private final float[] speedX;
    private final float[] speedY;
    private int size;

    ArraysEngine(int capacity) {
        x = new float[capacity];
        y = new float[capacity];
        speedX = new float[capacity];
        speedY = new float[capacity];
    }

    @Override
    public void add(float velocityX, float velocityY) {
        speedX[size] = velocityX;
        speedY[size++] = velocityY;
    }

    @Override
    public void tick() {
        for (int i = 0; i < size; i++) {
            x[i] += speedX[i] * MoveBenchmark.SECONDS;
            y[i] += speedY[i] * MoveBenchmark.SECONDS;
        }
    }

    @Override
    public float travelled(int entity) {
        return x[entity] + y[entity];
    }
}
