package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import org.jspecify.annotations.Nullable;

/** What stands between the commas of a FROM clause. */
public sealed interface FromItem {
    int at();

    record Named(RelationName name, @Nullable Name alias, int at) implements FromItem {}

    record CrossJoin(FromItem left, FromItem right, int at) implements FromItem {}

    /** A join with ON, where {@code kind} is that of the plan's operator. */
    record Join(Kind kind, FromItem left, FromItem right, Expr condition, int at) implements FromItem {}
}
