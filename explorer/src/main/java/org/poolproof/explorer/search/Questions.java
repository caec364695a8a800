package org.poolproof.explorer.search;

import java.util.List;

/** What one search is to find out beside its program's own rules. With {@code graph}, it keeps every step between views. */
public record Questions(List<? extends Question> asked, boolean graph) {
    boolean ask(Question.Kind kind) {
        return asked.stream().anyMatch(question -> question.kind() == kind);
    }
}
