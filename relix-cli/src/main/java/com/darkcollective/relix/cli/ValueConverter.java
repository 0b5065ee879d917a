package com.darkcollective.relix.cli;

import com.darkcollective.relix.engine.settings.ValueSyntax;
import java.time.Duration;
import java.time.ZoneId;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of an option. An annotation can name only a class, so each syntax has one. */
abstract class ValueConverter<T> implements ITypeConverter<T> {
    private final ValueSyntax<T> syntax;

    private ValueConverter(ValueSyntax<T> syntax) {
        this.syntax = syntax;
    }

    @Override
    public T convert(String text) {
        return syntax.read(text)
                .orElseThrow(
                        () -> new TypeConversionException("expected " + syntax.expected() + " but was '" + text + "'"));
    }

    static final class Rows extends ValueConverter<Long> {
        Rows() {
            super(ValueSyntax.ROWS);
        }
    }

    static final class Seconds extends ValueConverter<Duration> {
        Seconds() {
            super(ValueSyntax.SECONDS);
        }
    }

    static final class Bytes extends ValueConverter<Long> {
        Bytes() {
            super(ValueSyntax.BYTES);
        }
    }

    static final class Zone extends ValueConverter<ZoneId> {
        Zone() {
            super(ValueSyntax.ZONE);
        }
    }
}
