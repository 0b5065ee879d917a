package com.darkcollective.relix.sql.parse;

/** The forms of token that PostgreSQL and DuckDB have. */
enum TokenKind {
    /** An unquoted name or a keyword. */
    WORD,
    /** {@code "a"} or {@code U&"a"}. */
    QUOTED_NAME,
    /** {@code 'a'}, {@code N'a'}, {@code E'a'}, {@code U&'a'} or {@code $tag$a$tag$}. */
    STRING,
    /** {@code B'01'} or {@code X'1F'}. */
    BIT_STRING,
    /** A number, with any letters that touch its end. */
    NUMBER,
    /** {@code ?}, {@code $1} or {@code $name}. */
    PARAMETER,
    LEFT_PAREN,
    RIGHT_PAREN,
    LEFT_BRACKET,
    RIGHT_BRACKET,
    LEFT_BRACE,
    RIGHT_BRACE,
    COMMA,
    SEMICOLON,
    DOT,
    COLON,
    DOUBLE_COLON,
    COLON_EQUALS,
    PLUS,
    MINUS,
    STAR,
    SLASH,
    DOUBLE_SLASH,
    PERCENT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    /** Any other run of operator characters, such as {@code ||} or {@code ->>}. */
    OPERATOR,
    /** A string, a quoted name or a comment that runs to the end of the text. */
    UNCLOSED,
    /** A character that starts no token. */
    STRAY,
    END
}
