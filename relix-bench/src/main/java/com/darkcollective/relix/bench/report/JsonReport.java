package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The headline figures: a ratio for each corpus and peer, and the growth of each shape. */
public final class JsonReport {
    private JsonReport() {}

    /** The figures of the sections come last, and have names of their own. */
    public static String write(List<Results> all, List<ObjectNode> sections) {
        ArrayNode figures = JsonNodeFactory.instance.arrayNode();
        for (Results results : all) {
            String workload = results.workload().label();
            if (results.workload() instanceof Shape) {
                results.growth().ifPresent(growth -> figures.add(put(named(workload), "growth", growth)));
            } else {
                for (Side peer : results.peers()) {
                    results.mean(peer)
                            .ifPresent(mean -> figures.add(
                                    put(named(workload).put("peer", peer.label()), "ratio", mean.timeRatio())));
                }
            }
        }
        return figures.addAll(sections).toPrettyString() + "\n";
    }

    public static ObjectNode figure(Scaling scaling) {
        return put(named(scaling.workload() + "-threads"), "scaling", scaling.relative())
                .put("shared", scaling.shared().median())
                .put("separate", scaling.separate().median())
                .put("loop", scaling.loop().median());
    }

    private static ObjectNode named(String workload) {
        return JsonNodeFactory.instance.objectNode().put("workload", workload);
    }

    private static ObjectNode put(ObjectNode figure, String name, Spread spread) {
        return figure.put(name, spread.median()).put("lowest", spread.lowest()).put("highest", spread.highest());
    }
}
