package com.darkcollective.relix.sql.text;

/** How tightly a piece of SQL binds, loosest first. Where engines disagree, the levels are merged and parentheses decide. */
public enum Precedence {
    OR,
    AND,
    NOT,
    COMPARISON,
    CONCATENATION,
    SUM,
    PRODUCT,
    SIGN,
    ATOM
}
