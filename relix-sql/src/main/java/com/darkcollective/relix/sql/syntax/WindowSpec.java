package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.operand.WindowFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows OVER. It may build on a window that the query names. */
public record WindowSpec(
        @Nullable Name base,
        List<Expr> partitionBy,
        List<OrderKey> orderBy,
        @Nullable Frame frame,
        int at) {
    public record Frame(WindowFrame.Unit unit, Edge start, Edge end, WindowFrame.Exclusion exclusion) {}

    public record Edge(WindowFrame.Bound bound, @Nullable Expr offset) {}

    public record Named(Name name, WindowSpec spec) {}
}
