package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** What stays the same throughout an evaluation. Once an evaluator holds them they do not change. */
final class Settings {
    final SymbolTable symbols;
    List<LiteralOperand> parameters = List.of();
    DoubleSupplier random = () -> ThreadLocalRandom.current().nextDouble();
    int recursionLimit = 1_000_000;
    long workLimit = Long.MAX_VALUE;

    @Nullable
    Instant now;

    @Nullable
    Long shuffleSeed;

    Settings(SymbolTable symbols) {
        this.symbols = symbols;
    }

    Settings with(Consumer<Settings> change) {
        Settings copy = new Settings(symbols);
        copy.parameters = parameters;
        copy.random = random;
        copy.recursionLimit = recursionLimit;
        copy.workLimit = workLimit;
        copy.now = now;
        copy.shuffleSeed = shuffleSeed;
        change.accept(copy);
        return copy;
    }
}
