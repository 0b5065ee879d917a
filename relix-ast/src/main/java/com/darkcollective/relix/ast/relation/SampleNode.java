package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.OptionalLong;

/** SAMPLE: keeps each row with a probability. With a seed the choice depends only on it and the values of the row; with none it is volatile. */
public final class SampleNode extends UnaryNode {
    private final double fraction;
    private final OptionalLong seed;

    public SampleNode(double fraction, OptionalLong seed, RelNode input, SourceLocation location) {
        super(Kind.SAMPLE, seed.isEmpty() ? VOLATILE : PURE, input, FixedList.of(), FixedList.of(), location);
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new RelixException("a sample takes a fraction from 0 to 1, not " + fraction, location);
        }
        this.fraction = fraction;
        this.seed = seed;
    }

    public double fraction() {
        return fraction;
    }

    public OptionalLong seed() {
        return seed;
    }

    @Override
    RelNode over(RelNode input) {
        return new SampleNode(fraction, seed, input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }

    @Override
    protected Object attributes() {
        return FixedList.of(fraction, seed);
    }
}
