package com.darkcollective.relix.testkit.cases;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.internal.literal.SpecialValues;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a row as the case files do: {@code 1|ada|NULL|11.8}. Equal numbers are written alike. */
public final class RowText {
    private RowText() {}

    public static String of(List<? extends @Nullable Object> row) {
        StringJoiner cells = new StringJoiner("|");
        for (Object value : row) {
            cells.add(value == null ? "NULL" : cell(value));
        }
        return cells.toString();
    }

    private static String cell(Object value) {
        if (value instanceof Number number) {
            boolean finite = number instanceof BigDecimal || Double.isFinite(number.doubleValue());
            return finite
                    ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                    : number.toString();
        }
        String special = SpecialValues.text(Type.NULL, value);
        return special != null
                ? special
                : LiteralText.format(LiteralOperand.of(value).type(), value);
    }
}
