package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the definitions of functions, procedures, aggregates and operators, from just after those words. */
final class RoutineParser {
    private final Tokens tokens;

    RoutineParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Definition function(boolean procedure) {
        RelationName name = name();
        List<Definition.Parameter> parameters = parameters();
        Definition.TypeReference result = null;
        boolean returnsSet = false;
        if (!tokens.peekIsWord("NULL") && tokens.acceptWord("RETURNS")) {
            if (tokens.accept(Keyword.TABLE)) {
                returnsSet = true;
                parameters.addAll(tokens.parenthesizedList(() -> new Definition.Parameter(
                        Definition.Mode.OUT, tokens.label("a column name").text(), type(), false)));
            } else {
                returnsSet = tokens.acceptWord("SETOF");
                result = type();
            }
        }
        List<Definition.Option> options = new ArrayList<>();
        int at = tokens.offset();
        String body = options(options);
        return new Definition.CreateFunction(
                name, parameters, result, returnsSet, procedure, options, () -> BlockParser.parse(body, tokens, at));
    }

    /** Collects the options up to the end of the statement, and gives the body that stands among them. */
    String options(List<Definition.Option> options) {
        String body = "";
        while (!tokens.atEndOfStatement()) {
            int start = tokens.offset();
            if (tokens.atWord("RETURN") || tokens.atWord("BEGIN")) {
                Skipper.compoundStatement(tokens);
                body = tokens.text(start, tokens.previousEnd());
            } else if (tokens.accept(Keyword.AS)) {
                body = tokens.string();
            } else if (tokens.acceptWord("SET")) {
                tokens.relationName();
                tokens.advance();
                tokens.commaList(tokens::advance);
            } else if (tokens.at(Keyword.CREATE) || tokens.at(TokenKind.UNCLOSED)) {
                throw tokens.expected("';'");
            } else {
                option(options);
            }
        }
        return body;
    }

    private void option(List<Definition.Option> options) {
        String word = tokens.upperText();
        tokens.advance();
        switch (word) {
            case "IMMUTABLE", "STABLE", "VOLATILE", "STRICT", "CALLED", "LEAKPROOF", "WINDOW" ->
                options.add(Definition.Option.valueOf(word));
            case "RETURNS" -> options.add(Definition.Option.STRICT);
            case "NOT" -> {
                tokens.expectWord("LEAKPROOF");
                options.add(Definition.Option.NOT_LEAKPROOF);
            }
            case "LANGUAGE", "SUPPORT" -> tokens.advance();
            default -> {}
        }
    }

    Definition aggregate() {
        RelationName name = name();
        int start = tokens.offset();
        Skipper.parenthesized(tokens);
        boolean hasSignature = tokens.at(TokenKind.LEFT_PAREN);
        tokens.backTo(start);
        List<Definition.Parameter> parameters = new ArrayList<>();
        int direct = hasSignature ? signature(parameters) : -1;
        PropertyList properties = new PropertyList(tokens);
        TypeName base = properties.type("basetype");
        if (base != null && !base.words().equalsIgnoreCase("\"any\"")) {
            parameters.add(Definition.Parameter.positional(base));
        }
        TypeName state = properties.type(properties.has("stype1") ? "stype1" : "stype");
        RelationName transition = properties.name(properties.has("sfunc1") ? "sfunc1" : "sfunc");
        if (state == null || transition == null) {
            throw tokens.error("an aggregate needs SFUNC and STYPE");
        }
        return new Definition.CreateAggregate(
                name, parameters, direct, state, transition, properties.name("finalfunc"));
    }

    Definition operator() {
        RelationName name = symbol();
        PropertyList properties = new PropertyList(tokens);
        RelationName function = properties.name(properties.has("procedure") ? "procedure" : "function");
        TypeName left = properties.type("leftarg");
        TypeName right = properties.type("rightarg");
        if (function == null || right == null) {
            throw tokens.error("an operator needs FUNCTION and RIGHTARG");
        }
        return new Definition.CreateOperator(name, left == null ? List.of(right) : List.of(left, right), function);
    }

    /** The routine of an ALTER or a DROP. */
    Definition.Target target(boolean operator) {
        RelationName name = operator ? symbol() : name();
        List<Definition.Parameter> parameters = tokens.at(TokenKind.LEFT_PAREN) ? parameters() : null;
        return new Definition.Target(Definition.ObjectKind.ROUTINE, name, parameters);
    }

    private RelationName name() {
        return PropertyList.qualifiedName(tokens);
    }

    private RelationName symbol() {
        Name schema = null;
        if (tokens.atName()) {
            schema = tokens.name("a schema");
            tokens.expect(TokenKind.DOT, "'.'");
        }
        int start = tokens.offset();
        while (!tokens.at(TokenKind.LEFT_PAREN) && !tokens.atEndOfStatement()) {
            tokens.advance();
        }
        String symbol = tokens.text(start, Math.max(start, tokens.previousEnd()));
        return new RelationName(schema, Name.of(symbol.equals("!=") ? "<>" : symbol));
    }

    private List<Definition.Parameter> parameters() {
        List<Definition.Parameter> parameters = new ArrayList<>();
        signature(parameters);
        return parameters;
    }

    /** Collects the parameters, and tells how many stand before ORDER BY, or -1. */
    private int signature(List<Definition.Parameter> parameters) {
        int direct = -1;
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        while (!tokens.accept(TokenKind.RIGHT_PAREN)) {
            if (tokens.accept(Keyword.ORDER)) {
                tokens.expect(Keyword.BY);
                direct = parameters.size();
            } else if (!tokens.accept(TokenKind.COMMA)
                    && !tokens.accept(TokenKind.STAR)
                    && !tokens.acceptWord("NONE")) {
                parameters.add(parameter());
            }
        }
        return direct;
    }

    /** Only what follows the first word tells whether that is a name or starts the type. */
    private Definition.Parameter parameter() {
        Definition.Mode mode = mode(Definition.Mode.IN);
        int start = tokens.offset();
        String name = "";
        Definition.TypeReference type = unnamed();
        if (type == null) {
            tokens.backTo(start);
            name = tokens.label("a parameter").text();
            mode = mode(mode);
            type = type();
        }
        boolean optional = tokens.accept(Keyword.DEFAULT) || tokens.accept(TokenKind.EQUAL);
        if (optional) {
            Skipper.item(tokens);
        }
        return new Definition.Parameter(mode, name, type, optional);
    }

    private Definition.@Nullable TypeReference unnamed() {
        try {
            Definition.TypeReference type = type();
            return tokens.atEndOfItem()
                            || tokens.at(Keyword.DEFAULT)
                            || tokens.at(TokenKind.EQUAL)
                            || tokens.at(Keyword.ORDER)
                    ? type
                    : null;
        } catch (SyntaxException noType) {
            return null;
        }
    }

    private Definition.Mode mode(Definition.Mode otherwise) {
        for (Definition.Mode mode : Definition.Mode.values()) {
            if (tokens.acceptWord(mode.name())) {
                return mode == Definition.Mode.IN && tokens.acceptWord("OUT") ? Definition.Mode.INOUT : mode;
            }
        }
        return otherwise;
    }

    private Definition.TypeReference type() {
        int start = tokens.offset();
        TypeName name = TypeParser.type(tokens);
        if (!tokens.at(TokenKind.DOT) && !tokens.at(TokenKind.PERCENT)) {
            return new Definition.Named(name);
        }
        tokens.backTo(start);
        RelationName first = name();
        Definition.TypeOf column = tokens.accept(TokenKind.DOT)
                ? new Definition.TypeOf(first, tokens.label("a column name"), start)
                : new Definition.TypeOf(
                        new RelationName(null, Objects.requireNonNullElse(first.schema(), first.name())),
                        first.name(),
                        start);
        tokens.expect(TokenKind.PERCENT, "%TYPE");
        tokens.expectWord("TYPE");
        return column;
    }
}
