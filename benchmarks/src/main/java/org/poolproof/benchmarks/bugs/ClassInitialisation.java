package org.poolproof.benchmarks.bugs;

/**
 * A class's initialiser makes an instance of its subclass, while another thread initialises the subclass. The twin keeps
 * the instance in a holder.
 */
final class ClassInitialisation {
    private ClassInitialisation() {}

    @SuppressWarnings("ClassInitializationDeadlock") // The bug.
    static class Shape {
        static final Shape DEFAULT = new Circle();
    }

    static final class Circle extends Shape {}

    static class FixedShape {}

    static final class FixedCircle extends FixedShape {}

    static final class Holder {
        static final FixedShape DEFAULT = new FixedCircle();

        private Holder() {}
    }

    static Classic classic() {
        return new Classic("class-initialisation", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        Object[] shapes = new Object[2];
        Programs.race(
                () -> shapes[0] = fixed ? Holder.DEFAULT : Shape.DEFAULT,
                () -> shapes[1] = fixed ? new FixedCircle() : new Circle());
        Programs.check(shapes[0] != null, "there is no default");
    }
}
