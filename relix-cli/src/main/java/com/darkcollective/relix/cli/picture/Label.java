package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a box says: an operator in the notation, in one piece for each conjunct. */
record Label(Kind kind, List<String> pieces) {
    /** The longest line, in code points. */
    static final int WIDTH = 38;

    private static final String INDENT = "  ";

    /** The operator in words, for a reader who does not know its glyph. */
    String caption() {
        return switch (kind) {
            case RELATION -> "table";
            case RELATION_FUNCTION_CALL -> "table function";
            case SELECTION -> "filter";
            case THETA_JOIN -> "join";
            default -> kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    /** The glyph or the word that it starts with. */
    String sign() {
        return pieces.get(0).split("[ (]", 2)[0];
    }

    /** The text, wrapped. If it needs more than {@code most} lines, the last of them ends in an ellipsis. */
    List<String> lines(int most) {
        List<String> lines = new ArrayList<>();
        for (String piece : pieces) {
            for (int start = 0; start < piece.length(); ) {
                if (lines.size() == most) {
                    lines.set(most - 1, lines.get(most - 1) + " …");
                    return lines;
                }
                String indent = start == 0 ? "" : INDENT;
                int end = endOfLine(piece, start, WIDTH - indent.length());
                lines.add(indent + piece.substring(start, end));
                start = piece.startsWith(" ", end) ? end + 1 : end;
            }
        }
        return lines;
    }

    /** At the last space that fits, or else after the last comma, dot or bracket, unless that leaves a stub. */
    private static int endOfLine(String text, int start, int room) {
        int limit = start;
        for (int taken = 0; taken < room && limit < text.length(); taken++) {
            limit = text.offsetByCodePoints(limit, 1);
        }
        if (limit == text.length()) {
            return limit;
        }
        int afterPunctuation = 0;
        for (int end = limit; end > start + room / 5; end--) {
            if (text.charAt(end) == ' ') {
                return end;
            }
            if (afterPunctuation == 0 && ",.([".indexOf(text.charAt(end - 1)) >= 0) {
                afterPunctuation = end;
            }
        }
        return afterPunctuation == 0 ? limit : afterPunctuation;
    }
}
