package com.darkcollective.relix.engine.jdbc;

import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A row in SQLite's file format: the size of a header, a code for the type of each value, and then the values. */
final class SqliteRecord {
    private static final int[] INTEGER_BYTES = {0, 1, 2, 3, 4, 6, 8};
    private static final int REAL = 7;
    private static final int ZERO = 8;
    private static final int ONE = 9;
    private static final int EMPTY_TEXT = 13;

    private SqliteRecord() {}

    /** As text. Null for a NULL or a blob, and if the bytes are no record. */
    static @Nullable String firstValue(byte[] record) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(record);
            int header = varint(bytes);
            int code = varint(bytes);
            bytes.position(header);
            if (code > 0 && code < REAL) {
                return new BigInteger(record, header, INTEGER_BYTES[code]).toString();
            }
            return switch (code) {
                case REAL -> Double.toString(bytes.getDouble());
                case ZERO -> "0";
                case ONE -> "1";
                default ->
                    code >= EMPTY_TEXT && code % 2 == 1
                            ? new String(record, header, (code - EMPTY_TEXT) / 2, StandardCharsets.UTF_8)
                            : null;
            };
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException cutShort) {
            return null;
        }
    }

    /** Seven bits to a byte, the high ones first. */
    private static int varint(ByteBuffer bytes) {
        int value = 0;
        byte next;
        do {
            next = bytes.get();
            value = (value << 7) | (next & 0x7F);
        } while (next < 0);
        return value;
    }
}
