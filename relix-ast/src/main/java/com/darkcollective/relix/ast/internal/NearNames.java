package com.darkcollective.relix.ast.internal;

import java.util.Locale;

/** Finds what a misspelt name was meant to be. */
public final class NearNames {
    private static final int LONGEST = 128;

    private NearNames() {}

    /** The end of an error message: "; did you mean x?", or nothing when no candidate is near. */
    public static String hint(String wanted, Iterable<String> candidates) {
        if (wanted.length() > LONGEST) {
            return "";
        }
        String folded = wanted.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = 2 + wanted.length() / 4;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - wanted.length()) < bestDistance) {
                int distance = distance(folded, candidate.toLowerCase(Locale.ROOT));
                if (distance < bestDistance && distance < wanted.length()) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return best == null ? "" : "; did you mean " + best + "?";
    }

    /** Edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
