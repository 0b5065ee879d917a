package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one binding: which columns are in scope, and how deep and large the query has turned out to be. */
final class BindingEnvironment {
    /** The new identity of a column that was resolved before, and earlier ones whose ids are the same. */
    private record Renewal(
            Column original, Column renewed, @Nullable Renewal earlier) {}

    final SymbolTable symbols;
    final ColumnFactory factory;
    final Coercions coercions = new Coercions(false);

    /** The heading around the relation that is being bound, if it is a subquery, a lateral or a function's body. */
    Scope.@Nullable Frame enclosing;

    /** The parameters of the table function whose body is being bound. */
    List<Column> parameters = FixedList.of();

    private final Scope scope = new Scope();
    private final ColumnMap<Renewal> renewals = new ColumnMap<>(0);
    private int[] positions = new int[64];
    private int depth;
    private int nodes;

    BindingEnvironment(SymbolTable symbols, ColumnFactory factory) {
        this.symbols = symbols;
        this.factory = factory;
    }

    void enter(AstNode node) {
        Interruption.check();
        count(
                node,
                node instanceof RelNode relation
                        ? 1 + relation.declaredColumns().size() / 8
                        : 1);
        depth++;
    }

    /** As much as a leaf needs of {@link #enter} and {@link #leave}. */
    void count(AstNode node, int weight) {
        DeepStack.reach(depth + 1, node.location());
        nodes += weight;
        Limits.checkNodes(nodes, node.location());
    }

    void leave() {
        depth--;
    }

    /** Where the next heading will start. */
    int top() {
        return scope.size();
    }

    /** The heading from {@code start} to the top, within the enclosing ones. */
    Scope.Frame frameFrom(int start) {
        return new Scope.Frame(start, scope.size(), enclosing);
    }

    Column columnAt(int position) {
        return scope.column(position);
    }

    /** Takes the heading that starts at {@code start} out of scope. */
    List<Column> pop(int start) {
        Column[] heading = new Column[scope.size() - start];
        for (int i = 0; i < heading.length; i++) {
            heading[i] = scope.column(start + i);
        }
        scope.truncate(start);
        return Arrays.asList(heading);
    }

    void discard(int start) {
        scope.truncate(start);
    }

    void push(Column column) {
        if (column.id() >= positions.length) {
            positions = Arrays.copyOf(positions, 2 * column.id());
        }
        positions[column.id()] = scope.size();
        scope.push(column);
    }

    /** Brings a new column into scope, in place of the one that the node being bound had at this position, if any. */
    Column define(@Nullable Name qualifier, Name name, Type type, List<Column> originals, int position) {
        Column column = factory.create(qualifier, name, type);
        if (position < originals.size()) {
            renew(originals.get(position), column);
        }
        push(column);
        return column;
    }

    /** Brings into scope a new column for each of a table's, as {@link #define} does. */
    List<Column> defineStored(List<TableColumn> stored, Name qualifier, List<Column> originals) {
        Column[] columns = new Column[stored.size()];
        if (factory.count() + columns.length > positions.length) {
            positions = Arrays.copyOf(positions, 2 * (factory.count() + columns.length));
        }
        for (int i = 0; i < columns.length; i++) {
            TableColumn model = stored.get(i);
            columns[i] = factory.create(qualifier, model.name(), model.type());
            positions[columns[i].id()] = scope.size() + i;
        }
        scope.pushAll(columns);
        for (int i = 0; i < originals.size() && i < columns.length; i++) {
            renew(originals.get(i), columns[i]);
        }
        return FixedList.over(columns);
    }

    private void renew(Column original, Column column) {
        if (original.isResolved()) {
            Renewal earlier = renewals.get(original);
            while (earlier != null && !isOnStack(earlier.renewed())) {
                earlier = earlier.earlier();
            }
            renewals.put(original, new Renewal(original, column, earlier));
        }
    }

    /** Brings into scope a new column like each of {@code models}, under the given qualifier or else its own. */
    List<Column> defineLike(List<Column> models, @Nullable Name qualifier, List<Column> originals) {
        Column[] columns = new Column[models.size()];
        for (int i = 0; i < columns.length; i++) {
            Column model = models.get(i);
            columns[i] =
                    define(qualifier == null ? model.qualifier() : qualifier, model.name(), model.type(), originals, i);
        }
        return FixedList.over(columns);
    }

    boolean isOnStack(Column column) {
        int position = positionOf(column);
        return position < scope.size() && scope.column(position) == column;
    }

    int positionOf(Column column) {
        return positions[column.id()];
    }

    /** The position of the column with this name, or {@link Scope#MISSING} or {@link Scope#AMBIGUOUS}. */
    int find(Name name, Scope.Frame frame) {
        return scope.find(null, name, frame);
    }

    Column resolve(AttributeOperand reference, Scope.Frame frame) {
        Column wanted = reference.column();
        if (wanted.isResolved()) {
            return resolveIdentity(reference, frame);
        }
        if (reference.occurrence() > 0) {
            List<Integer> fits = scope.findAll(wanted.qualifier(), wanted.name(), frame);
            if (reference.occurrence() > fits.size()) {
                throw new BindingException(
                        "there is no " + wanted + "#" + reference.occurrence() + ": the name fits " + fits.size()
                                + " here",
                        reference.location());
            }
            return scope.column(fits.get(reference.occurrence() - 1));
        }
        int position = scope.find(wanted.qualifier(), wanted.name(), frame);
        if (position == Scope.MISSING) {
            throw unknown(reference, frame);
        }
        if (position == Scope.AMBIGUOUS) {
            List<Integer> fits = scope.findAll(wanted.qualifier(), wanted.name(), frame);
            String first = scope.column(fits.get(0)).toString();
            String second = scope.column(fits.get(1)).toString();
            throw ambiguous(
                    reference,
                    first.equalsIgnoreCase(second) ? "two columns named " + first : first + " and " + second);
        }
        Column column = scope.column(position);
        if (wanted.qualifier() == null && !parameters.isEmpty()) {
            for (Column parameter : parameters) {
                if (parameter != column && parameter.name().matches(wanted.name())) {
                    throw ambiguous(reference, "the parameter and the column " + column);
                }
            }
        }
        return column;
    }

    private Column resolveIdentity(AttributeOperand reference, Scope.Frame frame) {
        for (Scope.Frame heading = frame; heading != null; heading = heading.outer()) {
            Column found = null;
            for (Renewal each = renewals.get(reference.column()); each != null; each = each.earlier()) {
                int position = positionOf(each.renewed());
                if (each.original() == reference.column()
                        && position >= heading.start()
                        && position < heading.end()
                        && isOnStack(each.renewed())) {
                    if (found != null) {
                        throw ambiguous(reference, "two uses of one relation");
                    }
                    found = each.renewed();
                }
            }
            if (found != null) {
                return found;
            }
        }
        throw new BindingException("column " + reference.column() + " does not reach this place", reference.location());
    }

    private static BindingException ambiguous(AttributeOperand reference, String fits) {
        return new BindingException(
                "column " + reference.column() + " is ambiguous: it fits " + fits, reference.location());
    }

    private BindingException unknown(AttributeOperand reference, Scope.Frame frame) {
        Column wanted = reference.column();
        List<String> known = new ArrayList<>();
        String namesake = null;
        for (Scope.Frame heading = frame; heading != null; heading = heading.outer()) {
            for (int i = heading.start(); i < heading.end(); i++) {
                Column column = scope.column(i);
                known.add(wanted.qualifier() == null ? column.name().text() : column.toString());
                if (namesake == null && column.name().matches(wanted.name())) {
                    namesake = column.toString();
                }
            }
        }
        String hint = NearNames.hint(wanted.toString(), known);
        return new BindingException(
                "unknown column " + wanted
                        + (hint.isEmpty() && namesake != null ? "; did you mean " + namesake + "?" : hint),
                reference.location());
    }
}
