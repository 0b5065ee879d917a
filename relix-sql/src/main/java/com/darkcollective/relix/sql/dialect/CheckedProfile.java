package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's profile, whose templates are checked, and put in parentheses unless they stand as one term. */
public final class CheckedProfile implements DialectProfile {
    private static final Pattern OPERAND = Pattern.compile("\\{(\\d)}");
    private static final Pattern TEXT = Pattern.compile("'[^']*'");
    private static final Pattern INNERMOST_PARENTHESES = Pattern.compile("\\([^()]*\\)");
    private static final Pattern ONE_TERM = Pattern.compile("\\{\\d}|\\w*#?");

    private final DialectProfile profile;
    private final Set<Capability> capabilities = EnumSet.noneOf(Capability.class);

    private CheckedProfile(DialectProfile profile) {
        this.profile = profile;
        capabilities.addAll(profile.capabilities());
    }

    /** A built-in name would bring the spellings of that engine's functions, without the restatements that they rely on. */
    public static DialectProfile of(DialectProfile profile) {
        if (profile instanceof BuiltInProfile || profile instanceof CheckedProfile) {
            return profile;
        }
        for (SqlDialect engine : SqlDialect.values()) {
            if (engine.name().equalsIgnoreCase(profile.name())) {
                throw new IllegalArgumentException(
                        "a profile cannot be called " + profile.name() + ", which is built in");
            }
        }
        return new CheckedProfile(profile);
    }

    @Override
    public String name() {
        return profile.name();
    }

    @Override
    public String identifier(Name name) {
        return profile.identifier(name);
    }

    @Override
    public String string(String text) {
        return profile.string(text);
    }

    @Override
    public Planner planner() {
        return profile.planner();
    }

    @Override
    public Set<Capability> capabilities() {
        return capabilities;
    }

    @Override
    public @Nullable String typeName(Type type) {
        return profile.typeName(type);
    }

    @Override
    public @Nullable String spelling(Construct construct) {
        String template = profile.spelling(construct);
        return switch (construct) {
            case FENCE, CODE_POINT_COLLATION -> checked(template, 0);
            case LIMIT, OFFSET, PARAMETER -> checked(template, 1);
            case LIMIT_AND_OFFSET -> checked(template, 2);
            case RAISE -> term(template, 1);
        };
    }

    @Override
    public @Nullable String cast(Type from, Type to) {
        return term(profile.cast(from, to), 1);
    }

    @Override
    public @Nullable String arithmetic(ArithmeticOperator operator, Type left, Type right) {
        return term(profile.arithmetic(operator, left, right), 2);
    }

    @Override
    public @Nullable String function(String name, List<Type> arguments) {
        return term(profile.function(name, arguments), arguments.size());
    }

    private @Nullable String checked(@Nullable String template, int operands) {
        if (template != null
                && (template.isBlank()
                        || OPERAND.matcher(template)
                                .results()
                                .anyMatch(found -> Integer.parseInt(found.group(1)) >= operands))) {
            throw new IllegalArgumentException("the profile " + name() + " gives the template '" + template + "' for "
                    + operands + (operands == 1 ? " operand" : " operands"));
        }
        return template;
    }

    private @Nullable String term(@Nullable String given, int operands) {
        String template = checked(given, operands);
        if (template == null) {
            return null;
        }
        String outline = TEXT.matcher(template).replaceAll("'");
        while (INNERMOST_PARENTHESES.matcher(outline).find()) {
            outline = INNERMOST_PARENTHESES.matcher(outline).replaceAll("#");
        }
        return ONE_TERM.matcher(outline).matches() ? template : "(" + template + ")";
    }
}
