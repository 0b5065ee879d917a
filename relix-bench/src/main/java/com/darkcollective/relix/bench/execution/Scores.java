package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Finding.Timed;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The findings for one setup and one kind of facts, by the name of the query. */
record Scores(Setup setup, Facts facts, Map<String, Finding> findings) {
    String label() {
        return setup + "-" + facts;
    }

    /** The geometric mean of the speedups. */
    OptionalDouble mean() {
        return timed().map(Map.Entry::getValue).mapToDouble(each -> Math.log(each.speedup())).average().stream()
                .map(Math::exp)
                .findAny();
    }

    Optional<Map.Entry<String, Timed>> worst() {
        return timed().min(Comparator.comparingDouble(each -> each.getValue().speedup()));
    }

    List<String> names(Predicate<Timed> test) {
        return timed().filter(each -> test.test(each.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    List<String> names(Class<? extends Finding> kind) {
        return findings.keySet().stream()
                .filter(name -> kind.isInstance(findings.get(name)))
                .toList();
    }

    private Stream<Map.Entry<String, Timed>> timed() {
        return findings.entrySet().stream()
                .filter(each -> each.getValue() instanceof Timed)
                .map(each -> Map.entry(each.getKey(), (Timed) each.getValue()));
    }
}
