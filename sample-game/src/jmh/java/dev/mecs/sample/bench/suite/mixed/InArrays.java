package dev.mecs.sample.bench.suite.mixed;

import dev.mecs.sample.bench.suite.work.Workload;

final class InArrays implements MixedWorkload.Game {
    private final int entities;
    private final float[] positionX;
    private final float[] positionY;
    private final float[] velocityX;
    private final float[] velocityY;
    private final int[] clockAge;
    private final int[] clockDice;
    private final int[] damageAttack;
    private final int[] damageDefence;
    private final int[] healthPoints;
    private final int[] healthDeaths;
    private final int[] spriteGlyph;
    private final Screen screen = new Screen();
    private int picture;

    InArrays(int entities) {
        this.entities = entities;
        positionX = new float[entities];
        positionY = new float[entities];
        velocityX = new float[entities];
        velocityY = new float[entities];
        clockAge = new int[entities];
        clockDice = new int[entities];
        damageAttack = new int[entities];
        damageDefence = new int[entities];
        healthPoints = new int[entities];
        healthDeaths = new int[entities];
        spriteGlyph = new int[entities];
        for (int i = 0; i < entities; i++) {
            Creature first = Creature.first(i);
            positionX[i] = first.position().x;
            positionY[i] = first.position().y;
            velocityX[i] = first.velocity().x;
            velocityY[i] = first.velocity().y;
            clockAge[i] = first.clock().age;
            clockDice[i] = first.clock().dice;
            damageAttack[i] = first.damage().attack;
            damageDefence[i] = first.damage().defence;
            healthPoints[i] = first.health().points;
            healthDeaths[i] = first.health().deaths;
            spriteGlyph[i] = first.sprite().glyph;
        }
    }

    @Override
    public void tick() {
        age();
        steer();
        move();
        arm();
        hurt();
        dress();
        draw();
    }

    private void age() {
        for (int i = 0; i < entities; i++) {
            clockAge[i] = clockAge[i] + 1;
            clockDice[i] = clockDice[i] * 1_664_525 + 1_013_904_223;
        }
    }

    private void steer() {
        for (int i = 0; i < entities; i++) {
            if ((clockAge[i] & 15) == 0) {
                float speed = 1f + (clockDice[i] >>> 28);
                velocityX[i] = positionX[i] > 64 ? -speed : speed;
                velocityY[i] = positionY[i] > 32 ? -speed : speed;
            }
        }
    }

    private void move() {
        for (int i = 0; i < entities; i++) {
            positionX[i] = positionX[i] + velocityX[i] * Workload.SECONDS;
            positionY[i] = positionY[i] + velocityY[i] * Workload.SECONDS;
        }
    }

    private void arm() {
        for (int i = 0; i < entities; i++) {
            damageAttack[i] = 4 + (clockDice[i] >>> 29);
        }
    }

    private void hurt() {
        for (int i = 0; i < entities; i++) {
            if (healthPoints[i] > 0) {
                healthPoints[i] = healthPoints[i] - Math.max(0, damageAttack[i] - damageDefence[i]);
            } else {
                healthPoints[i] = 200;
                healthDeaths[i] = healthDeaths[i] + 1;
            }
        }
    }

    private void dress() {
        for (int i = 0; i < entities; i++) {
            spriteGlyph[i] = healthPoints[i] <= 0 ? 'x' : healthPoints[i] < 50 ? 'o' : '@';
        }
    }

    private void draw() {
        screen.clear();
        for (int i = 0; i < entities; i++) {
            screen.draw(positionX[i], positionY[i], spriteGlyph[i]);
        }
        picture = screen.digest();
    }

    @Override
    public Look look(int i) {
        return new Look(positionX[i], positionY[i], healthPoints[i], healthDeaths[i], spriteGlyph[i]);
    }

    @Override
    public int picture() {
        return picture;
    }
}
