package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables that the tests of the analyses query. */
final class Schemas {
    private static final List<Table> TABLES = List.of(
            table("A", "id", "x").withPrimaryKey(List.of(Name.of("id"))),
            table("B", "id", "x", "y").withUnique(List.of(Name.of("id"))),
            table("C", "x", "z"),
            new Table(
                    RelationName.of("S"),
                    List.of(column("s", Type.STRING), column("d", Type.DATE), column("big", Type.BIGINT)),
                    SourceLocation.NONE));

    private Schemas() {}

    /** Binds the one query of a script, which may also declare views and functions. */
    static BoundPlan bound(String text) {
        Script script = Notation.parse(text);
        return Binder.bind(script.queries().get(0), symbols(script));
    }

    static RelNode bind(String text) {
        return bound(text).plan();
    }

    static SymbolTable symbols(Script script) {
        return SymbolTable.empty().with(TABLES).with(script.declarations());
    }

    /** The columns of a relation with these qualified names. */
    static Set<Column> columns(RelNode relation, String names) {
        List<String> wanted = Arrays.stream(names.split(" ", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        Set<Column> found = relation.heading().stream()
                .filter(column -> wanted.contains(column.toString()))
                .collect(Collectors.toSet());
        assertThat(found).hasSameSizeAs(wanted);
        return found;
    }

    private static Table table(String name, String... columns) {
        return new Table(
                RelationName.of(name),
                Arrays.stream(columns).map(each -> column(each, Type.INTEGER)).toList(),
                SourceLocation.NONE);
    }

    private static TableColumn column(String name, Type type) {
        return new TableColumn(Name.of(name), type, true);
    }
}
