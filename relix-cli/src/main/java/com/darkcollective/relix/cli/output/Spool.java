package com.darkcollective.relix.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Text that is written once and then read once: in memory while it is short, and then in a temporary file. */
public final class Spool implements AutoCloseable {
    private static final int CHARACTERS_IN_MEMORY = 1 << 20;

    private final StringBuilder pending = new StringBuilder();
    private @Nullable SeekableByteChannel file;

    interface Use {
        void accept(BufferedReader text) throws IOException;
    }

    /** Adds text, which must not end in the middle of a character. */
    void append(CharSequence text) {
        pending.append(text);
        if (pending.length() > CHARACTERS_IN_MEMORY) {
            try {
                spill();
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    void read(Use use) {
        try {
            use.accept(new BufferedReader(
                    file == null
                            ? new StringReader(pending.toString())
                            : Channels.newReader(spill().position(0), UTF_8)));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private SeekableByteChannel spill() throws IOException {
        if (file == null) {
            // On Unix this unlinks the file at once, so that it goes however the process ends.
            file = Files.newByteChannel(Files.createTempFile("relix-", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
        }
        Channels.newOutputStream(file).write(pending.toString().getBytes(UTF_8));
        pending.setLength(0);
        return file;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static RelixException failure(IOException cause) {
        return new RelixException(
                "cannot keep the rows in a temporary file (" + cause.getMessage()
                        + "); choose another folder, as with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                SourceLocation.NONE);
    }
}
