package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.syntax.OperatorSyntax;
import com.darkcollective.relix.ast.notation.syntax.OperatorSyntax.Level;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes an unbound tree, with parentheses only where the grammar needs them. */
public final class Printer {
    private final StringBuilder out = new StringBuilder();
    private final ExpressionPrinter expressions;

    private Printer(@Nullable Function<RelNode, String> subqueryNames) {
        expressions = new ExpressionPrinter(
                out, subqueryNames == null ? this::braced : subquery -> out.append(subqueryNames.apply(subquery)));
    }

    public static String print(AstNode node) {
        Printer printer = new Printer(null);
        if (node instanceof RelNode relation) {
            printer.relation(relation);
        } else {
            printer.expressions.write((Operand) node);
        }
        return printer.out.toString();
    }

    /** An operator without its inputs and with names for its subqueries, cut before each ∧ at the top of its condition. */
    public static List<String> label(RelNode node, Function<RelNode, String> subqueryNames) {
        Printer printer = new Printer(subqueryNames);
        StringBuilder out = printer.out;
        boolean conditional = node instanceof SelectionNode || node instanceof ConditionalJoinNode;
        if (!conditional || !(node.expressions().get(0) instanceof AndPredicate and)) {
            printer.operator(node);
            return List.of(out.toString());
        }
        List<String> pieces = new ArrayList<>();
        for (Predicate part : and.parts()) {
            out.setLength(0);
            out.append(pieces.isEmpty() ? OperatorSyntax.of(node.kind()).glyph() : "∧")
                    .append(' ');
            printer.expressions.conjunct(part);
            pieces.add(out.toString());
        }
        return pieces;
    }

    private void relation(RelNode node) {
        if (level(node) != Level.PREFIX) {
            infix((BinaryNode) node);
            return;
        }
        operator(node);
        if (node instanceof UnaryNode unary) {
            operand(" ", unary.input(), true);
        } else if (node instanceof BinaryNode definition) {
            out.append(" := ");
            braced(definition.left());
            if (node instanceof RecursionNode recursion) {
                out.append(recursion.mode() == MaterializationMode.BAG ? " THEN ALL " : " THEN ");
                braced(recursion.step());
            } else {
                operand(" ", definition.right(), true);
            }
        }
    }

    private void infix(BinaryNode node) {
        operand("", node.left(), level(node.left()).compareTo(level(node)) < 0);
        out.append(' ');
        operator(node);
        operand(" ", node.right(), level(node.right()).compareTo(level(node)) <= 0);
    }

    private static Level level(RelNode node) {
        return node instanceof BinaryNode ? OperatorSyntax.of(node.kind()).level() : Level.PREFIX;
    }

    private void operand(String before, RelNode node, boolean parenthesized) {
        out.append(before).append(parenthesized ? "(" : "");
        relation(node);
        out.append(parenthesized ? ")" : "");
    }

    private void braced(RelNode node) {
        out.append("{ ");
        relation(node);
        out.append(" }");
    }

    private void operator(RelNode node) {
        if (node instanceof RelationNode scan) {
            scan(scan);
        } else if (node instanceof RelationFunctionCall call) {
            out.append(Words.relation(call.name()));
            expressions.list("(", call.expressions(), expressions::write, ")");
            alias(call.alias());
        } else if (node instanceof ValuesNode values) {
            values(values);
        } else {
            out.append(node instanceof LateralJoinNode lateral && lateral.isOuter() ? "OUTER " : "");
            out.append(OperatorSyntax.of(node.kind()).glyph());
            settings(node);
        }
    }

    private void settings(RelNode node) {
        if (node instanceof SelectionNode || node instanceof ConditionalJoinNode) {
            expressions.list(" ", node.expressions(), expressions::write, "");
        } else if (node instanceof RenameNode rename) {
            rename(rename);
        } else if (node instanceof ComputingNode computing) {
            items(positions(node.declaredColumns().size()), position -> item(computing, position));
            if (node instanceof AggregationNode aggregation
                    && !aggregation.groupingSets().isEmpty()) {
                expressions.list(" GROUPING SETS {", aggregation.groupingSets(), this::groupingSet, "}");
            }
        } else if (node instanceof FunctionScanNode scan) {
            expressions.list(
                    scan.hasOrdinality() ? " ORDINALITY (" : " (", scan.declaredColumns(), this::declaration, ")");
            expressions.list(" {", positions(scan.fields().size()), position -> scanned(scan, position), "}");
        } else if (node instanceof SortNode sort) {
            items(sort.keys(), expressions::sortKey);
        } else if (node instanceof LimitNode limit) {
            items(
                    limit.constantOffset().orElse(1) == 0 ? List.of(limit.count()) : limit.expressions(),
                    expressions::write);
        } else if (node instanceof LimitWithTiesNode limit) {
            boolean skips = !(limit.offset() instanceof LiteralOperand offset && Objects.equals(offset.value(), 0L));
            items(limit.expressions().subList(skips ? 0 : 1, 2), expressions::write);
            order(limit.order());
        } else if (node instanceof DistinctOnNode distinct) {
            items(distinct.keys(), expressions::write);
            order(distinct.order());
        } else if (node instanceof SampleNode sample) {
            out.append(' ').append(LiteralText.format(Type.DOUBLE, Math.abs(sample.fraction())));
            sample.seed().ifPresent(seed -> out.append(" SEED ").append(seed));
        } else if (node instanceof WithNode with) {
            out.append(' ').append(Words.relation(with.name()));
        } else if (node instanceof RecursionNode recursion) {
            out.append(' ').append(Words.relation(recursion.name()));
        }
    }

    private void order(List<SortKey> keys) {
        expressions.list(keys.isEmpty() ? "" : " ORDER BY ", keys, expressions::sortKey, "");
    }

    private <T> void items(List<T> items, Consumer<T> item) {
        expressions.list(items.isEmpty() ? " ∅" : " ", items, item, "");
    }

    private void item(ComputingNode node, int position) {
        expressions.write(node.expressions().get(position));
        if (node.declaredColumns().get(position) != ComputingNode.UNNAMED) {
            out.append(" → ");
            expressions.column(node.declaredColumns().get(position));
        }
    }

    private void scanned(FunctionScanNode scan, int position) {
        expressions.write(scan.expressions().get(position));
        List<FunctionScanNode.Field> fields = scan.fields().get(position);
        if (!fields.isEmpty()) {
            expressions.list(
                    " AS (",
                    fields,
                    field -> out.append(Words.column(Name.of(field.name())))
                            .append(": ")
                            .append(Words.column(Name.of(field.type()))),
                    ")");
        }
    }

    private void groupingSet(List<Integer> keys) {
        expressions.list("(", keys, position -> out.append(position + 1), ")");
    }

    private void rename(RenameNode node) {
        Name qualifier = node.qualifier();
        if (qualifier != null) {
            out.append(' ').append(Words.column(qualifier));
        }
        if (qualifier == null || !node.declaredColumns().isEmpty()) {
            expressions.list(" (", positions(node.declaredColumns().size()), position -> renaming(node, position), ")");
        }
    }

    private void renaming(RenameNode node, int position) {
        if (!node.expressions().isEmpty()) {
            expressions.write(node.expressions().get(position));
            out.append(" → ");
        }
        out.append(Words.column(node.declaredColumns().get(position).name()));
    }

    private void scan(RelationNode node) {
        Name schema = node.name().schema();
        Name catalog = node.name().catalog();
        out.append(catalog == null ? "" : Words.relation(catalog) + ".")
                .append(schema == null ? "" : Words.relation(schema) + ".")
                .append(Words.relation(node.name().name()));
        if (node.isNarrowed()) {
            expressions.list("[", node.declaredColumns(), column -> out.append(Words.column(column.name())), "]");
        }
        alias(node.alias());
        ScanOptions options = node.options();
        out.append(options.only() ? " ONLY" : "");
        ScanOptions.TableSample sample = options.sample();
        if (sample != null) {
            Name methodSchema = sample.method().schema();
            out.append(" TABLESAMPLE ")
                    .append(methodSchema == null ? "" : Words.relation(methodSchema) + ".")
                    .append(Words.relation(sample.method().name()));
            expressions.list("(", sample.arguments(), expressions::write, ")");
            if (sample.seed() != null) {
                expressions.list(" REPEATABLE (", List.of(sample.seed()), expressions::write, ")");
            }
        }
        out.append(options.lock() == null ? "" : " " + options.lock());
    }

    private void alias(@Nullable Name alias) {
        out.append(alias == null ? "" : " AS " + Words.column(alias));
    }

    private void values(ValuesNode node) {
        expressions.list(node.rowCount() == 0 ? "∅ (" : "VALUES (", node.declaredColumns(), this::declaration, ")");
        if (node.rowCount() > 0) {
            expressions.list(
                    " {",
                    positions(node.rowCount()),
                    row -> expressions.list("(", node.row(row), expressions::write, ")"),
                    "}");
        }
    }

    private void declaration(Column column) {
        expressions.column(column);
        out.append(column.type() == Type.UNRESOLVED ? "" : ": " + column.type());
    }

    private static List<Integer> positions(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
