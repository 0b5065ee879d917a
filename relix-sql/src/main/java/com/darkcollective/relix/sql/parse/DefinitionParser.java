package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the CREATE, ALTER and DROP of routines, types, casts, collations and extensions. */
final class DefinitionParser {
    private static final Set<String> OBJECTS =
            Set.of("AGGREGATE CAST COLLATION DOMAIN EXTENSION FUNCTION OPERATOR PROCEDURE ROUTINE TYPE".split(" "));

    private final Tokens tokens;
    private final RoutineParser routines;

    DefinitionParser(Tokens tokens) {
        this.tokens = tokens;
        this.routines = new RoutineParser(tokens);
    }

    boolean atObject() {
        return OBJECTS.contains(tokens.upperText())
                && !(tokens.atWord("OPERATOR") && (tokens.peekIsWord("CLASS") || tokens.peekIsWord("FAMILY")))
                && !(tokens.atWord("FUNCTION") && tokens.has(Convention.MACROS));
    }

    /** From just after the verb. What tells nothing that a plan needs is passed over. */
    Statement statement(String verb, int at) {
        String object = tokens.upperText();
        tokens.advance();
        tokens.acceptIfExists();
        Definition definition =
                verb.equals("CREATE") ? create(object) : verb.equals("DROP") ? drop(object) : alter(object);
        Skipper.statement(tokens);
        return definition == null ? new Statement.Inert() : new Statement.Defines(definition, at);
    }

    private @Nullable Definition create(String object) {
        return switch (object) {
            case "FUNCTION", "PROCEDURE" -> routines.function(object.equals("PROCEDURE"));
            case "AGGREGATE" -> routines.aggregate();
            case "OPERATOR" -> routines.operator();
            case "CAST" -> cast();
            case "TYPE" -> type(name());
            case "DOMAIN" -> domain(name());
            case "EXTENSION" -> extension();
            default -> null; // Nothing is assumed of a named collation, so there is nothing to learn of one.
        };
    }

    private Definition cast() {
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        TypeName from = TypeParser.type(tokens);
        tokens.expect(Keyword.AS);
        TypeName to = TypeParser.type(tokens);
        return new Definition.Cast(from, to, seek("AS") && tokens.atWord("IMPLICIT"));
    }

    private Definition extension() {
        String name = tokens.label("an extension").text();
        return new Definition.CreateExtension(name, seek("SCHEMA") ? tokens.label("a schema") : null);
    }

    private Definition domain(RelationName name) {
        tokens.accept(Keyword.AS);
        TypeName base = TypeParser.type(tokens);
        return new Definition.CreateDomain(name, base, seek("COLLATE") ? name().name() : null);
    }

    private Definition type(RelationName name) {
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            PropertyList base = new PropertyList(tokens);
            RelationName category = base.name("category");
            return new Definition.CreateBase(
                    name,
                    category == null ? 'U' : (category.name().text() + "U").charAt(0),
                    base.isOn("preferred"),
                    base.type("element"));
        }
        tokens.accept(Keyword.AS);
        if (tokens.acceptWord("ENUM")) {
            return new Definition.CreateEnum(name, list(tokens::string));
        }
        if (tokens.acceptWord("RANGE")) {
            PropertyList range = new PropertyList(tokens);
            TypeName bound = range.type("subtype");
            if (bound == null) {
                throw tokens.error("a range needs a SUBTYPE");
            }
            return new Definition.CreateRange(name, bound, range.name("multirange_type_name"));
        }
        return tokens.at(TokenKind.LEFT_PAREN)
                ? new Definition.CreateRecord(name, list(() -> attribute(tokens.label("an attribute"))))
                : new Definition.CreateBase(name, 'U', false, null);
    }

    private Definition.Attribute attribute(Name name) {
        TypeName type = TypeParser.type(tokens);
        return new Definition.Attribute(name, type, tokens.accept(Keyword.COLLATE) ? name().name() : null);
    }

    private Definition drop(String object) {
        return object.equals("CAST")
                ? cast()
                : new Definition.Remove(tokens.commaList(() -> target(object)), tokens.acceptWord("CASCADE"));
    }

    private @Nullable Definition alter(String object) {
        Definition.Target target = target(object);
        if (tokens.atWord("RENAME") && tokens.peekIsWord("TO")) {
            seek("TO");
            return new Definition.Move(target, null, tokens.label("a name"));
        }
        if (tokens.atWord("SET") && tokens.peekIsWord("SCHEMA")) {
            seek("SCHEMA");
            return new Definition.Move(target, tokens.label("a schema"), null);
        }
        if (tokens.atWord("OWNER")) {
            return null;
        }
        if (object.equals("FUNCTION") || object.equals("ROUTINE")) {
            List<Definition.Option> options = new ArrayList<>();
            routines.options(options);
            return new Definition.AlterFunction(target, options);
        }
        if (!object.equals("TYPE") || tokens.atWord("SET")) {
            return null;
        }
        return tokens.peekIsWord("VALUE")
                ? label(target.name())
                : new Definition.AlterRecord(target.name(), tokens.commaList(this::attributeChange));
    }

    private Definition label(RelationName type) {
        boolean adds = tokens.atWord("ADD");
        seek("VALUE");
        tokens.acceptIfExists();
        String label = tokens.string();
        if (!adds) {
            tokens.expect(Keyword.TO);
            return new Definition.RenameLabel(type, label, tokens.string());
        }
        boolean before = tokens.acceptWord("BEFORE");
        return new Definition.AddLabel(
                type, label, before || tokens.acceptWord("AFTER") ? tokens.string() : null, before);
    }

    private Definition.AttributeChange attributeChange() {
        String verb = tokens.upperText();
        tokens.advance();
        tokens.expectWord("ATTRIBUTE");
        tokens.acceptIfExists();
        Name name = tokens.label("an attribute");
        Stream.of("SET", "DATA", "TYPE", "TO").forEach(tokens::acceptWord);
        Definition.AttributeChange change = switch (verb) {
            case "ADD" -> new Definition.AttributeChange(null, null, attribute(name));
            case "ALTER" -> new Definition.AttributeChange(name, null, attribute(name));
            case "RENAME" -> new Definition.AttributeChange(name, tokens.label("a name"), null);
            default -> new Definition.AttributeChange(name, null, null);
        };
        Skipper.item(tokens);
        return change;
    }

    private Definition.Target target(String object) {
        return switch (object) {
            case "TYPE", "DOMAIN" -> new Definition.Target(Definition.ObjectKind.TYPE, name(), null);
            case "COLLATION", "EXTENSION" -> new Definition.Target(Definition.ObjectKind.valueOf(object), name(), null);
            default -> routines.target(object.equals("OPERATOR"));
        };
    }

    private RelationName name() {
        return PropertyList.qualifiedName(tokens);
    }

    private <T> List<T> list(Supplier<T> item) {
        if (tokens.peek().kind() != TokenKind.RIGHT_PAREN) {
            return tokens.parenthesizedList(item);
        }
        Skipper.parenthesized(tokens);
        return List.of();
    }

    /** Passes over everything up to a word and that too, if the statement has it outside parentheses. */
    private boolean seek(String word) {
        while (!tokens.atEndOfStatement() && !tokens.atWord(word) && !tokens.at(Keyword.CREATE)) {
            Skipper.tokenOrGroup(tokens);
        }
        return tokens.acceptWord(word);
    }
}
