package com.darkcollective.relix.sql.dialect;

/** A way in which one database, though not every one of its kind, computes otherwise than a plan means. */
public enum Quirk {
    /** Only ASCII letters have a case. */
    ASCII_CASE,
    /** A column is unsigned or of one byte, and wraps or overflows where the type that relix gives it would not. */
    NARROW_INTEGERS,
    /** Its sessions are not in the time zone of the query. */
    OTHER_TIME_ZONE
}
