package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.bench.workload.Shape;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The headline figures: a ratio for each corpus and peer, and the growth of each shape. */
public final class JsonReport {
    private JsonReport() {}

    public static String write(List<Results> all) {
        return write(all, List.of());
    }

    /** The same, and then the figures of the sections, which have names of their own. */
    public static String write(List<Results> all, List<ObjectNode> others) {
        ArrayNode figures = JsonNodeFactory.instance.arrayNode();
        for (Results results : all) {
            String workload = results.workload().label();
            if (results.workload() instanceof Shape) {
                results.growth()
                        .ifPresent(growth ->
                                figures.addObject().put("workload", workload).put("growth", growth));
            } else if (results.workload() instanceof Corpus) {
                for (Side peer : results.peers()) {
                    results.mean(peer)
                            .ifPresent(mean -> figures.addObject()
                                    .put("workload", workload)
                                    .put("peer", peer.label())
                                    .put("ratio", mean.timeRatio()));
                }
            }
        }
        return figures.addAll(others).toPrettyString() + "\n";
    }
}
