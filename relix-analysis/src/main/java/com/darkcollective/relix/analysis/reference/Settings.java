package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.DoubleSupplier;

/** What stays the same throughout an evaluation. */
record Settings(
        SymbolTable symbols, List<LiteralOperand> parameters, DoubleSupplier draws, int recursionLimit, Instant now) {
    Settings startingNow() {
        return new Settings(
                symbols, parameters, draws, recursionLimit, Instant.now().truncatedTo(ChronoUnit.MICROS));
    }
}
