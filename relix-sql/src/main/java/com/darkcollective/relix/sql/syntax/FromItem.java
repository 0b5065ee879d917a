package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands between the commas of a FROM clause. */
public sealed interface FromItem {
    int at();

    record Named(
            RelationName written,
            @Nullable Alias alias,
            boolean only,
            @Nullable Sample sample,
            int at) implements FromItem {
        /** The name without its catalog, which in most queries can only be that of the one database. */
        public RelationName name() {
            return written.catalog() == null ? written : new RelationName(written.schema(), written.name());
        }
    }

    record Sample(
            RelationName method,
            List<Expr> arguments,
            @Nullable Expr seed) {}

    record Derived(
            QueryExpr query, boolean lateral, @Nullable Alias alias, int at) implements FromItem {}

    record Call(
            Name function, List<Expr> arguments, @Nullable Alias alias, int at) implements FromItem {}

    /** Functions whose rows stand side by side: one, or those of ROWS FROM. */
    record Functions(
            List<Scanned> functions,
            boolean ordinality,
            @Nullable Alias alias,
            int at) implements FromItem {}

    /** A call in FROM, with its column definition list or none. */
    record Scanned(Expr call, List<Defined> columns) {}

    record Defined(Name name, TypeName type) {}

    /** A join with USING, whose merged columns have a name of their own. */
    record UsingAlias(Join join, Name name, int at) implements FromItem {}

    /** Joins in parentheses, under one name that hides theirs. */
    record Aliased(FromItem joins, Alias alias, int at) implements FromItem {}

    /** A join, where {@code kind} is that of the plan's operator. It has a condition, or names, or is natural or a product. */
    record Join(
            Kind kind,
            FromItem left,
            FromItem right,
            @Nullable Expr condition,
            List<Expr.Reference> using,
            boolean natural,
            int at)
            implements FromItem {}
}
