package dev.mecs.sample.bench.suite.unit;

import dev.mecs.sample.bench.suite.unit.Parts.Collider;
import dev.mecs.sample.bench.suite.unit.Parts.Health;
import dev.mecs.sample.bench.suite.unit.Parts.Position;
import dev.mecs.sample.bench.suite.unit.Parts.Sprite;
import dev.mecs.sample.bench.suite.unit.Parts.Team;
import dev.mecs.sample.bench.suite.unit.Parts.Velocity;
import dev.mecs.sample.bench.suite.work.Running;

/** A column for each field, with a row for each birth. */
public abstract class ArrayUnits implements Running {
    protected final float[] positionX;
    protected final float[] positionY;
    protected final float[] velocityX;
    protected final float[] velocityY;
    protected final float[] colliderWidth;
    protected final float[] colliderHeight;
    protected final int[] healthPoints;
    protected final int[] healthMaximum;
    protected final int[] teamNumber;
    protected final int[] spriteImage;
    protected final int[] spriteFrame;
    protected final int[] birthTick;

    protected ArrayUnits(int[] births) {
        int entities = births.length;
        positionX = new float[entities];
        positionY = new float[entities];
        velocityX = new float[entities];
        velocityY = new float[entities];
        colliderWidth = new float[entities];
        colliderHeight = new float[entities];
        healthPoints = new int[entities];
        healthMaximum = new int[entities];
        teamNumber = new int[entities];
        spriteImage = new int[entities];
        spriteFrame = new int[entities];
        birthTick = new int[entities];
        for (int serial = 0; serial < entities; serial++) {
            spawn(serial, serial, births[serial]);
        }
    }

    /** Overwrites a row. The objects only carry the first values, and escape analysis removes them. */
    protected final void spawn(int row, int serial, int born) {
        Position position = new Position().init(serial);
        Velocity velocity = new Velocity().init(serial);
        Collider collider = new Collider().init();
        Health health = new Health().init(serial);
        Sprite sprite = new Sprite().init(serial);
        positionX[row] = position.x;
        positionY[row] = position.y;
        velocityX[row] = velocity.x;
        velocityY[row] = velocity.y;
        colliderWidth[row] = collider.width;
        colliderHeight[row] = collider.height;
        healthPoints[row] = health.points;
        healthMaximum[row] = health.maximum;
        teamNumber[row] = new Team().init(serial).number;
        spriteImage[row] = sprite.image;
        spriteFrame[row] = sprite.frame;
        birthTick[row] = born;
    }
}
