package org.poolproof.prover.symbolic;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A truth value, in SMT-LIB. */
public record Formula(String smt) {
    public static final Formula TRUE = new Formula("true");
    public static final Formula FALSE = new Formula("false");

    public static Formula of(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Formula all(List<Formula> parts) {
        return join("and", parts, TRUE, FALSE);
    }

    public static Formula any(List<Formula> parts) {
        return join("or", parts, FALSE, TRUE);
    }

    public Formula and(Formula other) {
        return all(List.of(this, other));
    }

    public Formula not() {
        if (equals(TRUE) || equals(FALSE)) {
            return of(equals(FALSE));
        }
        return new Formula(smt.startsWith("(not ") ? smt.substring(5, smt.length() - 1) : "(not " + smt + ")");
    }

    public List<Term> variables() {
        Stream<String> names = Term.VARIABLE.matcher(smt).results().map(MatchResult::group);
        return names.distinct().sorted().map(Term::variable).toList();
    }

    /** The commands that declare its variables and assert it. */
    public String script() {
        return variables().stream()
                .map(variable -> "(declare-const " + variable.smt() + " (_ BitVec " + variable.bits() + "))\n")
                .collect(Collectors.joining("", "", "(assert " + smt + ")\n"));
    }

    Term choose(Term ifTrue, Term ifFalse) {
        if (equals(TRUE) || equals(FALSE)) {
            return equals(TRUE) ? ifTrue : ifFalse;
        }
        return new Term("(ite " + smt + " " + ifTrue.smt() + " " + ifFalse.smt() + ")", ifTrue.bits(), null);
    }

    private static Formula join(String operator, List<Formula> parts, Formula neutral, Formula decisive) {
        List<Formula> left =
                parts.stream().filter(part -> !part.equals(neutral)).distinct().toList();
        if (left.contains(decisive)) {
            return decisive;
        }
        if (left.size() < 2) {
            return left.isEmpty() ? neutral : left.get(0);
        }
        return new Formula(left.stream().map(Formula::smt).collect(Collectors.joining(" ", "(" + operator + " ", ")")));
    }
}
