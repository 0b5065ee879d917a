package com.darkcollective.relix.engine.placement;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.RemoteTable;
import com.darkcollective.relix.sql.dialect.Fidelity;
import com.darkcollective.relix.sql.dialect.PostgreSqlAdditions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which database, if any, can run each part of a plan on its own and give the plan's answer. */
public final class Placement {
    /** The databases that a subtree reads (two stand for any more), and the WITH queries that it reads from outside. */
    private record Reach(Set<Database> databases, Set<String> withs, boolean needsPostgreSql) {}

    private final TableLocations tables;
    private final PostgreSqlAdditions routines;
    private final PropertyDeriver properties;
    private final Set<Column> carriedOnly = new HashSet<>();
    private final Set<RelNode> local = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<RelNode, Reach> reaches = new IdentityHashMap<>();
    private final IdentityHashMap<Database, IdentityHashMap<RelNode, Boolean>> verdicts = new IdentityHashMap<>();
    private final IdentityHashMap<Database, Fidelity> fidelities = new IdentityHashMap<>();

    public Placement(RelNode plan, TableLocations tables, PropertyDeriver properties) {
        this.properties = properties;
        this.tables = tables;
        this.routines = new PostgreSqlAdditions(tables.catalog().routines());
        Parts.visit(plan, node -> {
            if (node instanceof RelationNode scan && tables.of(scan) instanceof RemoteTable remote) {
                scan.declaredColumns().stream()
                        .filter(column -> remote.carriedOnly().contains(column.name()))
                        .forEach(carriedOnly::add);
            }
            ColumnUse.copies(node, (copy, original) -> {
                if (carriedOnly.contains(original)) {
                    carriedOnly.add(copy);
                }
            });
        });
    }

    /** The database that holds all the tables of a relation and can run all of it, or null. If it has no tables, the first that is needed and can. */
    public @Nullable Database databaseOf(RelNode node) {
        Reach reach = reach(node);
        if (reach.databases().size() > 1 || !reach.withs().isEmpty()) {
            return null;
        }
        if (reach.databases().isEmpty()) {
            return tables.catalog().extensible().stream()
                    .map(Database.class::cast)
                    .filter(database -> reach.needsPostgreSql() && runs(database, node))
                    .findFirst()
                    .orElse(null);
        }
        Database database = reach.databases().iterator().next();
        return runs(database, node) ? database : null;
    }

    /** Whether a database can evaluate an expression, its subqueries included. */
    public boolean evaluates(Database database, Operand expression) {
        List<Column> examined = new ArrayList<>();
        ColumnUse.examined(expression, examined::add);
        List<RelNode> subqueries = new ArrayList<>();
        Subqueries.rewrite(expression, relation -> {
            subqueries.add(relation);
            return relation;
        });
        return mayExamine(examined)
                && computes(database, expression)
                && subqueries.stream()
                        .allMatch(relation -> runs(database, relation)
                                && reach(relation).withs().isEmpty());
    }

    /** Leaves an operator, and so all that is above it, to the embedded DuckDB. */
    public void keepLocal(RelNode node) {
        local.add(node);
    }

    public boolean isKeptLocal(RelNode node) {
        return local.contains(node);
    }

    public boolean mayExamine(List<Column> columns) {
        return columns.stream().noneMatch(carriedOnly::contains);
    }

    private boolean runs(Database database, RelNode node) {
        IdentityHashMap<RelNode, Boolean> known = verdicts.computeIfAbsent(database, key -> new IdentityHashMap<>());
        Boolean verdict = known.get(node);
        if (verdict == null) {
            verdict = Parts.all(node).stream().allMatch(part -> runs(database, part)) && runsOperator(database, node);
            known.put(node, verdict);
        }
        return verdict;
    }

    private boolean runsOperator(Database database, RelNode node) {
        if (node instanceof RelationNode scan) {
            return tables.of(scan) instanceof RemoteTable remote && remote.database() == database;
        }
        if (local.contains(node)) {
            return false;
        }
        List<Column> examined = new ArrayList<>();
        if (!carriedOnly.isEmpty()) {
            ColumnUse.examined(node, examined::add);
        }
        return mayExamine(examined) && Lists.all(node.expressions(), expression -> computes(database, expression));
    }

    private boolean computes(Database database, Operand expression) {
        return fidelity(database).keepsMeaning(expression)
                && (tables.catalog().extensible().size() < 2 || hasRoutinesOf(database, expression));
    }

    /** A user's function or type belongs to its own source. */
    private boolean hasRoutinesOf(Database database, Operand expression) {
        return (database.routines() == Routines.NONE || routines.isAmong(database.routines(), expression))
                && Lists.all(expression.operands(), part -> hasRoutinesOf(database, part));
    }

    private boolean needsPostgreSql(Operand expression) {
        return routines.needsPostgreSql(expression) || Lists.any(expression.operands(), this::needsPostgreSql);
    }

    private Fidelity fidelity(Database database) {
        return fidelities.computeIfAbsent(database, key -> key.fidelity(properties::hasAtMostOneRow));
    }

    private Reach reach(RelNode node) {
        Reach reach = reaches.get(node);
        if (reach == null) {
            Set<Database> databases = new HashSet<>();
            Set<String> withs = new HashSet<>();
            for (RelNode part : Parts.all(node)) {
                reach(part).databases().stream()
                        .takeWhile(any -> databases.size() < 2)
                        .forEach(databases::add);
                withs.addAll(reach(part).withs());
            }
            if (node instanceof RelationNode scan && tables.of(scan) instanceof RemoteTable remote) {
                databases.add(remote.database());
            } else if (node instanceof WithReferenceNode reference) {
                withs.add(reference.name().folded());
            } else if (node instanceof WithNode || node instanceof RecursionNode) {
                String name = (node instanceof WithNode with ? with.name() : ((RecursionNode) node).name()).folded();
                // The name is in scope only on the right.
                if (!reach(((BinaryNode) node).left()).withs().contains(name)) {
                    withs.remove(name);
                }
            }
            boolean needsPostgreSql = databases.isEmpty()
                    && !tables.catalog().extensible().isEmpty()
                    && (Lists.any(Parts.all(node), part -> reach(part).needsPostgreSql())
                            || Lists.any(node.expressions(), this::needsPostgreSql));
            reach = new Reach(databases, withs, needsPostgreSql);
            reaches.put(node, reach);
        }
        return reach;
    }
}
