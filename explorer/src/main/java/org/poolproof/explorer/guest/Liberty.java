package org.poolproof.explorer.guest;

/** What a contract allows, and so a search tries, though a real JVM seldom or never does it. */
public enum Liberty {
    WAKE_UP("a wait that ends for no reason"),
    WAKE_UP_OF_A_CONDITION("a Condition's wait that ends for no reason"),
    WEAK_CAS("a weak CAS that fails for no reason"),
    CHOICE_OF_WAITER("a choice among the threads that wait"),
    HASH_CODE("a choice of identity hash codes");

    private final String words;

    Liberty(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}
