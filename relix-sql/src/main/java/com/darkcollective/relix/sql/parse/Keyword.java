package com.darkcollective.relix.sql.parse;

import static com.darkcollective.relix.sql.parse.Keyword.Use.ANYWHERE;
import static com.darkcollective.relix.sql.parse.Keyword.Use.NO_BARE_ALIAS;
import static com.darkcollective.relix.sql.parse.Keyword.Use.RESERVED;

import org.jspecify.annotations.Nullable;

/** The words that the grammar looks for, and all that PostgreSQL reserves. */
enum Keyword {
    /** Any other word, and every token that is no word. */
    NONE(ANYWHERE),

    ALL,
    ANALYSE,
    ANALYZE,
    AND,
    ANY,
    ARRAY,
    AS,
    ASC,
    ASYMMETRIC,
    BOTH,
    CASE,
    CAST,
    CHECK,
    COLLATE,
    COLUMN,
    CONSTRAINT,
    CREATE,
    CROSS,
    CURRENT_CATALOG,
    CURRENT_DATE,
    CURRENT_ROLE,
    CURRENT_SCHEMA,
    CURRENT_TIME,
    CURRENT_TIMESTAMP,
    CURRENT_USER,
    DEFAULT,
    DEFERRABLE,
    DESC,
    DISTINCT,
    DO,
    ELSE,
    END,
    EXCEPT,
    FALSE,
    FETCH,
    FOR,
    FOREIGN,
    FROM,
    FULL,
    GRANT,
    GROUP,
    HAVING,
    ILIKE,
    IN,
    INITIALLY,
    INNER,
    INTERSECT,
    INTO,
    IS,
    ISNULL,
    JOIN,
    LATERAL,
    LEADING,
    LEFT,
    LIKE,
    LIMIT,
    LOCALTIME,
    LOCALTIMESTAMP,
    NATURAL,
    NOT,
    NOTNULL,
    NULL,
    OFFSET,
    ON,
    ONLY,
    OR,
    ORDER,
    OUTER,
    OVERLAPS,
    PLACING,
    PRIMARY,
    REFERENCES,
    RETURNING,
    RIGHT,
    SELECT,
    SESSION_USER,
    SIMILAR,
    SOME,
    SYMMETRIC,
    TABLE,
    TABLESAMPLE,
    THEN,
    TO,
    TRAILING,
    TRUE,
    UNION,
    UNIQUE,
    USER,
    USING,
    VARIADIC,
    WHEN,
    WHERE,
    WINDOW,
    WITH,

    ANTI(NO_BARE_ALIAS),
    ASOF(NO_BARE_ALIAS),
    GLOB(NO_BARE_ALIAS),
    PIVOT(NO_BARE_ALIAS),
    POSITIONAL(NO_BARE_ALIAS),
    QUALIFY(NO_BARE_ALIAS),
    SEMI(NO_BARE_ALIAS),
    UNPIVOT(NO_BARE_ALIAS),

    AT(ANYWHERE),
    BETWEEN(ANYWHERE),
    BY(ANYWHERE),
    CUBE(ANYWHERE),
    ESCAPE(ANYWHERE),
    EXCLUDE(ANYWHERE),
    EXISTS(ANYWHERE),
    FILTER(ANYWHERE),
    GROUPING(ANYWHERE),
    IF(ANYWHERE),
    KEY(ANYWHERE),
    OVER(ANYWHERE),
    PRECISION(ANYWHERE),
    RENAME(ANYWHERE),
    REPLACE(ANYWHERE),
    ROLLUP(ANYWHERE),
    SETS(ANYWHERE),
    TIME(ANYWHERE),
    UNKNOWN(ANYWHERE),
    VALUES(ANYWHERE),
    VARYING(ANYWHERE),
    WITHIN(ANYWHERE),
    WITHOUT(ANYWHERE),
    ZONE(ANYWHERE);

    /** Where the word can be a name without quotes. After a dot, and after the AS of a select item, any can. */
    enum Use {
        ANYWHERE,
        /** DuckDB goes on with the query at this word, so to take it for an alias would misread {@code a SEMI JOIN b}. */
        NO_BARE_ALIAS,
        RESERVED
    }

    /** An open-addressed table, so that a word is looked up where it stands in the text. */
    private static final int SLOT_BITS = 10;

    private static final @Nullable Keyword[] SLOTS = new Keyword[1 << SLOT_BITS];

    static {
        for (Keyword keyword : values()) {
            int slot = Characters.hashOfWord(keyword.name(), 0, keyword.name().length(), SLOT_BITS);
            while (SLOTS[slot] != null) {
                slot = (slot + 1) % SLOTS.length;
            }
            SLOTS[slot] = keyword;
        }
    }

    final Use use;

    Keyword() {
        this(RESERVED);
    }

    Keyword(Use use) {
        this.use = use;
    }

    /** The keyword that a stretch of text spells. Only ASCII letters have a case here. */
    static Keyword of(String text, int start, int end) {
        for (int slot = Characters.hashOfWord(text, start, end, SLOT_BITS); ; slot = (slot + 1) % SLOTS.length) {
            Keyword candidate = SLOTS[slot];
            if (candidate == null) {
                return NONE;
            }
            if (candidate.isSpelt(text, start, end)) {
                return candidate;
            }
        }
    }

    private boolean isSpelt(String text, int start, int end) {
        String spelling = name();
        if (spelling.length() != end - start) {
            return false;
        }
        for (int i = start; i < end; i++) {
            if (upper(text.charAt(i)) != spelling.charAt(i - start)) {
                return false;
            }
        }
        return true;
    }

    private static int upper(char c) {
        return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
    }
}
