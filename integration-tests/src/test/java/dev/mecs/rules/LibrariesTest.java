package dev.mecs.rules;

import dev.mecs.testing.Build;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** MECS008 in the real jars of libraries that games use. */
class LibrariesTest {
    @Test
    void onlyTheCallsThatDifferAreRefusedAndEachOfThemIs() {
        JavaFileObject game = Build.source(Marked.in("demo", """
                import org.joml.*; import com.google.common.collect.*; import kotlin.jvm.internal.Intrinsics;
                @EcsGame class Game {
                    @Component record Speed(float x, float y) {}
                    record Wind(Vector2f force, ImmutableMap<String, Integer> gusts) {}
                    @EcsSystem static void steer(SpeedWriter speed, @Resource Wind wind) {
                        Vector2f next = new Vector2f(speed.x(), speed.y()).add(wind.force()).normalize().mul(2);
                        next.lerp(wind.force().mul(2, new Vector2f()).negate(), 0.5f).fma(2, wind.force());
                        Vector3f up = new Vector3f(next, 1).cross(0, 1, 0);
                        new Matrix4f().translate(up).scale(2).invert().transformPosition(up);
                        speed.x(next.length() + next.distance(wind.force()) + up.dot(up));
                        for (int gust : wind.gusts().values()) speed.y(gust);
                    }
                    @EcsSystem static void nulls(@Resource Wind wind) {
                        // Kotlin's compiler emits these for parameters, !!, platform types and lateinit.
                        Intrinsics.checkNotNullParameter(wind, "wind");
                        Intrinsics.checkNotNull(wind);
                        Intrinsics.checkNotNull(wind, "null cannot be cast");
                        Intrinsics.checkNotNullExpressionValue(wind.force(), "force(...)");
                        if (!Intrinsics.areEqual(wind, wind)) Intrinsics.throwUninitializedPropertyAccessException("a");
                    }
                    @EcsSystem static void a() { new Vector3f().rotateX(1); } // <- Game.a, Math., Vector3f.rotateX
                    @EcsSystem static void b() { new Vector3f().rotateX(2); } // <- Game.b, Math.
                    @EcsSystem static void c() { new Vector3f().rotateY(3); } // <- Game.c, Vector3f.rotateY
                    @EcsSystem static void d(@Resource Wind wind) { wind.force().normalize(); } // <- Game.d, Wind
                    @EcsSystem static void e(@Resource Wind wind) { wind.force().normalize(); } // <- Game.e, Wind
                    @EcsSystem static void f() { ImmutableList.copyOf(Sets.newHashSet(1, 2)); } // <- HashSet
                    static Wind host() { return new Wind(new Vector2f(), ImmutableMap.of("a", 1, "b", 2)); }
                }
                """));

        Marked.assertOnlyMarked(
                "MECS008",
                game,
                Build.javac()
                        .withOptions("-cp", System.getProperty("java.class.path"))
                        .compile(game));
    }
}
