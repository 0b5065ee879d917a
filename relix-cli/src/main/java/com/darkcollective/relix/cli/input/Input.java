package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * A text named on the command line, which has not been read yet.
 *
 * @param argument its path as given, or {@code -e}
 * @param name what titles and messages call it
 */
public record Input(String argument, String name, Language language, Supplier<SourceText> text) {
    /** A file, or for {@code -}, standard input. */
    public static Input at(String path, Language from, InputStream standardInput) {
        return new Input(path, path, from.ofFile(path), () -> {
            try {
                return path.equals("-") ? TextDecoder.read(path, standardInput) : file(path);
            } catch (NoSuchFileException e) {
                throw unreadable("no such file");
            } catch (AccessDeniedException e) {
                throw unreadable("permission denied");
            } catch (IOException | InvalidPathException e) {
                throw unreadable("cannot read it: " + e.getMessage());
            }
        });
    }

    /** The text of {@code -e}. */
    public static Input inPlace(String name, String text, Language from) {
        return new Input("-e", name, from, () -> {
            SourceText source = new SourceText(name, text);
            int lost = source.text().indexOf('\uFFFD'); // What Java leaves of bytes that it could not decode.
            if (lost >= 0) {
                throw new SyntaxException(
                        "this character is not in the locale's encoding; use a UTF-8 locale, or a file",
                        source.at(lost));
            }
            return source;
        });
    }

    private static SourceText file(String name) throws IOException {
        Path path = Path.of(name);
        if (Files.isDirectory(path)) {
            throw unreadable("this is a folder; name the files in it");
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            return TextDecoder.read(name, bytes);
        }
    }

    private static RelixException unreadable(String problem) {
        return new RelixException(problem, SourceLocation.NONE);
    }
}
