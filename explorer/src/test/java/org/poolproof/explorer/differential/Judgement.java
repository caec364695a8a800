package org.poolproof.explorer.differential;

/** What came of one program. */
record Judgement(Kind kind, String detail) {
    enum Kind {
        /** The two sides agree, and the one that is taken as the truth showed one outcome at most. */
        AGREED,
        /** They agree on several outcomes. */
        AGREED_ON_SEVERAL,
        /** They agree that it can hang, and on its outcomes. */
        AGREED_ON_A_HANG,
        /** The search without models met its limit, having met nothing new, and a subclass agrees in full. */
        AGREED_WITH_A_SUBCLASS,
        /** The model gave way to the real class, so nothing was compared. */
        WITHDRAWN,
        INCONCLUSIVE,
        FAULT
    }

    static Judgement agreed(int outcomes, boolean hangs) {
        return new Judgement(hangs ? Kind.AGREED_ON_A_HANG : outcomes > 1 ? Kind.AGREED_ON_SEVERAL : Kind.AGREED, "");
    }

    static Judgement fault(String detail) {
        return new Judgement(Kind.FAULT, detail);
    }

    boolean isAgreement() {
        return kind != Kind.WITHDRAWN && kind != Kind.INCONCLUSIVE && kind != Kind.FAULT;
    }
}
