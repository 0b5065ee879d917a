package com.darkcollective.relix.testkit.sql;

import java.util.List;
import java.util.stream.Stream;

/** What an expression may name, and how many more levels of query it may hold. */
record Scope(List<Term> local, List<Term> outer, List<Relation> named, int depth) {
    static Scope top(int depth) {
        return new Scope(List.of(), List.of(), List.of(), depth);
    }

    Scope over(List<Term> terms) {
        return new Scope(terms, outer, named, depth);
    }

    /** The scope of a query nested here. */
    Scope inner() {
        return new Scope(
                List.of(),
                Stream.concat(local.stream().filter(Term::qualified), outer.stream())
                        .toList(),
                named,
                depth - 1);
    }

    Scope uncorrelated() {
        return new Scope(local, List.of(), named, depth);
    }

    Scope withoutSubqueries() {
        return new Scope(local, outer, named, 0);
    }

    Scope naming(Relation relation) {
        return new Scope(
                local, outer, Stream.concat(named.stream(), Stream.of(relation)).toList(), depth);
    }
}
