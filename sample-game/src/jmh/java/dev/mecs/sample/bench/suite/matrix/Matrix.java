package dev.mecs.sample.bench.suite.matrix;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;

/** Multiplies a 4 by 4 matrix by another, for each entity. */
@EcsGame
final class Matrix {
    @Component
    record Transform(
            float m00,
            float m01,
            float m02,
            float m03,
            float m10,
            float m11,
            float m12,
            float m13,
            float m20,
            float m21,
            float m22,
            float m23,
            float m30,
            float m31,
            float m32,
            float m33) {}

    @Component
    record Spin(
            float m00,
            float m01,
            float m02,
            float m03,
            float m10,
            float m11,
            float m12,
            float m13,
            float m20,
            float m21,
            float m22,
            float m23,
            float m30,
            float m31,
            float m32,
            float m33) {}

    private Matrix() {}

    @EcsSystem
    static void turn(TransformWriter transform, SpinReader spin) {
        float a = transform.m00();
        float b = transform.m01();
        float c = transform.m02();
        float d = transform.m03();
        transform.m00(a * spin.m00() + b * spin.m10() + c * spin.m20() + d * spin.m30());
        transform.m01(a * spin.m01() + b * spin.m11() + c * spin.m21() + d * spin.m31());
        transform.m02(a * spin.m02() + b * spin.m12() + c * spin.m22() + d * spin.m32());
        transform.m03(a * spin.m03() + b * spin.m13() + c * spin.m23() + d * spin.m33());
        a = transform.m10();
        b = transform.m11();
        c = transform.m12();
        d = transform.m13();
        transform.m10(a * spin.m00() + b * spin.m10() + c * spin.m20() + d * spin.m30());
        transform.m11(a * spin.m01() + b * spin.m11() + c * spin.m21() + d * spin.m31());
        transform.m12(a * spin.m02() + b * spin.m12() + c * spin.m22() + d * spin.m32());
        transform.m13(a * spin.m03() + b * spin.m13() + c * spin.m23() + d * spin.m33());
        a = transform.m20();
        b = transform.m21();
        c = transform.m22();
        d = transform.m23();
        transform.m20(a * spin.m00() + b * spin.m10() + c * spin.m20() + d * spin.m30());
        transform.m21(a * spin.m01() + b * spin.m11() + c * spin.m21() + d * spin.m31());
        transform.m22(a * spin.m02() + b * spin.m12() + c * spin.m22() + d * spin.m32());
        transform.m23(a * spin.m03() + b * spin.m13() + c * spin.m23() + d * spin.m33());
        a = transform.m30();
        b = transform.m31();
        c = transform.m32();
        d = transform.m33();
        transform.m30(a * spin.m00() + b * spin.m10() + c * spin.m20() + d * spin.m30());
        transform.m31(a * spin.m01() + b * spin.m11() + c * spin.m21() + d * spin.m31());
        transform.m32(a * spin.m02() + b * spin.m12() + c * spin.m22() + d * spin.m32());
        transform.m33(a * spin.m03() + b * spin.m13() + c * spin.m23() + d * spin.m33());
    }
}
