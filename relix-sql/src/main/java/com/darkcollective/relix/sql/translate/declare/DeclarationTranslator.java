package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.translate.query.QueryTranslator;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows statements in order, as the database would, and gives the tables, views and routines that they leave. In a
 * schema, a statement with a fault stops no other: relix stops believing in what it may have changed.
 */
public final class DeclarationTranslator {
    private final boolean lenient;
    private final Session session;
    private final RelationStatements relations;
    private final DefinitionStatements definitions;
    private final List<RelixException> unreadViews = new ArrayList<>();
    private final List<RelixException> unreadStatements = new ArrayList<>();
    private final List<Function<SymbolTable, RelNode>> queries = new ArrayList<>();
    private final Set<String> running = new HashSet<>();

    /** How many queries came before a change to what they may have read, and why that is a fault. */
    private int outdated;

    private @Nullable RelixException lateChange;

    /** The path to which the end of the transaction goes back. */
    private @Nullable SearchPath pathAfterTransaction;

    /** The outermost block or call that is running, and when it began. */
    private @Nullable SourceLocation block;

    private int blockStart;

    public DeclarationTranslator(SourceText source, Semantics semantics, SymbolTable given, boolean lenient) {
        this.lenient = lenient;
        this.session = new Session(source, semantics, given, fault -> {
            if (!lenient) {
                throw fault;
            }
            outdated = queries.size();
            lateChange = fault;
        });
        this.relations = new RelationStatements(session);
        this.definitions = new DefinitionStatements(session, relations);
    }

    /** Follows one more file, which starts with the default search path. */
    public void read(SourceText source, List<Statement> statements) {
        session.source = source;
        session.path = SearchPath.standard(session.semantics);
        session.uncommitted.clear();
        pathAfterTransaction = null;
        relations.fileStart = session.clock + 1;
        statements.forEach(this::follow);
    }

    /** What was made or changed, with a mark for each relation in doubt. */
    public List<Declaration> declarations() {
        return session.relations.changed();
    }

    public SymbolTable symbols(List<Declaration> declarations) {
        return session.relations.symbols(declarations).withOnly(session.routines.result());
    }

    public List<Supplier<RelNode>> queries(SymbolTable symbols) {
        List<Supplier<RelNode>> plans = new ArrayList<>();
        for (Function<SymbolTable, RelNode> query : queries) {
            RelixException fault = plans.size() < outdated ? lateChange : null;
            plans.add(() -> {
                if (fault != null) {
                    throw fault;
                }
                return query.apply(symbols);
            });
        }
        return plans;
    }

    public List<RelixException> unreadViews() {
        return unreadViews;
    }

    public List<RelixException> unreadStatements() {
        return unreadStatements;
    }

    private void follow(Statement statement) {
        session.clock++;
        try {
            apply(statement);
        } catch (RelixException fault) {
            if (!lenient && block == null) {
                throw fault;
            }
            recover(statement, fault);
        }
    }

    private void apply(Statement statement) {
        if (statement instanceof CreateTable table) {
            relations.create(table);
        } else if (statement instanceof Statement.CreateView view) {
            relations.create(view);
        } else if (statement instanceof AlterTable alter) {
            relations.alter(alter);
        } else if (statement instanceof Statement.Drop drop) {
            relations.drop(drop);
        } else if (statement instanceof Statement.Insert insert) {
            TableDraft table = session.table(insert.table(), insert.at());
            session.change(table.relation, insert.at());
            table.rows.insert(insert, session);
        } else if (statement instanceof TableAnnotation index) {
            new IndexStatements(session).apply(index);
        } else if (statement instanceof Statement.SecureSomeTable secure) {
            for (Relation relation : session.relations.all()) {
                if (relation.draft() != null && !relation.materialized) {
                    session.change(relation, secure.at());
                    relation.rowSecurity = true;
                }
            }
        } else if (statement instanceof Statement.Defines defines) {
            definitions.apply(defines.definition(), defines.at());
        } else if (statement instanceof Statement.DropSchemas drop) {
            for (Name schema : drop.names()) {
                relations.inSchema(schema).forEach(relation -> relations.drop(relation, drop.at()));
                definitions.moveAll(schema, null, drop.at());
            }
        } else if (statement instanceof Statement.RenameSchema rename) {
            relations
                    .inSchema(rename.schema())
                    .forEach(relation -> relations.move(relation, rename.to(), null, rename.at()));
            definitions.moveAll(rename.schema(), rename.to(), rename.at());
        } else {
            control(statement);
        }
    }

    private void control(Statement statement) {
        if (statement instanceof Statement.SetPath set) {
            pathAfterTransaction = set.local() ? Objects.requireNonNullElse(pathAfterTransaction, session.path) : null;
            session.path = session.path.of(set.schemas());
        } else if (statement instanceof Statement.Transaction transaction) {
            transaction(transaction);
        } else if (statement instanceof Statement.Block inner) {
            run(inner, null, inner.at());
        } else if (statement instanceof Statement.Conditional conditional) {
            conditionally(conditional.statement(), conditional.guard());
        } else if (statement instanceof Statement.Calls calls) {
            call(calls);
        } else if (statement instanceof Statement.Unfollowed unfollowed) {
            if (!lenient && block == null) {
                throw unfollowed.fault();
            }
            if (!unfollowed.ordinary() && block == null) {
                unreadStatements.add(unfollowed.fault());
            }
            doubt(unfollowed.reach(), unfollowed.names(), unfollowed.fault(), unfollowed.at());
        } else if (statement instanceof Statement.UnreadableQuery unreadable) {
            queries.add(symbols -> {
                throw unreadable.fault();
            });
        } else if (statement instanceof QueryExpr query) {
            session.lastQuery = session.clock;
            queries.add(plan(query, session.source, session.path));
        }
    }

    private Function<SymbolTable, RelNode> plan(QueryExpr query, SourceText source, SearchPath path) {
        if (path.isStandard()) {
            return symbols -> QueryTranslator.plan(query, source, session.semantics, symbols);
        }
        return symbols -> {
            RelNode plan = DeepStack.restartable(
                    () -> new QueryTranslator(new Translation(source, session.semantics, session.symbols(path)), null)
                            .translate(query));
            return Binder.bind(new ViewBodies(session).qualified(plan, path), symbols)
                    .plan();
        };
    }

    private void transaction(Statement.Transaction transaction) {
        Statement.Transaction.Step step = transaction.step();
        if (step == Statement.Transaction.Step.ROLLBACK || step == Statement.Transaction.Step.ROLLBACK_PART) {
            String reason = "a change to it is rolled back at " + session.source.at(transaction.at());
            List.copyOf(session.uncommitted).forEach(relation -> session.doubt(relation, reason, transaction.at()));
        }
        if (step != Statement.Transaction.Step.ROLLBACK_PART) {
            session.uncommitted.clear();
            session.path = Objects.requireNonNullElse(pathAfterTransaction, session.path);
            pathAfterTransaction = null;
        }
    }

    private void conditionally(Statement statement, Statement.Guard guard) {
        if (statement instanceof Statement.Block inner) {
            run(inner, Statement.Guard.UNKNOWN, inner.at());
        } else if (statement instanceof Statement.Conditional nested) {
            conditionally(nested.statement(), Statement.Guard.UNKNOWN);
        } else {
            SourceLocation place = block != null ? block : session.source.at(0);
            follow(new ConditionalStatements(
                            session, definitions, place, block != null ? blockStart : relations.fileStart)
                    .resolve(statement, guard));
        }
    }

    private void run(Statement.Block inner, Statement.@Nullable Guard guard, int at) {
        SourceText source = session.source;
        SearchPath path = session.path;
        SourceLocation outer = block;
        if (outer == null && inner.procedural()) {
            block = source.at(at);
            blockStart = session.clock;
        }
        session.source = inner.source();
        session.path = inner.schema() == null ? path : path.of(Lists.concat(List.of(inner.schema()), path.schemas()));
        try {
            inner.statements().forEach(each -> follow(guard == null ? each : new Statement.Conditional(each, guard)));
        } finally {
            session.source = source;
            session.path = inner.schema() == null ? session.path : path;
            block = outer;
        }
    }

    /** A routine of the schema's may do what its body says. An unknown procedure may do anything, and an unknown function what it likes to the tables that it is told of. */
    private void call(Statement.Calls calls) {
        boolean unknown = false;
        for (Name routine : calls.routines()) {
            String name = routine.text();
            List<Supplier<Statement>> bodies = definitions.bodies.getOrDefault(name, List.of());
            if (!bodies.isEmpty() && running.add(name)) {
                List.copyOf(bodies)
                        .forEach(body -> run((Statement.Block) body.get(), Statement.Guard.UNKNOWN, calls.at()));
                running.remove(name);
            }
            unknown |= bodies.isEmpty()
                    && session.semantics.routines().routines(name).isEmpty();
        }
        if (unknown) {
            RelixException fault = new SyntaxException("it calls an unknown routine", session.source.at(calls.at()));
            doubt(
                    calls.procedure() ? Statement.Reach.EVERYTHING : Statement.Reach.NAMED,
                    calls.mentioned(),
                    fault,
                    calls.at());
        }
    }

    private void recover(Statement statement, RelixException fault) {
        if (statement instanceof Statement.Insert insert) {
            doubt(Statement.Reach.ROWS, List.of(insert.table()), fault, insert.at());
            return;
        }
        boolean view = statement instanceof Statement.CreateView made
                && made.created() != Statement.Created.FILLED_TABLE
                && made.created() != Statement.Created.EMPTY_TABLE;
        (view ? unreadViews : unreadStatements).add(fault);
        if (statement instanceof Statement.CreateView made) {
            // pg_dump writes a stand-in for a view that it defines later, and others may read that.
            Relation standIn = session.relations.at(session.path.placed(made.name()));
            for (Relation reader : standIn == null ? Set.<Relation>of() : RelationStatements.dependents(standIn)) {
                if (reader != standIn && reader.view() != null) {
                    unreadViews.add(new BindingException(
                            "it reads " + made.name(), reader.declaration().location()));
                }
            }
            doubt(Statement.Reach.MADE, List.of(made.name()), fault, made.at());
        } else if (statement instanceof CreateTable table) {
            doubt(Statement.Reach.MADE, Lists.concat(List.of(table.name()), table.parents()), fault, table.at());
        } else if (statement instanceof AlterTable alter) {
            doubt(Statement.Reach.NAMED, List.of(alter.table()), fault, alter.at());
        } else if (statement instanceof Statement.Drop drop) {
            doubt(Statement.Reach.NAMED, drop.names(), fault, drop.at());
        }
    }

    private void doubt(Statement.Reach reach, List<RelationName> names, RelixException fault, int at) {
        String reason = "the statement at " + (block != null ? block : session.source.at(at))
                + (reach == Statement.Reach.MADE ? " could not be read (" : " may have changed it (") + fault.problem()
                + ")";
        List<Relation> reached = new ArrayList<>();
        if (reach == Statement.Reach.EVERYTHING) {
            reached.addAll(session.relations.all());
        } else if (reach != Statement.Reach.NOTHING) {
            boolean makes = reach == Statement.Reach.MADE && !names.isEmpty();
            if (makes) {
                reached.add(relations.claim(names.get(0), at));
            }
            names.stream()
                    .skip(makes ? 1 : 0)
                    .forEach(name -> reached.addAll(session.relations.fits(name, session.path)));
        }
        for (Relation relation : reached) {
            if (reach == Statement.Reach.ROWS) {
                doubtRows(relation, reason, new HashSet<>(), at);
            } else if (reach == Statement.Reach.MADE || !relation.isDoubted()) {
                session.doubt(relation, reason, at);
            }
        }
    }

    /** A row may go through a view, to a partition, or by a foreign key's action to another table. */
    private void doubtRows(Relation relation, String reason, Set<Relation> seen, int at) {
        if (!seen.add(relation)) {
            return;
        }
        TableDraft table = relation.draft();
        if (table != null) {
            session.change(relation, at);
            table.rows.doubt(reason);
        }
        Stream.of(relation.sources, relation.parents, relation.children())
                .flatMap(Collection::stream)
                .forEach(other -> doubtRows(other, reason, seen, at));
        for (Relation referrer : relation.referrers) {
            TableDraft other = referrer.draft();
            if (other != null && !other.rows.areNone()) {
                doubtRows(referrer, reason, seen, at);
            }
        }
    }
}
