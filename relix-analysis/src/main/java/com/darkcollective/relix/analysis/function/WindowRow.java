package com.darkcollective.relix.analysis.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row in the sorted partition of its window. A place is a position in that order, from 0. */
public interface WindowRow {
    int place();

    /** How many rows the partition has. */
    int size();

    /** How many groups of peers come before this row's. */
    int peerGroup();

    /** How many rows come before its first peer. */
    int rowsBefore();

    /** How many rows come up to its last peer, with that one. */
    int rowsThrough();

    /** The call's arguments in the row at a place. */
    List<@Nullable Object> argumentsAt(int place);

    /** The call's arguments in each row of the frame, in order. */
    List<List<@Nullable Object>> frame();
}
