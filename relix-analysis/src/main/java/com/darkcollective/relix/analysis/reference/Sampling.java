package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.relation.SampleNode;
import java.util.List;

/** Evaluates SAMPLE. With a seed, equal rows are kept or dropped together. */
final class Sampling {
    private Sampling() {}

    static Relation evaluate(SampleNode node, Relation input, Environment outer) {
        List<Type> types = input.types();
        return input.filter(row -> node.fraction()
                > (node.seed().isPresent()
                        ? seededDraw(node.seed().getAsLong(), row.key(types))
                        : outer.run().random().getAsDouble()));
    }

    /** A number from 0 up to 1 that depends only on the seed and the values, on every JVM. */
    private static double seededDraw(long seed, Row key) {
        long state = mix(seed);
        for (Object value : key.values()) {
            state = mix(state
                    + (value instanceof Double number
                            ? number.hashCode()
                            : String.valueOf(value).hashCode()));
        }
        return (state >>> 11) * 0x1.0p-53;
    }

    /** One step of SplitMix64. */
    private static long mix(long state) {
        long bits = state + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
