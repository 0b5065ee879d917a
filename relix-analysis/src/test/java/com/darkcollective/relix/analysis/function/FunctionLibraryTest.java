package com.darkcollective.relix.analysis.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionLibraryTest {
    private static final FunctionLibrary LIBRARY = FunctionLibrary.standard();
    private static final List<Type> TYPES = List.of(
            Type.NULL,
            Type.BOOLEAN,
            Type.SMALLINT,
            Type.BIGINT,
            Type.NUMBER,
            Type.decimal(5, 2),
            Type.REAL,
            Type.STRING,
            Type.padded(2),
            Type.collated("de"),
            Type.DATE,
            Type.INTERVAL);

    private static Typing typing(String name) {
        ScalarFunction scalar = LIBRARY.scalar(Name.of(name));
        return scalar != null
                ? scalar.typing()
                : LIBRARY.aggregate(Name.of(name)).typing();
    }

    private static List<Operand> values(List<Type> types) {
        return Lists.map(types, type -> new ParameterOperand(1, type, SourceLocation.NONE));
    }

    private static String describe(FunctionTraits traits) {
        return ((traits.isVolatile() ? "volatile " : "")
                        + (traits.mayFail() ? "fails " : "")
                        + (traits.isStrict() ? "strict " : "")
                        + (traits.isLeakproof() ? "leakproof" : ""))
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Rand()                 | DOUBLE        | volatile leakproof
            Coalesce(1, 2.5)       | DECIMAL(11,1) | leakproof
            NullIf(1, 2)           | INTEGER       | leakproof
            NullIf(1, 2.5)         | INTEGER       | ""
            Abs(1)                 | INTEGER       | strict
            Round(9.99)            | DECIMAL(2,0)  | strict
            Round(9.99, 1)         | NUMBER        | strict
            Sqrt(4)                | DOUBLE        | strict
            Sqrt(-4)               | DOUBLE        | fails strict
            Sqrt($1)               | DOUBLE        | fails strict
            Abs(-2147483648)       | INTEGER       | fails strict
            Exp(710)               | DOUBLE        | fails strict
            Round(5, -1)           | INTEGER       | fails strict
            Left('a', 9000000000)  | STRING        | fails strict
            Repeat('a', $1)        | STRING        | fails strict
            Year($1)               | BIGINT        | strict
            SUM(1e308)             | DOUBLE        | fails
            Concat('a', 1)         | STRING        | strict
            Substring('a', $1, 0)  | STRING        | strict
            Substring('a', 1, $1)  | STRING        | fails strict
            count()                | BIGINT        | leakproof
            SUM(1)                 | BIGINT        | ""
            SUM(4000000000)        | NUMBER        | ""
            SUM(1.5)               | DECIMAL(38,1) | ""
            AVG(1)                 | NUMBER        | ""
            NTILE(0)               | BIGINT        | fails
            LAG(1, 1, 2.5)         | DECIMAL(11,1) | leakproof
            """)
    void declaresItsTypeAndTraits(String text, String type, String expected) {
        FunctionCall call = (FunctionCall) Notation.parseExpression(text);
        Signature signature = typing(call.name().text()).signatureFor(call.operands());
        assertThat(signature.result()).hasToString(type);
        assertThat(describe(signature.traits())).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Abs('a')",
                "Abs()",
                "Rand(1)",
                "Nz(1)",
                "Coalesce()",
                "Coalesce(1, TRUE)",
                "IIf(1, 2, 3)",
                "Upper(1)",
                "Round(1, 1.5)",
                "SUM(TRUE)",
                "GROUPING()",
                "LAG(1, 1, TRUE)"
            })
    void refusesArgumentsThatDoNotFit(String text) {
        FunctionCall call = (FunctionCall) Notation.parseExpression(text);
        assertThat(typing(call.name().text()).signatureFor(call.operands())).isNull();
    }

    static List<String> names() {
        return LIBRARY.names();
    }

    /** Otherwise binding a bound plan again would add casts, or change its types. */
    @ParameterizedTest
    @MethodSource("names")
    void aSignatureIsTheSameForTheArgumentsThatItAsksFor(String name) {
        List<List<Type>> calls = new ArrayList<>(List.of(List.of()));
        for (int i = 0; calls.get(i).size() < 3; i++) {
            for (Type type : TYPES) {
                calls.add(Lists.concat(calls.get(i), List.of(type)));
            }
        }
        List<Signature> signatures = calls.stream()
                .map(types -> typing(name).signatureFor(arguments(name, types)))
                .filter(Objects::nonNull)
                .toList();
        assertThat(signatures).isNotEmpty();
        for (Signature signature : signatures) {
            Signature again = typing(name).signatureFor(arguments(name, signature.parameters()));
            assertThat(again.parameters()).isEqualTo(signature.parameters());
            assertThat(again.result()).isEqualTo(signature.result());
            assertThat(describe(again.traits())).isEqualTo(describe(signature.traits()));
        }
    }

    @Test
    void aBuiltInFunctionCannotBeReplaced() {
        assertThatThrownBy(() -> LIBRARY.with(ScalarFunction.of("sum", arguments -> null)))
                .hasMessage("there is already a function named sum");
    }

    /** Values of these types. The unit of a date function must be a constant. */
    private static List<Operand> arguments(String function, List<Type> types) {
        List<Operand> arguments = new ArrayList<>(values(types));
        if (List.of("DateTrunc", "IntervalPart").contains(function) && !types.isEmpty()) {
            arguments.set(0, LiteralOperand.of("day"));
        }
        return arguments;
    }
}
