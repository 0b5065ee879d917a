package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.LimitException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads UTF-8, or UTF-16 that has a byte order mark. It guesses at no other encoding. */
final class TextDecoder {
    private TextDecoder() {}

    static SourceText read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Limits.TEXT + 1);
        if (bytes.length > Limits.TEXT) {
            throw new LimitException("the text is longer than the limit of 16 MiB", SourceLocation.NONE);
        }
        Charset charset = hasUtf16Mark(bytes) ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean malformed = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        SourceText source = new SourceText(name, decoded.flip().toString());
        int zero = source.text().indexOf('\0');
        if (zero >= 0) {
            throw new SyntaxException(
                    "this holds a zero byte, so it is binary or in another encoding; save it as UTF-8",
                    source.at(zero));
        }
        if (malformed) {
            SourceText whole = new SourceText(name, new String(bytes, charset));
            throw new SyntaxException(
                    "this is not valid " + charset + "; save the text as UTF-8",
                    whole.at(source.text().length()));
        }
        return source;
    }

    private static boolean hasUtf16Mark(byte[] bytes) {
        char first = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        return first == 0xFEFF || first == 0xFFFE;
    }
}
