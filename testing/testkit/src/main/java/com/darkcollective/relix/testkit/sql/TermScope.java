package com.darkcollective.relix.testkit.sql;

import java.util.List;
import java.util.stream.Stream;

/** What an expression may name, and how many more levels of query it may hold. */
record TermScope(List<Term> local, List<Term> outer, List<RelationText> named, int depth) {
    static TermScope top(int depth) {
        return new TermScope(List.of(), List.of(), List.of(), depth);
    }

    TermScope over(List<Term> terms) {
        return new TermScope(terms, outer, named, depth);
    }

    /** The scope of a query nested here. */
    TermScope inner() {
        return new TermScope(
                List.of(),
                Stream.concat(local.stream().filter(Term::qualified), outer.stream())
                        .toList(),
                named,
                depth - 1);
    }

    TermScope uncorrelated() {
        return new TermScope(local, List.of(), named, depth);
    }

    TermScope withoutSubqueries() {
        return new TermScope(local, outer, named, 0);
    }

    TermScope naming(RelationText relation) {
        return new TermScope(
                local, outer, Stream.concat(named.stream(), Stream.of(relation)).toList(), depth);
    }
}
