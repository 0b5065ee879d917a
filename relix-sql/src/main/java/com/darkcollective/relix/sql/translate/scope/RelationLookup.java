package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.Catalog;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.FromItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a name in FROM stands for: a WITH query, a table, a view or a table function. */
public final class RelationLookup {
    private final Translation translation;

    public RelationLookup(Translation translation) {
        this.translation = translation;
    }

    public LeafNode named(FromItem.Named item, NamedColumns read, SourceLocation location) {
        Name alias = item.alias() == null ? null : item.alias().name();
        WithScope.Definition with = item.name().schema() == null
                ? translation.withs.find(item.name().name())
                : null;
        if (with != null) {
            if (with.isReserved) {
                throw translation.unsupported(
                        "reading " + with.name + " outside the last term of its UNION, or in a query that it reads,",
                        item.at());
            }
            with.reads++;
            return new WithReferenceNode(
                    with.name, alias, copies(with.heading, alias == null ? with.name : alias), with.mayFail, location);
        }
        Declaration declaration = declaration(item);
        Name qualifier = alias == null ? declaration.name().name() : alias;
        // A bare name stays bare, unless the binder would then find something else.
        boolean bare = item.name().schema() == null && findOrNull(item.name()) == declaration;
        RelationName name = new RelationName(
                bare ? null : declaration.name().schema(), declaration.name().name());
        if (declaration instanceof Table table) {
            List<TableColumn> scanned = read.of(table, qualifier);
            return new RelationNode(
                    name,
                    alias,
                    table,
                    FixedList.map(
                            scanned, column -> translation.columns.create(qualifier, column.name(), column.type())),
                    scanned.size() < table.columns().size(),
                    location);
        }
        // The body has identities of its own, until the whole plan is bound.
        RelNode body = declaration instanceof View view && view.body().isBound()
                ? view.body()
                : ((ViewNode) bound(new RelationNode(name, alias, location))).body();
        return new ViewNode(name, alias, body, copies(body.heading(), qualifier), location);
    }

    public RelNode call(FromItem.Call call, List<Operand> arguments, SourceLocation location) {
        if (!translation.symbols.declares(call.function())) {
            throw translation.unsupported("the table function " + call.function(), call.at());
        }
        List<Operand> placeholders = Lists.map(
                arguments,
                argument -> argument instanceof LiteralOperand
                        ? argument
                        : new LiteralOperand(null, argument.type(), argument.location()));
        RelationFunctionCall model =
                (RelationFunctionCall) bound(new RelationFunctionCall(call.function(), null, placeholders, location));
        return model.with(arguments, copies(model.declaredColumns(), call.function()));
    }

    private RelNode bound(RelNode leaf) {
        return Binder.bind(leaf, translation.symbols).plan();
    }

    private List<Column> copies(List<Column> heading, Name qualifier) {
        return Lists.map(heading, column -> translation.columns.create(qualifier, column.name(), column.type()));
    }

    /** The schema by which a query can qualify the columns of a table or a view. */
    public Name schemaOf(FromItem.Named item) {
        RelationName declared = declaration(item).name();
        Name written = item.name().schema();
        return written != null && !written.matches(declared.schema())
                ? written
                : RelationKey.schemaOf(declared, translation.semantics);
    }

    /** {@code t} and {@code public.t} are one name, however each was declared and written. */
    private Declaration resolve(RelationName written, int at) {
        Table system = systemCatalog(written, at);
        if (system != null) {
            return system;
        }
        try {
            return translation.symbols.resolve(written, translation.source.at(at));
        } catch (BindingException fault) {
            Name standard = translation.semantics.defaultSchema();
            Declaration found =
                    findOrNull(new RelationName(written.schema() == null ? standard : null, written.name()));
            if (found == null) {
                throw fault;
            }
            return found;
        }
    }

    /** PostgreSQL looks in {@code pg_catalog} before any other schema. */
    private @Nullable Table systemCatalog(RelationName written, int at) {
        boolean nativeForms = translation.semantics.has(Convention.NATIVE_FORMS);
        boolean implied =
                nativeForms && written.schema() == null && written.name().text().startsWith("pg_");
        RelationName name = implied ? new RelationName(SystemCatalogs.PG_CATALOG, written.name()) : written;
        if (SystemCatalogs.find(name) == null || !(translation.symbols.find(name) instanceof Table table)) {
            return null;
        }
        if (!nativeForms && SystemCatalogs.isBuiltIn(table)) {
            throw translation.unsupported("the system catalog " + written, at);
        }
        return table;
    }

    private @Nullable Declaration findOrNull(RelationName name) {
        try {
            return translation.symbols.resolve(name, SourceLocation.NONE);
        } catch (BindingException unknownOrAmbiguous) {
            return null;
        }
    }

    /** A plan knows a table by two parts at most, so those must lead to the same one. */
    public Declaration declaration(FromItem.Named item) {
        RelationName written = item.written();
        Catalog sources = translation.symbols.catalog();
        if (written.catalog() == null || sources == null || !sources.answersTo(written.catalog())) {
            return declaration(item.name(), item.at());
        }
        Declaration found = translation.symbols.resolve(written, translation.source.at(item.at()));
        if (findOrNull(found.name()) != found) {
            throw translation.unsupported(
                    written + ", while " + found.name() + " also names another table,", item.at());
        }
        return declaration(new RelationName(found.name().schema(), written.name()), item.at());
    }

    public Declaration declaration(RelationName written, int at) {
        Declaration declaration = resolve(written, at);
        RelationName declared = declaration.name();
        Name schema = written.schema();
        if (!translation.semantics.refersTo(written.name(), declared.name())) {
            throw translation.error(
                    "unknown relation " + written + NameHints.near(written.name(), List.of(declared.name())), at);
        }
        // Only a catalog answers to a schema that is not the table's, as a source does to that of its database.
        if (schema != null
                && !(findOrNull(written) == declaration && !schema.matches(declared.schema()))
                && !translation.semantics.refersTo(schema, RelationKey.schemaOf(declared, translation.semantics))) {
            throw translation.error("unknown relation " + written + " in that schema", at);
        }
        if (declaration.location().source() == translation.source
                && declaration.location().offset() > at) {
            throw translation.error(written + " is used before it is created", at);
        }
        return declaration;
    }
}
