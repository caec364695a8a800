package org.poolproof.benchmarks.bugs;

/** Two transfers each lock their source and then their target. The twin locks the lower number first. */
final class LockOrder {
    private final int number;
    private int balance = 10;

    private LockOrder(int number) {
        this.number = number;
    }

    private void pay(LockOrder target, boolean fixed) {
        boolean swap = fixed && target.number < number;
        LockOrder first = swap ? target : this;
        LockOrder second = swap ? this : target;
        synchronized (first) {
            synchronized (second) {
                balance--;
                target.balance++;
            }
        }
    }

    static Classic classic() {
        return new Classic("lock-order", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        LockOrder one = new LockOrder(1);
        LockOrder two = new LockOrder(2);
        Programs.race(() -> one.pay(two, fixed), () -> two.pay(one, fixed));
        Programs.check(one.balance == 10 && two.balance == 10, "money is lost");
    }
}
