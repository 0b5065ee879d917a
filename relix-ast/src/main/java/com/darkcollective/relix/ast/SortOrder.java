package com.darkcollective.relix.ast;

/** The direction of a sort key, and where its NULLs go. */
public enum SortOrder {
    ASCENDING_NULLS_LAST,
    ASCENDING_NULLS_FIRST,
    DESCENDING_NULLS_LAST,
    DESCENDING_NULLS_FIRST;

    public static SortOrder of(boolean descending, boolean nullsFirst) {
        if (descending) {
            return nullsFirst ? DESCENDING_NULLS_FIRST : DESCENDING_NULLS_LAST;
        }
        return nullsFirst ? ASCENDING_NULLS_FIRST : ASCENDING_NULLS_LAST;
    }

    public boolean isDescending() {
        return this == DESCENDING_NULLS_LAST || this == DESCENDING_NULLS_FIRST;
    }

    public boolean nullsFirst() {
        return this == ASCENDING_NULLS_FIRST || this == DESCENDING_NULLS_FIRST;
    }
}
