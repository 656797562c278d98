package dev.mecs.laws.sparse;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Maybe;

/** Each field counts down by itself, so a row stays awake only if a change in that one column is noticed. */
@EcsGame
final class FadeGame {
    @Component
    record Glow(float red, float green, float blue) {}

    @Component(toggled = true)
    record Burn(int heat, int smoke) {}

    @Component
    record Noise(int low, int high, long echo, short hiss, float hum, int click) {}

    private FadeGame() {}

    /** The toggled component lies between the others, so its rows are found between theirs. */
    @EcsSystem
    static void fade(GlowWriter glow, @Maybe BurnWriter burn, NoiseWriter noise) {
        glow.red(less(glow.red()));
        glow.green(less(glow.green()));
        glow.blue(less(glow.blue()));
        if (burn != null) {
            burn.heat(Math.max(0, burn.heat() - 1));
            burn.smoke(Math.max(0, burn.smoke() - 1));
        }
        noise.low(Math.max(0, noise.low() - 1));
        noise.high(Math.max(0, noise.high() - 1));
        noise.echo(Math.max(0, noise.echo() - 1));
        noise.hiss((short) Math.max(0, noise.hiss() - 1));
        noise.hum(less(noise.hum()));
        noise.click(Math.max(0, noise.click() - 1));
    }

    /** A NaN becomes one with other bits, which is no change. */
    static float less(float value) {
        return Float.isNaN(value) ? -value : Math.max(0, value - 1);
    }
}
