package dev.mecs.sample.bench.suite.matrix;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.PairWorkload;
import dev.mecs.sample.bench.suite.peers.Part;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Running;

/** {@link Matrix} for every engine. */
public final class MatrixWorkload extends PairWorkload<MatrixWorkload.Transform, MatrixWorkload.Spin> {
    public static final class Transform extends Part<Transform> {
        static final ComponentType<Transform> TYPE = new ComponentType<>() {};

        float m00;
        float m01;
        float m02;
        float m03;
        float m10;
        float m11;
        float m12;
        float m13;
        float m20;
        float m21;
        float m22;
        float m23;
        float m30;
        float m31;
        float m32;
        float m33;

        @Override
        public ComponentType<Transform> type() {
            return TYPE;
        }
    }

    public static final class Spin extends Part<Spin> {
        static final ComponentType<Spin> TYPE = new ComponentType<>() {};

        float m00;
        float m01;
        float m02;
        float m03;
        float m10;
        float m11;
        float m12;
        float m13;
        float m20;
        float m21;
        float m22;
        float m23;
        float m30;
        float m31;
        float m32;
        float m33;

        @Override
        public ComponentType<Spin> type() {
            return TYPE;
        }
    }

    public MatrixWorkload(int entities) {
        super(entities, Transform.class, Spin.class);
    }

    @Override
    protected void fill(int entity, Transform transform, Spin spin) {
        transform.m00 = 1;
        transform.m11 = 1;
        transform.m22 = 1;
        transform.m33 = 1;
        // A unit quaternion as a matrix: a rotation with no zero in it, so that values neither grow nor fade.
        float scale = (float) (1 / Math.sqrt(14 + Math.pow(1 + entity % 9, 2)));
        float a = (1 + entity % 9) * scale;
        float b = scale;
        float c = 2 * scale;
        float d = 3 * scale;
        spin.m00 = a;
        spin.m01 = -b;
        spin.m02 = -c;
        spin.m03 = -d;
        spin.m10 = b;
        spin.m11 = a;
        spin.m12 = -d;
        spin.m13 = c;
        spin.m20 = c;
        spin.m21 = d;
        spin.m22 = a;
        spin.m23 = -b;
        spin.m30 = d;
        spin.m31 = -c;
        spin.m32 = b;
        spin.m33 = a;
    }

    @Override
    protected void update(Transform transform, Spin spin) {
        float a = transform.m00;
        float b = transform.m01;
        float c = transform.m02;
        float d = transform.m03;
        transform.m00 = a * spin.m00 + b * spin.m10 + c * spin.m20 + d * spin.m30;
        transform.m01 = a * spin.m01 + b * spin.m11 + c * spin.m21 + d * spin.m31;
        transform.m02 = a * spin.m02 + b * spin.m12 + c * spin.m22 + d * spin.m32;
        transform.m03 = a * spin.m03 + b * spin.m13 + c * spin.m23 + d * spin.m33;
        a = transform.m10;
        b = transform.m11;
        c = transform.m12;
        d = transform.m13;
        transform.m10 = a * spin.m00 + b * spin.m10 + c * spin.m20 + d * spin.m30;
        transform.m11 = a * spin.m01 + b * spin.m11 + c * spin.m21 + d * spin.m31;
        transform.m12 = a * spin.m02 + b * spin.m12 + c * spin.m22 + d * spin.m32;
        transform.m13 = a * spin.m03 + b * spin.m13 + c * spin.m23 + d * spin.m33;
        a = transform.m20;
        b = transform.m21;
        c = transform.m22;
        d = transform.m23;
        transform.m20 = a * spin.m00 + b * spin.m10 + c * spin.m20 + d * spin.m30;
        transform.m21 = a * spin.m01 + b * spin.m11 + c * spin.m21 + d * spin.m31;
        transform.m22 = a * spin.m02 + b * spin.m12 + c * spin.m22 + d * spin.m32;
        transform.m23 = a * spin.m03 + b * spin.m13 + c * spin.m23 + d * spin.m33;
        a = transform.m30;
        b = transform.m31;
        c = transform.m32;
        d = transform.m33;
        transform.m30 = a * spin.m00 + b * spin.m10 + c * spin.m20 + d * spin.m30;
        transform.m31 = a * spin.m01 + b * spin.m11 + c * spin.m21 + d * spin.m31;
        transform.m32 = a * spin.m02 + b * spin.m12 + c * spin.m22 + d * spin.m32;
        transform.m33 = a * spin.m03 + b * spin.m13 + c * spin.m23 + d * spin.m33;
    }

    @Override
    protected double value(Transform transform) {
        return transform.m00 + 2.0 * transform.m11 + 3.0 * transform.m23 + 5.0 * transform.m31;
    }

    private Object[] components(int entity) {
        Pair<Transform, Spin> pair = first(entity);
        Transform w = pair.written();
        Spin r = pair.read();
        return new Object[] {
            new Matrix.Transform(
                    w.m00, w.m01, w.m02, w.m03, w.m10, w.m11, w.m12, w.m13, w.m20, w.m21, w.m22, w.m23, w.m30, w.m31,
                    w.m32, w.m33),
            new Matrix.Spin(
                    r.m00, r.m01, r.m02, r.m03, r.m10, r.m11, r.m12, r.m13, r.m20, r.m21, r.m22, r.m23, r.m30, r.m31,
                    r.m32, r.m33)
        };
    }

    @Override
    protected Running mecs() {
        return new MecsRunning(MatrixRegistry.get(), entities, this::components) {
            @Override
            public double value(int entity) {
                Matrix.Transform transform = get(entity, Matrix.Transform.class);
                return transform.m00() + 2.0 * transform.m11() + 3.0 * transform.m23() + 5.0 * transform.m31();
            }
        };
    }

    @Override
    protected Running arrays() {
        return new InArrays();
    }

    private final class InArrays implements Running {
        private final float[] transforms = new float[entities * 16];
        private final float[] spins = new float[entities * 16];

        InArrays() {
            for (int i = 0; i < entities; i++) {
                Pair<Transform, Spin> pair = first(i);
                int at = i * 16;
                transforms[at] = pair.written().m00;
                transforms[at + 1] = pair.written().m01;
                transforms[at + 2] = pair.written().m02;
                transforms[at + 3] = pair.written().m03;
                transforms[at + 4] = pair.written().m10;
                transforms[at + 5] = pair.written().m11;
                transforms[at + 6] = pair.written().m12;
                transforms[at + 7] = pair.written().m13;
                transforms[at + 8] = pair.written().m20;
                transforms[at + 9] = pair.written().m21;
                transforms[at + 10] = pair.written().m22;
                transforms[at + 11] = pair.written().m23;
                transforms[at + 12] = pair.written().m30;
                transforms[at + 13] = pair.written().m31;
                transforms[at + 14] = pair.written().m32;
                transforms[at + 15] = pair.written().m33;
                spins[at] = pair.read().m00;
                spins[at + 1] = pair.read().m01;
                spins[at + 2] = pair.read().m02;
                spins[at + 3] = pair.read().m03;
                spins[at + 4] = pair.read().m10;
                spins[at + 5] = pair.read().m11;
                spins[at + 6] = pair.read().m12;
                spins[at + 7] = pair.read().m13;
                spins[at + 8] = pair.read().m20;
                spins[at + 9] = pair.read().m21;
                spins[at + 10] = pair.read().m22;
                spins[at + 11] = pair.read().m23;
                spins[at + 12] = pair.read().m30;
                spins[at + 13] = pair.read().m31;
                spins[at + 14] = pair.read().m32;
                spins[at + 15] = pair.read().m33;
            }
        }

        @Override
        public void tick() {
            for (int i = 0; i < entities; i++) {
                int at = i * 16;
                float a = transforms[at];
                float b = transforms[at + 1];
                float c = transforms[at + 2];
                float d = transforms[at + 3];
                transforms[at] = a * spins[at] + b * spins[at + 4] + c * spins[at + 8] + d * spins[at + 12];
                transforms[at + 1] = a * spins[at + 1] + b * spins[at + 5] + c * spins[at + 9] + d * spins[at + 13];
                transforms[at + 2] = a * spins[at + 2] + b * spins[at + 6] + c * spins[at + 10] + d * spins[at + 14];
                transforms[at + 3] = a * spins[at + 3] + b * spins[at + 7] + c * spins[at + 11] + d * spins[at + 15];
                a = transforms[at + 4];
                b = transforms[at + 5];
                c = transforms[at + 6];
                d = transforms[at + 7];
                transforms[at + 4] = a * spins[at] + b * spins[at + 4] + c * spins[at + 8] + d * spins[at + 12];
                transforms[at + 5] = a * spins[at + 1] + b * spins[at + 5] + c * spins[at + 9] + d * spins[at + 13];
                transforms[at + 6] = a * spins[at + 2] + b * spins[at + 6] + c * spins[at + 10] + d * spins[at + 14];
                transforms[at + 7] = a * spins[at + 3] + b * spins[at + 7] + c * spins[at + 11] + d * spins[at + 15];
                a = transforms[at + 8];
                b = transforms[at + 9];
                c = transforms[at + 10];
                d = transforms[at + 11];
                transforms[at + 8] = a * spins[at] + b * spins[at + 4] + c * spins[at + 8] + d * spins[at + 12];
                transforms[at + 9] = a * spins[at + 1] + b * spins[at + 5] + c * spins[at + 9] + d * spins[at + 13];
                transforms[at + 10] = a * spins[at + 2] + b * spins[at + 6] + c * spins[at + 10] + d * spins[at + 14];
                transforms[at + 11] = a * spins[at + 3] + b * spins[at + 7] + c * spins[at + 11] + d * spins[at + 15];
                a = transforms[at + 12];
                b = transforms[at + 13];
                c = transforms[at + 14];
                d = transforms[at + 15];
                transforms[at + 12] = a * spins[at] + b * spins[at + 4] + c * spins[at + 8] + d * spins[at + 12];
                transforms[at + 13] = a * spins[at + 1] + b * spins[at + 5] + c * spins[at + 9] + d * spins[at + 13];
                transforms[at + 14] = a * spins[at + 2] + b * spins[at + 6] + c * spins[at + 10] + d * spins[at + 14];
                transforms[at + 15] = a * spins[at + 3] + b * spins[at + 7] + c * spins[at + 11] + d * spins[at + 15];
            }
        }

        @Override
        public double value(int i) {
            int at = i * 16;
            return transforms[at] + 2.0 * transforms[at + 5] + 3.0 * transforms[at + 11] + 5.0 * transforms[at + 13];
        }
    }
}
