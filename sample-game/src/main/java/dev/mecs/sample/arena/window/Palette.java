package dev.mecs.sample.arena.window;

import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Look;
import dev.mecs.sample.arena.sim.Components.Sprite;
import dev.mecs.sample.arena.sim.Shot;
import dev.mecs.sample.arena.sim.Weapon;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The window's colours, and the names of its sprites. */
final class Palette {
    static final int GOLD = 0xffd94a;
    static final int PALE = 0xa9b4cc;
    static final int RED = 0xf2435f;
    static final int CYAN = 0x8ff5ff;
    static final int FIRE = 0xff8a2a;
    static final int PINK = 0xff5ad1;
    static final int SLIME = 0x6fd05a;
    static final int VIOLET = 0xb58cff;

    /** As in {@code actors.txt}. */
    private static final int[] SUITS = {0x3d9bff, 0xff6a4d, 0xffd23d, 0xff7ad1, 0x3de8d0, 0xf2f2f7, 0xb58cff, 0xc8f04a};

    private static final Map<Sprite, String> NAMES = new EnumMap<>(Sprite.class);

    static {
        for (Sprite sprite : Sprite.values()) NAMES.put(sprite, sprite.name().toLowerCase(Locale.ROOT));
    }

    private Palette() {}

    static int suit(int player) {
        return SUITS[Math.floorMod(player - 1, SUITS.length)];
    }

    static String name(Sprite sprite) {
        return Objects.requireNonNull(NAMES.get(sprite));
    }

    /** The name of the weapon that fires this shot. */
    static String weapon(Shot shot) {
        for (Weapon weapon : Weapon.values()) {
            if (weapon.get(Gun.class).shot() == shot) {
                return name(weapon.get(Look.class).sprite());
            }
        }
        return name(Sprite.BLASTER);
    }

    /** The colour of the light that a shot or a pickup gives off. */
    static int light(Sprite sprite) {
        return switch (sprite) {
            case BOLT, BLASTER, SHARD, FROST -> 0x3aa8f0;
            case FLAME, FLAMER, BOMB -> FIRE;
            case SPARK, STORM -> VIOLET;
            case SPIT, HEART -> RED;
            case HEX -> PINK;
            default -> GOLD;
        };
    }
}
