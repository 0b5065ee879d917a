package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads the statements of a script, and is the way in to the rest of the grammar. */
public final class Parser {
    private final Tokens tokens;
    private final RelationParser relations;
    private final List<Declaration> declarations = new ArrayList<>();
    private final List<RelNode> queries = new ArrayList<>();

    private Parser(SourceText source) {
        tokens = new Tokens(source);
        relations = new RelationParser(tokens);
    }

    /** Reads a whole text by one of this class's rules. */
    public static <T> T read(SourceText source, Function<Parser, T> rule) {
        Limits.checkText(source);
        return DeepStack.restartable(() -> {
            Parser parser = new Parser(source);
            T result = rule.apply(parser);
            parser.tokens.accept(";");
            parser.tokens.expect(Form.END, "an operator or the end of the text");
            return result;
        });
    }

    public RelNode relation() {
        return relations.relation();
    }

    public Operand expression() {
        return relations.expressions.expression();
    }

    public Script script() {
        while (!tokens.peek().is(Form.END)) {
            if (!tokens.accept(";")) {
                statement();
                if (!tokens.at(";") && !tokens.peek().is(Form.END)) {
                    throw tokens.expected("';'");
                }
            }
        }
        return new Script(declarations, queries);
    }

    private void statement() {
        if (atDefinition()) {
            declarations.add(definition());
        } else if (tokens.accept("QUERY")) {
            queries.add(body());
        } else if (acceptBeforeName("DEF")) {
            declarations.add(function());
        } else if (acceptBeforeName("TABLE")) {
            declarations.add(new TableParser(tokens).declared());
        } else {
            queries.add(relation());
        }
    }

    private boolean atDefinition() {
        return tokens.peek().isName()
                && tokens.peek(tokens.peek(1).is(".") ? 3 : 1).is(":=");
    }

    private boolean acceptBeforeName(String keyword) {
        return tokens.at(keyword) && tokens.peek(1).isName() && tokens.accept(keyword);
    }

    private Declaration definition() {
        SourceLocation at = tokens.location();
        RelationName name = tokens.relationName();
        tokens.expect(":=");
        return tokens.at("[") ? new TableParser(tokens).inferred(name, at) : new View(name, body(), at);
    }

    private TableFunction function() {
        SourceLocation at = tokens.location();
        Name name = tokens.name("a function name");
        Set<String> seen = new HashSet<>();
        List<Column> parameters = tokens.enclosed("(", () -> parameter(seen), ")");
        if (tokens.accept(":")) {
            tokens.expect("RELATION");
        }
        tokens.expect(":=");
        return new TableFunction(new RelationName(null, name), parameters, body(), at);
    }

    private Column parameter(Set<String> seen) {
        SourceLocation at = tokens.location();
        Name name = tokens.name("a parameter name");
        if (!seen.add(name.folded())) {
            throw new SyntaxException("two parameters are named " + Words.column(name), at);
        }
        tokens.expect(":");
        return Column.declared(null, name, Literals.type(tokens));
    }

    private RelNode body() {
        return tokens.at("{") ? relations.braced() : relation();
    }
}
