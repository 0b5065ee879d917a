package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.scan.ScanRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * The fragments that one run has yet to fetch. It takes the smallest first, since that one's keys make others smaller in
 * their turn, and chooses again whenever rows have arrived and their keys can be counted.
 */
public final class Agenda {
    /** A filter that leaves more than this share of the rows makes little difference. */
    static final double SELECTIVE = 0.8;
    /** A fragment whose keys would spare nothing waits for those of fragments up to so many times its size. */
    private static final double WAIT_FACTOR = 10;
    /** How many fetches ahead it looks for those that need not wait. */
    private static final int HORIZON = 16;

    private final KeyGraph graph;
    private final SharedScans shared;
    private final Map<LocalTable, Fragment> waiting;
    private final Map<LocalTable, Double> arrived;
    private final Map<LocalTable, Schedule.Step> offers;
    private int waves;

    Agenda(KeyGraph graph, SharedScans shared, List<Fragment> fragments, Map<LocalTable, Double> files) {
        this.graph = graph;
        this.shared = shared;
        this.waiting = new LinkedHashMap<>();
        this.arrived = new HashMap<>(files);
        this.offers = new HashMap<>();
        fragments.forEach(fragment -> waiting.put(fragment.table(), fragment));
    }

    private Agenda(Agenda other) {
        this.graph = other.graph;
        this.shared = other.shared;
        this.waiting = new LinkedHashMap<>(other.waiting);
        this.arrived = new HashMap<>(other.arrived);
        this.offers = new HashMap<>(other.offers);
    }

    /** One that starts where this one stands, and leaves it as it is. */
    public Agenda copy() {
        return new Agenda(this);
    }

    public boolean isDone() {
        return waiting.isEmpty();
    }

    /** The fetches as they would be if every estimate were right. */
    List<Schedule.Step> forecast() {
        Agenda ahead = copy();
        List<Schedule.Step> steps = new ArrayList<>();
        while (!ahead.isDone()) {
            for (List<Schedule.Step> together : ahead.wave(KeyFilter::count)) {
                steps.addAll(together);
                together.forEach(step -> ahead.arrived(step.fragment().table(), step.estimate()));
            }
        }
        return steps;
    }

    /** What to fetch now, all at once. Each table must be reported as {@link #arrived} before the next call. */
    public List<Request> next(KeyReader keys) {
        return wave(keys::count).stream()
                .flatMap(together -> requests(together, keys).stream())
                .toList();
    }

    private List<Request> requests(List<Schedule.Step> together, KeyReader keys) {
        Schedule.Step first = together.get(0);
        return first.fragment().origin() instanceof ScanRequest scan
                ? List.of(ScanKeys.request(first, scan, graph.size(first.fragment()), keys))
                : shared.requests(together, step -> new KeyConditions(step, graph.size(step.fragment()), keys));
    }

    public void arrived(LocalTable table, long rows) {
        waiting.remove(table);
        arrived.put(table, (double) rows);
        graph.affectedBy(table, arrived.keySet()).forEach(offers::remove);
    }

    /** The best fragment, and those that would gain nothing by waiting for any before them. One statement fills each list. */
    private List<List<Schedule.Step>> wave(ToDoubleFunction<KeyFilter> count) {
        waiting.values().forEach(fragment -> offer(fragment, count));
        Agenda ahead = copy();
        Map<LocalTable, Schedule.Step> later = new HashMap<>();
        Set<LocalTable> ready = new LinkedHashSet<>();
        while (!ahead.isDone() && later.size() < HORIZON) {
            Schedule.Step step = ahead.best();
            LocalTable table = step.fragment().table();
            if (step == offer(step.fragment(), count) || !gains(step)) {
                ready.add(table);
            }
            later.put(table, step);
            ahead.arrived(table, step.estimate());
        }
        waves++;
        List<List<Schedule.Step>> wave = new ArrayList<>();
        Set<LocalTable> taken = new HashSet<>();
        for (LocalTable table : ready) {
            if (!taken.add(table)) {
                continue;
            }
            Schedule.Step first = Objects.requireNonNull(offers.get(table));
            List<Schedule.Step> together = new ArrayList<>(List.of(first));
            for (Fragment sibling : shared.siblings(first.fragment())) {
                if (waiting.containsKey(sibling.table()) && !taken.contains(sibling.table())) {
                    Schedule.Step now = offer(sibling, count);
                    double apart = first.estimate()
                            + later.getOrDefault(sibling.table(), now).estimate();
                    if (ready.contains(sibling.table()) || apart >= shared.rows(first.fragment(), sibling)) {
                        taken.add(sibling.table());
                        together.add(now);
                    }
                }
            }
            wave.add(Lists.map(
                    together,
                    step -> new Schedule.Step(
                            step.fragment(),
                            step.filters(),
                            step.estimate(),
                            waves,
                            together.stream()
                                    .filter(other -> other != step)
                                    .map(other -> other.fragment().table())
                                    .toList())));
        }
        return wave;
    }

    /**
     * Later keys cannot be counted yet, so they are compared with an estimate of those at hand. Keys straight from another
     * fragment are always waited for, since they may be far fewer than expected.
     */
    private boolean gains(Schedule.Step later) {
        return later.estimate()
                        < SELECTIVE * step(later.fragment(), KeyFilter::count).estimate()
                || Lists.any(
                        later.filters(),
                        filter -> !arrived.keySet().containsAll(filter.edge().suppliers()));
    }

    private Schedule.Step best() {
        return waiting.values().stream()
                .map(fragment -> offer(fragment, KeyFilter::count))
                .min(Comparator.comparingDouble(this::rank))
                .orElseThrow();
    }

    private double rank(Schedule.Step step) {
        boolean narrows =
                step.estimate() < SELECTIVE * graph.size(step.fragment()).rows() || graph.narrows(step.fragment());
        return step.estimate() * (narrows ? 1 : WAIT_FACTOR);
    }

    /** How a fragment would be fetched now. */
    private Schedule.Step offer(Fragment fragment, ToDoubleFunction<KeyFilter> count) {
        return offers.computeIfAbsent(fragment.table(), table -> step(fragment, count));
    }

    private Schedule.Step step(Fragment fragment, ToDoubleFunction<KeyFilter> count) {
        List<KeyFilter> filters = new ArrayList<>();
        Set<Column> filtered = new HashSet<>();
        double rows = graph.size(fragment).rows();
        for (KeyFilter filter : graph.filters(fragment, arrived, count)) {
            if (!Lists.any(filters, better -> better.implies(filter))) {
                rows *= Collections.disjoint(filtered, filter.columns()) ? filter.share() : 1;
                filters.add(filter);
                filtered.addAll(filter.columns());
            }
        }
        return new Schedule.Step(fragment, filters, (long) Math.ceil(rows), 0, List.of());
    }
}
