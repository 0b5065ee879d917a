package com.darkcollective.relix.analysis.estimate;

/**
 * What some operators have done to a relation's rows.
 *
 * @param growth how many rows there are now for each that there was
 * @param survival the least that the growth has been on the way, since a row that was lost does not come back
 * @param unpadded the share of the rows in which no outer join has put NULLs
 */
record Flow(double growth, double survival, double unpadded) {
    static final Flow NONE = new Flow(1, 1, 1);

    static Flow keeping(double share) {
        return new Flow(share, share, 1);
    }

    Flow then(Flow next) {
        if (this == NONE || next == NONE) {
            return this == NONE ? next : this;
        }
        return new Flow(
                Math.min(Double.MAX_VALUE, growth * next.growth),
                Math.min(survival, growth * next.survival),
                unpadded * next.unpadded);
    }
}
