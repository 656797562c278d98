package dev.mecs.laws.parts;

/** A scratch object that gives wrong answers if two threads share it. */
public final class Memo {
    private int lastValue;
    private int lastResult = Numbers.mix(0, 0);

    public int scramble(int value) {
        if (value != lastValue) {
            lastValue = value;
            lastResult = Numbers.mix(0, value);
        }
        return lastResult;
    }
}
