package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the frame of a window as the standard has it. */
final class Frames {
    private Frames() {}

    /** The frame clause, or null for the default. */
    static @Nullable Fragment write(Dialect dialect, WindowCall call, Function<Operand, Fragment> write) {
        WindowFrame frame = call.frame();
        if (frame.equals(WindowFrame.DEFAULT)) {
            return null;
        }
        if ((frame.unit() == WindowFrame.Unit.GROUPS || frame.exclusion() != WindowFrame.Exclusion.NO_OTHERS)
                && !dialect.can(Capability.GROUPS_AND_EXCLUDE)) {
            throw dialect.unsupported("this frame", "it has neither GROUPS nor EXCLUDE", call);
        }
        if (!call.computedOffsets().isEmpty()) {
            dialect.require(Capability.COMPUTED_FRAME_OFFSETS, "an offset of a frame that is not a constant", call);
        }
        String exclusion = frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
                ? ""
                : " EXCLUDE " + Vocabulary.words(frame.exclusion());
        return Fragment.atom(
                frame.unit() + " BETWEEN ",
                bound(dialect, frame.start(), call.startOffset(), write),
                " AND ",
                bound(dialect, frame.end(), call.endOffset(), write),
                exclusion);
    }

    private static Fragment bound(
            Dialect dialect, WindowFrame.Bound bound, @Nullable Operand offset, Function<Operand, Fragment> write) {
        String words = Vocabulary.words(bound);
        return offset == null
                ? Fragment.atom(words)
                : Fragment.atom(
                        offset instanceof LiteralOperand constant ? dialect.literal(constant) : write.apply(offset),
                        " ",
                        words);
    }
}
